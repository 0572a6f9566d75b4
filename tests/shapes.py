"""Simple things to draw, each time a little differently."""

import json

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.ink.drawing import Drawing, Stroke
from digitpad.ink.normalise import seen_by_models

_TURN = np.linspace(0, 2 * np.pi, 17)
SHAPES = {
    "house": [[(0, 4), (0, 10), (8, 10), (8, 4), (0, 4), (4, 0), (8, 4)]],
    "star": [[(5, 0), (8, 10), (0, 3.5), (10, 3.5), (2, 10), (5, 0)]],
    "fish": [[(10, 3), (7, 5.5), (4, 7), (1, 6), (0, 5), (1, 4), (4, 3), (10, 7), (10, 3)]],
    "moon": [(5 + 5 * np.column_stack([np.cos(_TURN), np.sin(_TURN)])).tolist()],
    "arrow": [[(0, 5), (10, 5)], [(6, 1), (10, 5), (6, 9)]],
    "zed": [[(0, 0), (9, 0), (0, 10), (9, 10)]],
}


def lines_of(name, rng):
    """In shares of the pad's side, at any size and place."""
    hand = (np.eye(2) + rng.normal(0, 0.07, (2, 2))) * rng.uniform(0.03, 0.06)
    middle = rng.uniform(0.42, 0.58, 2)
    return [
        (middle + (np.array(line) - 5 + rng.normal(0, 0.25, np.shape(line))) @ hand).tolist()
        for line in SHAPES[name]
    ]


def image_of(name, rng):
    strokes = tuple(Stroke(28 * np.array(line)) for line in lines_of(name, rng))
    return seen_by_models(Drawing(strokes)).ravel()


def shapes_set(names=("fish", "house", "star"), each=5, seed=0):
    rng, labels = np.random.default_rng(seed), np.tile(np.arange(len(names)), each)
    images = np.stack([image_of(names[label], rng) for label in labels])
    classes = Classes(tuple(names), are_digits=False)
    return Collection.of("shapes", images, labels, classes=classes, takes_drawings=True)


def write_shapes(path, names=("fish", "house", "star"), each=5, seed=0):
    rng = np.random.default_rng(seed)
    records = [{"label": name, "strokes": lines_of(name, rng)} for name in [*names] * each]
    path.write_text("\n".join(map(json.dumps, records)))
    return path
