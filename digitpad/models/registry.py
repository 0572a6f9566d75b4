"""Every kind of model, in the order in which views show them."""

from importlib import import_module

from digitpad.errors import UnknownKind, excerpt
from digitpad.models.base import AnyModel

# models/mlp.py holds Mlp, and models/nearest_mean.py would hold NearestMean.
FILES = ["perceptron", "softmax", "mlp", "knn", "cnn"]
DEFAULT_KIND = "cnn"
FILE_KINDS = [f"file-{number}" for number in range(1, 6)]  # for students' files in the window

MODELS: list[type[AnyModel]] = [
    getattr(import_module(f"{__package__}.{file}"), file.title().replace("_", "")) for file in FILES
]
KINDS = {model.kind: model for model in MODELS}


def model_type(kind: str) -> type[AnyModel]:
    if kind.lower() not in KINDS:
        message = f"'{excerpt(kind)}' is not a kind of model; the kinds are {', '.join(KINDS)}."
        raise UnknownKind(message, kind)
    return KINDS[kind.lower()]
