"""Finding a model's learner: in its own file, or in training/<kind>.py if it needs torch."""

import os
from importlib import import_module
from importlib.util import find_spec
from types import ModuleType

import numpy as np

from digitpad.data.classes import CLASSES
from digitpad.data.examples import Examples, Floats
from digitpad.errors import InputError
from digitpad.models.abilities import AnyClassCount
from digitpad.models.base import AnyModel, Learner, Model
from digitpad.models.settings import Settings


def _with_torch(module: str) -> ModuleType:
    # By default torch's threads spin while they wait, which on a busy machine is many times slower.
    os.environ.setdefault("OMP_WAIT_POLICY", "PASSIVE")
    # Where it can be set, a spin of some microseconds keeps the speed on a quiet machine.
    os.environ.setdefault("GOMP_SPINCOUNT", "2000")
    return import_module(module)


def start(
    kind: type[AnyModel], settings: Settings, examples: Examples, rng: np.random.Generator
) -> Learner:
    if examples.class_count != CLASSES and not issubclass(kind, AnyClassCount):
        raise InputError(
            f"{kind.title} learns exactly {CLASSES} classes, and the data has "
            f"{examples.class_count}."
        )
    if own := kind.learner(settings, examples, rng):
        return own
    # A subclass with no file of its own learns as its parent does.
    for parent in kind.__mro__[: kind.__mro__.index(Model)]:
        if issubclass(parent, Model) and find_spec(file := f"{__package__}.{parent.kind}"):
            return _with_torch(file).Learner(settings, examples, rng)
    raise NotImplementedError(f"{kind.title} has no learner, and no training/{kind.kind}.py.")


def automatic_gradient(W: Floats, x: Floats, label: int) -> Floats:
    return _with_torch(f"{__package__}.autograd").gradient(W, x, label)


def torch_dropout(
    layers: list[tuple[Floats, Floats]], X: Floats, dropout: float, training: bool, seed: int
) -> tuple[Floats, list[np.ndarray]]:
    """The scores of a torch.nn network with these weights and biases, and the masks it drew."""
    module = _with_torch(f"{__package__}.torch_dropout")
    return module.scores_and_masks(layers, X, dropout, training, seed)


def warm_up() -> None:
    _with_torch(f"{__package__}.descent")
