"""Finding a model's learner: in its own file, or in training/<kind>.py if it needs torch."""

from importlib import import_module
from importlib.util import find_spec

import numpy as np

from digitpad.data.examples import Examples
from digitpad.models.base import AnyModel, Learner
from digitpad.models.registry import KINDS
from digitpad.models.settings import Settings


def start(
    kind: type[AnyModel], settings: Settings, examples: Examples, rng: np.random.Generator
) -> Learner:
    own = kind.learner(settings, examples, rng)
    return own or import_module(f"{__package__}.{kind.kind}").Learner(settings, examples, rng)


def warm_up() -> None:
    for kind in KINDS:
        if find_spec(f"{__package__}.{kind}"):
            import_module(f"{__package__}.{kind}").warm_up()
