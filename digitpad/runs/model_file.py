"""Model files: safetensors, with the kind, settings and curves as JSON in the metadata."""

import json
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import safetensors
import safetensors.numpy

from digitpad.data.classes import check_class_count
from digitpad.errors import InputError, UnknownKind
from digitpad.files import RESOURCES, check_version, naming_failures, write_atomically
from digitpad.models.abilities import External
from digitpad.models.arrays import Arrays
from digitpad.models.base import AnyModel
from digitpad.models.registry import model_type
from digitpad.runs.run import History, Run
from digitpad.runs.untrained import Untrained

VERSION = 4  # earlier ones have ten classes, and lack settings whose defaults mean what they did
SUFFIX = ".safetensors"
MAX_BYTES = 1_000_000_000  # room for a k-NN with a million examples of its own
_KEY = "digitpad"


def check_has_weights(model: AnyModel) -> None:
    if isinstance(model, Untrained):
        raise InputError(f"{model.title} has not been trained yet, so there is nothing to save.")
    if isinstance(model, External):
        raise InputError(f"{model.title} has no weights that digitpad can save.")


def as_bytes(run: Run) -> bytes:
    check_has_weights(run.model)
    description = {
        "version": VERSION,
        "kind": run.model.kind,
        "settings": run.model.settings.model_dump(),
        "history": run.history.model_dump(),
    }
    return safetensors.numpy.save(run.model.arrays, {_KEY: json.dumps(description)})


def save(run: Run, path: Path) -> None:
    write_atomically(path, as_bytes(run))


def load(path: Path) -> Run:
    with naming_failures(path, "read"):
        path.open("rb").close()  # safetensors does not say why it cannot open a file
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_BYTES:,} bytes for a model.")
        with _naming_faults(str(path)), safetensors.safe_open(path, framework="numpy") as file:
            description, names = _description(file.metadata() or {}), file.keys()
            return _run(description, {name: file.get_tensor(name) for name in names})


def is_model(path: Path) -> bool:
    """`train --out` takes any name, so the first bytes count too: a length, and then JSON."""
    with suppress(OSError), path.open("rb") as file:
        if file.read(9)[4:] == b"\0\0\0\0{":
            return True
    return path.suffix.lower() == SUFFIX


def from_bytes(content: bytes, name: str) -> Run:
    with _naming_faults(name):
        arrays = safetensors.numpy.load(content)  # which does not give the metadata
        return _run(_description_in(content), arrays)


def _description_in(content: bytes) -> dict[str, Any]:
    header = json.loads(content[8 : 8 + int.from_bytes(content[:8], "little")])
    return _description(header["__metadata__"])


@contextmanager
def _naming_faults(name: str) -> Iterator[None]:
    try:
        yield
    except safetensors.SafetensorError as error:
        raise InputError(f"{name} is not a model file, or it is cut off.") from error
    except UnknownKind as error:
        raise UnknownKind(f"{name} cannot be opened: {error}", error.kind) from error
    except InputError as error:
        raise InputError(f"{name} cannot be opened: {error}") from error
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
        cause = error if type(error) is ValueError else "its description cannot be read"
        raise InputError(f"{name} is damaged: {cause}.") from error


def _description(metadata: dict[str, str]) -> dict[str, Any]:
    if _KEY not in metadata:
        raise InputError("it was not saved by digitpad.")
    description = json.loads(metadata[_KEY])
    check_version(description["version"], VERSION)
    return description


def _run(description: dict[str, Any], arrays: Arrays) -> Run:
    kind = model_type(description["kind"])
    model = kind(kind.settings_type.of(description["settings"]), arrays)
    model.check()
    history = History.model_validate(description["history"])
    check_class_count(len(history.classes))
    if model.class_count != len(history.classes):
        raise ValueError("its arrays do not fit its classes")
    return Run(model, history)


def ready_made_path(kind: str) -> Path:
    return RESOURCES / "models" / f"{kind}{SUFFIX}"
