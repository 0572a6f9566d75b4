"""Model files: safetensors, with the kind, settings and curves as JSON in the metadata."""

import json
from pathlib import Path

import safetensors
import safetensors.numpy

from digitpad.errors import InputError, excerpt
from digitpad.files import RESOURCES, naming_failures, write_atomically
from digitpad.models.registry import model_type
from digitpad.models.run import History, Run

VERSION = 3  # earlier ones lack some settings and measures, whose defaults mean what they did
SUFFIX = ".safetensors"
MAX_BYTES = 1_000_000_000  # room for a k-NN with a million examples of its own
_KEY = "digitpad"


def save(run: Run, path: Path) -> None:
    description = {
        "version": VERSION,
        "kind": run.model.kind,
        "settings": run.model.settings.model_dump(),
        "history": run.history.model_dump(),
    }
    write_atomically(
        path, safetensors.numpy.save(run.model.arrays, {_KEY: json.dumps(description)})
    )


def load(path: Path) -> Run:
    with naming_failures(path, "read"):
        path.open("rb").close()  # safetensors does not say why it cannot open a file
        if path.stat().st_size > MAX_BYTES:
            raise InputError(f"{path} is over the limit of {MAX_BYTES:,} bytes for a model.")
        try:
            with safetensors.safe_open(path, framework="numpy") as file:
                return _read(file)
        except safetensors.SafetensorError as error:
            raise InputError(f"{path} is not a model file, or it is cut off.") from error
        except InputError as error:
            raise InputError(f"{path} cannot be opened: {error}") from error
        except (ValueError, TypeError, KeyError, AttributeError, RecursionError) as error:
            cause = error if type(error) is ValueError else "its description cannot be read"
            raise InputError(f"{path} is damaged: {cause}.") from error


def _read(file: safetensors.safe_open) -> Run:
    metadata = file.metadata() or {}
    if _KEY not in metadata:
        raise InputError("it was not saved by digitpad.")
    description = json.loads(metadata[_KEY])
    if description["version"] not in range(1, VERSION + 1):
        raise InputError(
            f"it has format version {excerpt(description['version'])}, and this digitpad reads "
            f"up to version {VERSION}; a newer digitpad may open it."
        )
    kind = model_type(description["kind"])
    names = file.keys()
    arrays = {name: file.get_tensor(name) for name in names}
    model = kind(kind.settings_type.of(description["settings"]), arrays)
    model.check()
    return Run(model, History.model_validate(description["history"]))


def ready_made_path(kind: str) -> Path:
    return RESOURCES / "models" / f"{kind}{SUFFIX}"
