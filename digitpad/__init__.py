"""A machine-learning class that runs live on the digit you just drew.

The names in `__all__` are the Python interface. Each is imported when it is first used.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from digitpad.api.classifier import Classifier
    from digitpad.api.data import load_data
    from digitpad.api.evaluation import evaluate
    from digitpad.api.model import load_model
    from digitpad.api.reading import read_picture
    from digitpad.api.training import train
    from digitpad.api.window import show
    from digitpad.errors import InputError

__version__ = "0.1.0"
__all__ = [
    "Classifier",
    "InputError",
    "evaluate",
    "load_data",
    "load_model",
    "read_picture",
    "show",
    "train",
]

_MODULES = {
    "Classifier": "api.classifier",
    "InputError": "errors",
    "evaluate": "api.evaluation",
    "load_data": "api.data",
    "load_model": "api.model",
    "read_picture": "api.reading",
    "show": "api.window",
    "train": "api.training",
}


def __getattr__(name: str) -> object:
    if name not in _MODULES:
        raise AttributeError(f"module 'digitpad' has no attribute '{name}'")
    return getattr(import_module(f"digitpad.{_MODULES[name]}"), name)


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
