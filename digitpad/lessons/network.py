"""A diagram of a fully connected network, as plain data."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np


@dataclass(frozen=True)
class Label:
    text: str
    colour: str = "text"
    is_marked: bool = False  # it has just been computed


@dataclass(frozen=True, eq=False)
class Unit:
    labels: Sequence[Label] = ()  # with none, it is a small circle
    is_dropped: bool = False


@dataclass(frozen=True, eq=False)
class Layer:
    name: str
    units: Sequence[Unit]
    is_abridged: bool = False  # it has more units than are drawn
    # For the connections into it: from which unit, and to which.
    weights: Mapping[tuple[int, int], Sequence[Label]] = field(default_factory=dict)


@dataclass(frozen=True, eq=False)
class Network:
    layers: Sequence[Layer]
    title: str = ""


def plain_layer(size: int, most: int, dropped: Sequence[bool] | np.ndarray = ()) -> Layer:
    """The first units of a layer, named by its size."""
    units = [Unit(is_dropped=j < len(dropped) and bool(dropped[j])) for j in range(min(size, most))]
    return Layer(str(size), units, size > most)
