"""Training a model on a set, perhaps with a second set mixed in."""

from dataclasses import replace
from typing import Any

import numpy as np

from digitpad.api.data import Data, Source, collection_of
from digitpad.api.model import TrainedModel
from digitpad.api.progress import progress_bar
from digitpad.data.collection import Collection
from digitpad.data.examples import Dataset
from digitpad.data.sources import Options
from digitpad.errors import InputError
from digitpad.models.base import DEFAULT_PRESET, AnyModel
from digitpad.models.registry import model_type
from digitpad.models.settings import Settings
from digitpad.runs.matching import check_classes_known
from digitpad.runs.run import Run
from digitpad.training.loop import Training


def train(
    kind: str,
    data: Data | Source = "mnist",
    preset: str = DEFAULT_PRESET,
    *,
    mix: Data | Source | None = None,
    **settings: Any,
) -> TrainedModel:
    """Train a "perceptron", "softmax", "mlp", "knn" or "cnn" model.

    The preset is "lecture", "quick" or "best", and any further keyword changes one of its settings.
    If the data has no test part, a fifth of it is held back. `mix` is a set to learn from besides.
    """
    collection = collection_of(data, Options())
    model, chosen = settings_for(kind, preset, settings)
    mixed_in = None if mix is None else collection_of(mix, Options())
    dataset = dataset_for(collection, mixed_in, chosen.seed)
    return TrainedModel(fit(model, chosen, dataset))


def settings_for(
    kind: str, preset: str, changes: dict[str, Any]
) -> tuple[type[AnyModel], Settings]:
    model = model_type(str(kind))
    plain = {
        name: value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for name, value in changes.items()
    }
    return model, model.preset(str(preset).lower(), plain)


def dataset_for(data: Collection, mix: Collection | None, seed: int) -> Dataset:
    """What a run learns from. The classes of `mix` are matched with those of `data` by name."""
    dataset = _split(data, seed)
    if mix is None:
        return dataset
    own = _split(mix, seed)
    if not (mix.classes.are_digits and data.classes.are_digits):  # digits may have any names
        check_classes_known(own.train.labels, mix.classes, mix.name, data.classes)
    return replace(dataset, mixed_in=own.relabelled(data.classes))


def _split(collection: Collection, seed: int) -> Dataset:
    if len(collection) and collection.is_test.all():
        raise InputError(
            f"{collection.name} has no training files in it, named like train-images-idx3-ubyte "
            "and train-labels-idx1-ubyte, and no pictures in subfolders 0 to 9."
        )
    return collection.for_training(seed)


def fit(kind: type[AnyModel], settings: Settings, dataset: Dataset) -> Run:
    with progress_bar(at_once=True) as update:
        update(0, f"Training {kind.title}")
        for run in Training(kind, settings, dataset).runs():
            update(run.share_done, run.progress_text)
    return run
