"""A trained model, as a program uses it."""

import os
from contextlib import AbstractContextManager
from pathlib import Path

import numpy as np
from numpy.typing import ArrayLike

from digitpad.api.arrays import as_pixels, read_only
from digitpad.api.data import Source
from digitpad.api.history import Curves
from digitpad.api.progress import Update, progress_bar
from digitpad.api.record import Record
from digitpad.data.examples import Floats, Integers
from digitpad.errors import InputError, counted
from digitpad.files import check_writable, naming_failures
from digitpad.homework.files import holds_code
from digitpad.ink import Pixels
from digitpad.models.answers import scores_in_chunks
from digitpad.models.base import AnyModel
from digitpad.models.registry import KINDS
from digitpad.runs import model_file
from digitpad.runs.run import Run
from digitpad.training.ready_made import ready_made_training


class TrainedModel:
    """Images are (n, 28, 28) or (n, 784): whole numbers from 0 to 255, or floats from 0 to 1."""

    __slots__ = ("_run",)

    def __init__(self, run: Run) -> None:
        self._run = run

    @property
    def kind(self) -> str:
        return self._run.model.kind

    @property
    def classes(self) -> list[str]:
        return list(self._run.history.classes.names)

    @property
    def settings(self) -> Record:
        return Record(self._run.model.settings.model_dump())

    @property
    def weights(self) -> Record:
        """Its arrays, named as in a model file. For a linear model, x @ W.T + b are the scores."""
        return Record({name: read_only(array) for name, array in self._run.model.arrays.items()})

    @property
    def history(self) -> Curves:
        return Curves(self._run)

    def preprocess(self, images: ArrayLike) -> Floats:
        """The x of the formulas: (n, 784) float32, after any deskewing and blurring."""
        pixels = as_pixels(images)
        return self._run.model.inputs(pixels) if len(pixels) else pixels.astype(np.float32)

    def predict(self, images: ArrayLike) -> Integers:
        """For each image, the index of its class in `classes`."""
        return self._scores(images).argmax(axis=1)

    def predict_proba(self, images: ArrayLike) -> Floats:
        """A row for each image, with the probability of each class."""
        return self._run.model.probabilities(self._scores(images).astype(float))

    def _scores(self, images: ArrayLike) -> Floats:
        return scores_of(self._run.model, as_pixels(images), progress_bar())

    def save(self, path: Source) -> None:
        """Write a model file, which the window and the commands can open."""
        check_writable(as_path(path))
        model_file.save(self._run, as_path(path))

    def __repr__(self) -> str:
        run, history = self._run, self._run.history
        return (
            f"<{run.model.title} with {len(history.classes)} classes, trained on "
            f"{counted(history.train_count, 'image')} of {history.data_text}: "
            f"{run.validation_text}>"
        )


def load_model(model: Source) -> TrainedModel:
    """Open a model file; or, given a kind such as "cnn", its ready-made model."""
    return TrainedModel(run_of(model))


def run_of(model: TrainedModel | Source) -> Run:
    if isinstance(model, TrainedModel):
        return model._run
    if not isinstance(model, str | os.PathLike):
        raise InputError(
            f"The model must come from train or load_model, or be a Classifier's model_ or a "
            f"file's name, not {type(model).__name__}."
        )
    path = Path(model)
    kind = os.fspath(model).lower()
    with naming_failures(path, "read"):
        if kind in KINDS and not path.is_file():
            path = model_file.ready_made_path(kind)
            if not path.exists():
                *_, run = ready_made_training(kind).runs()
                return run
        if not path.exists():
            raise InputError(f"{model} is neither a model file nor a kind ({', '.join(KINDS)}).")
    if holds_code(path):
        raise InputError(
            f"{model} is code, and has no model file. Only the window and the commands train, "
            "eval, predict and check run it."
        )
    return model_file.load(path)


def as_path(name: object) -> Path:
    if not isinstance(name, str | os.PathLike):
        raise InputError(f"A file's name is needed here, not {type(name).__name__}.")
    return Path(name)


def scores_of(model: AnyModel, images: Pixels, bar: AbstractContextManager[Update]) -> Floats:
    chunks = [np.empty((0, model.class_count), np.float32)]
    with bar as update:
        for chunk in scores_in_chunks(model, images):
            chunks.append(chunk)
            update(sum(map(len, chunks)) / len(images), f"Reading {len(images):,} images")
    return np.concatenate(chunks)
