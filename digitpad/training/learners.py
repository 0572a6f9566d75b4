"""Finding a model's learner: in its own file, or in training/<kind>.py if it needs torch."""

from importlib import import_module

import numpy as np

from digitpad.data.examples import Examples, Floats
from digitpad.models.base import AnyModel, Learner
from digitpad.models.settings import Settings


def start(
    kind: type[AnyModel], settings: Settings, examples: Examples, rng: np.random.Generator
) -> Learner:
    own = kind.learner(settings, examples, rng)
    return own or import_module(f"{__package__}.{kind.kind}").Learner(settings, examples, rng)


def automatic_gradient(W: Floats, x: Floats, label: int) -> Floats:
    return import_module(f"{__package__}.autograd").gradient(W, x, label)


def warm_up() -> None:
    import_module(f"{__package__}.descent")
