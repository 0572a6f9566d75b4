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
from digitpad.models.small_sets import SetSize, fitted_preset
from digitpad.runs.matching import check_classes_known
from digitpad.runs.run import Run
from digitpad.training.fitting import Fitting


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
    For a small set, "quick" and "best" choose the settings that you do not give, and a tiny set's
    model is refitted on all of it.
    """
    collection = collection_of(data, Options())
    model, chosen = settings_for(kind, preset, settings, SetSize.of_set(collection))
    mixed_in = None if mix is None else collection_of(mix, Options())
    dataset = dataset_for(collection, mixed_in, chosen.seed)
    return TrainedModel(fit(model, chosen, dataset))


def settings_for(
    kind: str, preset: str, changes: dict[str, Any], size: SetSize | None = None
) -> tuple[type[AnyModel], Settings]:
    model = model_type(str(kind))
    plain = {
        name: value.tolist() if isinstance(value, np.ndarray | np.generic) else value
        for name, value in changes.items()
    }
    return model, fitted_preset(model, str(preset).lower(), size, plain)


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
            "and train-labels-idx1-ubyte, and no pictures in subfolders."
        )
    return collection.for_training(seed)


def fit(kind: type[AnyModel], settings: Settings, dataset: Dataset) -> Run:
    with progress_bar(at_once=True) as update:
        update(0, f"Training {kind.title}")
        for run in Fitting(kind, settings, dataset).runs():
            update(run.share_done, run.progress_text)
    return run
