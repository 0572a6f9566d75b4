"""What the commands share: finding a model, progress bars, and scoring many images."""

import json
import math
from pathlib import Path

import numpy as np
from rich.console import Console
from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

from digitpad.data.examples import Floats
from digitpad.errors import InputError, excerpt
from digitpad.files import naming_failures
from digitpad.ink import Pixels
from digitpad.models.answers import scores_in_chunks
from digitpad.models.base import AnyModel
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.training.ready_made import ready_made_training


def find_run(name: str) -> Run:
    path = Path(name)
    with naming_failures(path, "read"):
        if name.lower() in KINDS and not path.is_file():
            if (path := model_file.ready_made_path(name.lower())).exists():
                return model_file.load(path)
            *_, run = ready_made_training(name.lower()).runs()
            return run
        if not path.exists():
            raise InputError(f"{name} is neither a model file nor a kind ({', '.join(KINDS)}).")
    return model_file.load(path)


def name_and_value(change: str) -> tuple[str, str]:
    name, equals, value = change.partition("=")
    if not equals:
        raise InputError(f"--set takes NAME=VALUE, such as seed=1, not '{excerpt(change)}'.")
    return name.strip().lower().replace("-", "_"), value


def progress_bar() -> Progress:
    """On stderr, and only for a terminal, so that the results can be piped."""
    console = Console(stderr=True)
    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
    return Progress(*columns, console=console, transient=True, disable=not console.is_terminal)


def scores_with_progress(model: AnyModel, images: Pixels) -> Floats:
    chunks = []
    with progress_bar() as bar:
        task = bar.add_task(f"Reading {len(images):,} digits", total=len(images))
        for chunk in scores_in_chunks(model, images):
            chunks.append(chunk)
            bar.advance(task, len(chunk))
    return np.concatenate(chunks)


def _plain(value: object) -> object:
    """numpy's values as Python's, and a ratio that does not exist as None."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, dict):
        return {key: _plain(each) for key, each in value.items()}
    if isinstance(value, list | tuple):
        return [*map(_plain, value)]
    return None if isinstance(value, float) and math.isnan(value) else value


def print_json(**fields: object) -> None:
    print(json.dumps(_plain(fields), allow_nan=False))
