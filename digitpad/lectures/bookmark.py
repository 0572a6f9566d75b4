"""A bookmark of a view: `view TAB [MODE] [NAME=VALUE]...`."""

import base64
import shlex
import zlib
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from digitpad.data.classes import MOST_CLASSES
from digitpad.errors import InputError, excerpt
from digitpad.ink import PIXELS, SIDE, Pixels
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.raster import cells_of
from digitpad.metrics.counts import OFFERED_BETAS
from digitpad.models.knn import KnnSettings
from digitpad.models.registry import KINDS

MODES = {
    "predict": (),
    "explain": ("why", "ink", "teach"),
    "train": ("weights", "runs", "sweep"),
    "evaluate": ("matrix", "compare", "mistakes", "f-scores", "threshold", "calibration"),
    "data": ("browse", "collect", "names"),
}
_MODE_TITLES = {"ink": "Saliency", "teach": "Teach one step", "matrix": "Confusion matrix"}
TEST_DIGITS = 10_000
MOST_POINTS = 1000  # a drawing with more is written as its cells
FURTHEST = 200  # cells from the pad's corner; a drag may leave the pad


@dataclass(frozen=True)
class Bookmark:
    tab: str
    mode: str = ""
    options: dict[str, Any] = field(default_factory=dict)  # what is not named stays as it is

    @property
    def title(self) -> str:
        mode = _MODE_TITLES.get(self.mode, self.mode.capitalize())
        return f"{self.tab.title()}: {mode}" if mode else self.tab.title()

    @property
    def drawing(self) -> Drawing | None:
        if "example" in self.options:
            return Drawing.of_digit(self.options["example"])
        if "strokes" in self.options or "cells" in self.options:
            return Drawing(self.options.get("strokes", ()), self.options.get("cells"))
        return None

    @property
    def summary(self) -> list[str]:
        options = self.options
        named = {
            "Model": options.get("model") and KINDS[options["model"]].title,
            "Set": ", ".join(options[name] for name in ("data", "part") if name in options),
            "Positive class": options.get("positive"),
            "Threshold": options.get("threshold"),
            "On the pad": "a drawing" if self.drawing else "digit" in options and "a test digit",
        }
        return [
            f"{name}: {value:.4g}" if isinstance(value, float) else f"{name}: {value}"
            for name, value in named.items()
            if value is not None and value is not False and value != ""
        ]

    @property
    def command(self) -> str:
        words = [f"{name}={shlex.quote(_as_text(value))}" for name, value in self.options.items()]
        return " ".join(filter(None, ["view", self.tab, self.mode, *words]))


def options_for(drawing: Drawing) -> dict[str, Any]:
    if drawing.is_blank:
        return {}
    if drawing.from_dataset:
        return {"example": drawing.picture}
    points = np.concatenate([np.zeros((1, 2)), *(stroke.points for stroke in drawing.strokes)])
    if len(points) > MOST_POINTS or abs(points).max() > FURTHEST:
        return {"cells": cells_of(drawing)}
    cells = {} if drawing.picture is None else {"cells": drawing.picture}
    return cells | ({"strokes": drawing.strokes} if drawing.strokes else {})


def _as_text(value: object) -> str:
    match value:
        case bool():
            return "on" if value else "off"
        case np.ndarray():
            return base64.b64encode(zlib.compress(value.tobytes(), 9)).decode()
        case tuple():
            rows = ([stroke.width, *stroke.points.ravel().round(2)] for stroke in value)
            return "/".join(",".join(f"{number:g}" for number in row) for row in rows)
    return "none" if value is None else str(value)


def _one_of(values: dict[str, Any], text: str) -> Any:
    return values[text.lower()]


def _number(kind: Callable[[str], float], most: float, words: dict[str, Any], text: str) -> Any:
    if text.lower() in words:
        return words[text.lower()]
    if not 0 <= kind(text) <= most:
        raise ValueError(text)
    return kind(text)


def _setting(name: str, text: str) -> Any:
    """One of k-NN's, which can change without training."""
    return getattr(KnnSettings.of({name: text}), name)


def _cells(text: str) -> Pixels:
    content = zlib.decompressobj().decompress(base64.b64decode(text), PIXELS + 1)
    return np.frombuffer(content, np.uint8).reshape(SIDE, SIDE)


def _strokes(text: str) -> tuple[Stroke, ...]:
    rows = [np.array(row.split(","), float) for row in text.split("/")]
    if not all(len(row) > 1 and 0 < row[0] <= SIDE and abs(row).max() <= FURTHEST for row in rows):
        raise ValueError(text)
    return tuple(Stroke(row[1:].reshape(-1, 2), float(row[0])) for row in rows)


def _choice(values: Iterable[object]) -> tuple[Callable[[str], Any], str]:
    texts = {_as_text(value): value for value in values}
    return partial(_one_of, texts), ", ".join(texts)


_WRITTEN = "a drawing, as the window writes it"
_LABEL = f"a label from 0 to {MOST_CLASSES - 1}"
# How each option is read, and what it takes.
_OPTIONS: dict[str, tuple[Callable[[str], Any], str]] = {
    "model": _choice(KINDS),
    "data": (str, "the name of a set"),
    "part": _choice(["training", "validation", "test"]),
    "positive": (partial(_number, int, MOST_CLASSES - 1, {}), _LABEL),
    "negative": (partial(_number, int, MOST_CLASSES - 1, {"none": None}), f"{_LABEL}, or none"),
    "threshold": (partial(_number, float, 1, {"best": "best"}), "a number from 0 to 1, or best"),
    "beta": _choice(OFFERED_BETAS),
    "k": (partial(_setting, "k"), "a whole number of neighbours, from 1 to 1,000"),
    "p": (partial(_setting, "p"), "1, 2, 3 or inf"),
    "weights": (partial(_setting, "weights"), "uniform, inverse or softmax"),
    "zoom": _choice([True, False]),
    "normalise": _choice([True, False]),
    "number": _choice([True, False]),
    "digit": (partial(_number, int, TEST_DIGITS - 1, {}), f"a row from 0 to {TEST_DIGITS - 1}"),
    "strokes": (_strokes, _WRITTEN),
    "cells": (_cells, _WRITTEN),
    "example": (_cells, _WRITTEN),
}


def bookmark_from(words: list[str], typed: dict[str, str]) -> Bookmark:
    tab, *rest = [word.lower() for word in words] or [""]
    if tab not in MODES:
        raise InputError(f"view needs a tab ({', '.join(MODES)}), not '{excerpt(tab)}'.")
    mode = " ".join(rest)
    if mode and mode not in MODES[tab]:
        modes = ", ".join(MODES[tab]) or "no others"
        raise InputError(f"{tab} has no view called '{excerpt(mode)}'; it has {modes}.")
    options = {}
    for name, text in typed.items():
        if name not in _OPTIONS:
            raise InputError(f"view has no '{excerpt(name)}'; it has {', '.join(_OPTIONS)}.")
        read, what = _OPTIONS[name]
        try:
            options[name] = read(text)
        except (KeyError, ValueError, zlib.error):
            raise InputError(f"{name} cannot be '{excerpt(text)}': it takes {what}.") from None
    return Bookmark(tab, mode or next(iter(MODES[tab]), ""), options)
