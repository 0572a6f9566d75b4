"""The strongest paths through a network, for a diagram that stays readable at any size."""

from typing import NamedTuple

import numpy as np

from digitpad.data.examples import Integers
from digitpad.models.insides import Units


class Link(NamedTuple):
    source: int
    target: int
    term: float  # weight × the source's value


def strongest_units(inside: Units, most: int) -> list[Integers]:
    """For each hidden layer, the units that add or take the most on the way to the answer."""
    layers, targets = [], np.array([inside.digit])
    for W, h in zip(inside.weights[:0:-1], inside.h[::-1], strict=True):
        strength = abs(W[targets]).sum(axis=0) * abs(h)
        targets = np.sort(np.argsort(-strength, kind="stable")[:most])
        layers.append(targets)
    return layers[::-1]


def strongest_links(inside: Units, shown: list[Integers], most: int) -> list[list[Link]]:
    """Out of each hidden layer's shown units, weakest first. All those into the answer count."""
    links, targets_of = [], [*shown[1:], np.arange(len(inside.probabilities))]
    for layer, (sources, targets) in enumerate(zip(shown, targets_of, strict=True)):
        terms = inside.weights[layer + 1][np.ix_(targets, sources)] * inside.h[layer][sources]
        claims = abs(terms)
        if layer == len(shown) - 1:
            claims[inside.digit] = np.inf
        rows, columns = np.divmod(claims.argsort(axis=None)[-most:], len(sources))
        found = sources[columns].tolist(), targets[rows].tolist(), terms[rows, columns].tolist()
        links.append(sorted((k for k in map(Link, *found) if k.term), key=lambda k: abs(k.term)))
    return links
