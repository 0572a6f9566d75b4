"""LaTeX formulas: checking them, setting them as SVG, and saying them in plain text."""

import html
import re
import threading
from functools import lru_cache
from xml.etree import ElementTree

from digitpad.errors import excerpt

LONGEST = 2000
SIZE = 26  # of the type in an SVG
PAUSE = r"\pause"  # at the start of a row of an aligned formula, as in Beamer
_ADDED_BY_ZIAMATH = {"arg", "tg", "ctg", "arctg", "arcctg", "cotg", "sh", "ch", "th", "cth"}
_ARGUMENTS = {"mfrac": 2, "msub": 2, "msup": 2, "msubsup": 3}
# What people write, and what the libraries understand in its place.
_EQUIVALENTS = {
    r"\{(aligned|align|gather\*?|gathered|split|eqnarray\*?)\}": "{align*}",
    r"\\(begin|end)\{equation\*?\}|\\label\{.*?\}|\\nonumber|\\notag|\\pause": " ",
    r"\\tag\{(.*?)\}": r"\\qquad (\1)",
    r"\\\\\[[\d.]+\w\w\]": r"\\\\",
    r"\\operatorname\*?\{arg\W*(max|min)\}|\\arg(max|min)\b": r"\\arg\\\1\2",
    r"\\operatorname\*": r"\\operatorname",
    r"\\[lr]Vert(?![a-zA-Z])": r"\\|",
    r"\\[lr]vert(?![a-zA-Z])": "|",
    r"\\mathbbm?\{1\}": "𝟙",
    r"\\mathbbm\b": r"\\mathbb",
}
_TEXT_WITH_MATHS = re.compile(r"\\text\{([^{}$]*)\$([^$]*)\$")
_SCRIPTS = {
    "msub": ("_", dict(zip("0123456789ijklmnpt", "₀₁₂₃₄₅₆₇₈₉ᵢⱼₖₗₘₙₚₜ", strict=True))),
    "msup": ("^", dict(zip("0123456789in", "⁰¹²³⁴⁵⁶⁷⁸⁹ⁱⁿ", strict=True))),
}

_one_at_a_time = threading.Lock()  # ziamath's threads would share one open font file


def _understood(latex: str) -> str:
    for written, equivalent in _EQUIVALENTS.items():
        latex = re.sub(written, equivalent, latex)
    while _TEXT_WITH_MATHS.search(latex):
        latex = _TEXT_WITH_MATHS.sub(r"\\text{\1}\2\\text{", latex)
    return latex.replace(r"\text{}", "")


def _mathml(latex: str) -> ElementTree.Element | None:
    from latex2mathml.converter import convert

    try:
        return ElementTree.fromstring(convert(_understood(latex)))
    except Exception:  # each mistake has its own class of error, and they share no base
        return None


def _tag_of(element: ElementTree.Element) -> str:
    return element.tag.rpartition("}")[2]


def problem_in(latex: str) -> str:
    """It is much quicker than setting the formula."""
    if len(latex) > LONGEST:
        return f"A formula is over the limit of {LONGEST:,} characters."
    start = f"The formula '{excerpt(latex)}'"
    incomplete = f"{start} is incomplete, or is not LaTeX."
    bare = re.sub(r"\\.", "", latex)
    if bare.count("{") != bare.count("}"):
        return f"{start} has {bare.count('{')} opening braces and {bare.count('}')} closing ones."
    if latex.count(PAUSE) != len(_paused_rows(latex)):
        return rf"{start} has a {PAUSE} that does not begin a row. Put it just after \\."
    if (mathml := _mathml(latex)) is None:
        return incomplete
    for element in mathml.iter():
        tag, text = _tag_of(element), html.unescape(element.text or "")
        if tag == "mi" and re.fullmatch(r"\\[a-zA-Z]+", text) and text[1:] not in _ADDED_BY_ZIAMATH:
            return f"{start} has the unknown command {text}."
        if len(element) != _ARGUMENTS.get(tag, len(element)):
            return incomplete
    return ""


def _paused_rows(latex: str) -> list[int]:
    """The rows of a matrix inside the formula do not count."""
    inner = r"\\begin\{(\w*matrix|cases|array)\}.*?\\end\{\1\}"
    rows = re.split(r"\\\\(?:\[[\d.]+\w\w\])?", re.sub(inner, "", latex, flags=re.DOTALL))
    is_aligned = "{align*}" in _understood(latex)
    return [
        place for place, row in enumerate(rows) if is_aligned and row.lstrip().startswith(PAUSE)
    ]


def colour_after(pauses: int) -> str:
    """What follows so many pauses has this colour in an SVG, so that it can be hidden."""
    return f"#0000{pauses:02x}" if pauses else "black"


@lru_cache(maxsize=1000)
def svg_of(latex: str, is_inline: bool) -> str:
    """Its baseline is at y = 0."""
    with _one_at_a_time:
        import ziamath  # slow to import, and this runs on a thread
        from ziamath.tex import tex2mml

        ziamath.config.svg2 = False  # Qt cannot draw SVG 2
        mathml = tex2mml(_understood(latex), is_inline)
        mathml = mathml.replace('rowspacing="3pt"', 'rowspacing="0.55em"')
        # Or else brackets round a sum or a product would be a thousand times too tall.
        mathml = re.sub("<mo>(?=&#x0(2211|220F);)", '<mo stretchy="false">', mathml)
        formula, paused = ElementTree.fromstring(mathml), _paused_rows(latex)
        for place, row in enumerate(formula.findall(".//{*}mtable")[0] if paused else ()):
            for cell in row:
                cell.set("mathcolor", colour_after(sum(each <= place for each in paused)))
        return ziamath.Math(formula, size=SIZE).svg()


def plain_text_of(latex: str) -> str:
    """For a list or a phone, where it cannot be set: λ, x², aₖ, 1/t."""
    mathml = _mathml(latex) if len(latex) <= LONGEST else None
    if mathml is None:
        return latex
    return re.sub(
        r"(^|[=(] ?)− ", r"\1−", " ".join(_said(mathml).split())
    )  # a sign, not a difference


def _said(element: ElementTree.Element) -> str:
    tag, parts = _tag_of(element), [_said(child) for child in element]
    grouped = [part if part.isalnum() or len(part) < 3 else f"({part.strip()})" for part in parts]
    if tag in _SCRIPTS and len(parts) == 2:
        sign, small = _SCRIPTS[tag]
        if small.keys() >= set(parts[1]):
            return parts[0] + "".join(small[each] for each in parts[1])
        return parts[0] + sign + grouped[1]
    if tag == "msubsup" and len(parts) == 3:
        return f"{parts[0]}_{grouped[1]}^{grouped[2]}"
    if tag == "mover" and len(parts) == 2 and parts[1] in "^ˆ":
        return parts[0] + "\N{COMBINING CIRCUMFLEX ACCENT}"
    text = html.unescape(element.text or "").lstrip("\\")
    if tag == "mfrac":
        return "/".join(grouped)
    if tag == "msqrt":
        return f"√{''.join(grouped)}"
    if tag == "mspace" or (tag == "mo" and text in tuple("=<>≤≥≠+−×→←")):
        return f" {text} "
    return (f"{text} " if len(text) > 1 and text.isalpha() else text) + "".join(parts)
