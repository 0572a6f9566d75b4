"""Every kind of model, in the order in which views show them."""

from digitpad.errors import InputError, excerpt
from digitpad.models.base import AnyModel
from digitpad.models.cnn import Cnn
from digitpad.models.knn import Knn
from digitpad.models.mlp import Mlp
from digitpad.models.perceptron import Perceptron
from digitpad.models.softmax import Softmax

MODELS: list[type[AnyModel]] = [Perceptron, Softmax, Mlp, Knn, Cnn]

KINDS = {model.kind: model for model in MODELS}
DEFAULT_KIND = Cnn.kind


def model_type(kind: str) -> type[AnyModel]:
    if kind.lower() not in KINDS:
        raise InputError(f"'{excerpt(kind)}' is not a kind of model; they are {', '.join(KINDS)}.")
    return KINDS[kind.lower()]
