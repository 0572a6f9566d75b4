"""The formats in which a model can be exported."""

import json
from pathlib import Path

import numpy as np

from digitpad.errors import InputError
from digitpad.files import check_writable, replacing
from digitpad.models.base import AnyModel
from digitpad.models.cnn import Cnn
from digitpad.models.knn import Knn
from digitpad.models.mlp import Mlp
from digitpad.models.perceptron import Perceptron
from digitpad.models.softmax import Softmax
from digitpad.runs.model_file import check_has_weights
from digitpad.runs.run import Run

VERSION = 1
FORMATS = ("onnx", "npz")


def format_of(path: Path) -> str:
    if (name := path.suffix.lower().removeprefix(".")) not in FORMATS:
        raise InputError(f"{path} should end in .onnx or .npz, which chooses the format.")
    return name


def check_exportable(model: AnyModel, format_name: str) -> None:
    check_has_weights(model)
    if format_name == "onnx" and isinstance(model, Knn):
        raise InputError(
            "k-NN cannot be exported as ONNX, because it has no weights: it searches its stored "
            "examples. Export those as npz."
        )
    if format_name == "onnx" and type(model) not in (Perceptron, Softmax, Mlp, Cnn):
        raise InputError(
            f"{model.title} cannot be exported as ONNX, because digitpad has no ONNX graph for "
            "that kind of model. Export its arrays as npz."
        )


def write(run: Run, path: Path, temporary: Path | None = None) -> None:
    check_exportable(run.model, format_of(path))
    check_writable(path)
    description = {
        "version": VERSION,
        "kind": run.model.kind,
        "classes": list(run.history.classes.names),
        "settings": json.dumps(run.model.settings.model_dump()),
    }
    if format_of(path) == "onnx":
        from digitpad.export.networks import as_onnx  # only this needs the onnx library

        with replacing(path, temporary) as file:
            file.write(as_onnx(run.model, description))
        return
    arrays = run.model.arrays | {name: np.array(value) for name, value in description.items()}
    if isinstance(run.model, Knn):  # its own arrays may only refer to MNIST's rows
        stored = run.model.stored_examples()
        arrays |= {"X": run.model.settings.preprocess(stored.images), "y": stored.labels}
    with replacing(path, temporary) as file:
        np.savez_compressed(file, **arrays)  # type: ignore[arg-type]
