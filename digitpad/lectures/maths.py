"""LaTeX formulas: checking them, and setting them as SVG."""

import html
import re
import threading
from functools import lru_cache
from xml.etree import ElementTree

from digitpad.errors import excerpt

LONGEST = 1000
SIZE = 26  # of the type in an SVG
_ADDED_BY_ZIAMATH = {"arg", "tg", "ctg", "arctg", "arcctg", "cotg", "sh", "ch", "th", "cth"}
_ARGUMENTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3}

_one_at_a_time = threading.Lock()  # ziamath's threads would share one open font file


def problem_in(latex: str) -> str:
    """It is much quicker than setting the formula."""
    from latex2mathml.converter import convert

    if len(latex) > LONGEST:
        return f"A formula is over the limit of {LONGEST:,} characters."
    start = f"The formula '{excerpt(latex)}'"
    incomplete = f"{start} is incomplete, or is not LaTeX."
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        return f"{start} has {bare.count('{')} opening braces and {bare.count('}')} closing ones."
    try:
        mathml = ElementTree.fromstring(convert(latex.replace("{aligned}", "{align*}")))
    except Exception:  # each mistake has its own class of error, and they share no base
        return incomplete
    for element in mathml.iter():
        text = html.unescape(element.text or "")
        tag, is_command = element.tag.rpartition("}")[2], re.fullmatch(r"\\[a-zA-Z]+", text)
        if tag == "mi" and is_command and text[1:] not in _ADDED_BY_ZIAMATH:
            return f"{start} has the unknown command {text}."
        if len(element) != _ARGUMENTS.get(tag, len(element)):
            return incomplete
    return ""


@lru_cache(maxsize=1000)
def svg_of(latex: str, is_inline: bool) -> str:
    """Its baseline is at y = 0, and its colour is "black"."""
    with _one_at_a_time:
        import ziamath  # slow to import, and this runs on a thread
        from ziamath.tex import tex2mml

        ziamath.config.svg2 = False  # Qt cannot draw SVG 2
        latex = re.sub(r"\\tag\{(.*?)\}", r"\\qquad (\1)", latex)  # a slide has no margin for it
        mathml = tex2mml(latex, is_inline).replace('rowspacing="3pt"', 'rowspacing="0.55em"')
        # Or else brackets round a sum or a product would be a thousand times too tall.
        mathml = re.sub("<mo>(?=&#x0(2211|220F);)", '<mo stretchy="false">', mathml)
        return ziamath.Math(ElementTree.fromstring(mathml), size=SIZE).svg()
