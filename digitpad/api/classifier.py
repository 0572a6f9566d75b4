"""digitpad's models as a scikit-learn classifier."""

from typing import Any, Self

import numpy as np
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils.validation import check_is_fitted

from digitpad.api.arrays import are_whole, as_numbers, as_pixels, distinct_labels
from digitpad.api.data import FROM_ARRAYS
from digitpad.api.model import TrainedModel, run_of, scores_of
from digitpad.api.progress import no_progress_bar
from digitpad.api.training import settings_for
from digitpad.data.classes import DIGITS, Classes, check_class_count
from digitpad.data.examples import Dataset, Examples, Floats
from digitpad.data.labels import name_of
from digitpad.errors import InputError
from digitpad.ink import PIXELS
from digitpad.ink.normalise import are_normalised
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.small_sets import SetSize
from digitpad.training.loop import Training


class Classifier(ClassifierMixin, BaseEstimator):  # type: ignore[misc]
    """A model for cross_val_score, GridSearchCV and Pipeline. Each setting is a parameter.

    It learns from all that `fit` is given, unless `validation` is set. After that, `model_` is the
    trained model, as `digitpad.train` returns one.
    """

    def __init__(self, kind: str = "mlp", preset: str = DEFAULT_PRESET, **settings: Any) -> None:
        self.kind = kind
        self.preset = preset
        self._settings = settings

    def get_params(self, deep: bool = True) -> dict[str, Any]:
        return {"kind": self.kind, "preset": self.preset, **self._settings}

    def set_params(self, **parameters: Any) -> Self:
        """Which settings exist depends on the kind, so `fit` checks them."""
        self.kind = parameters.pop("kind", self.kind)
        self.preset = parameters.pop("preset", self.preset)
        self._settings = self._settings | parameters
        return self

    def __getattr__(self, name: str) -> Any:
        if name in vars(self).get("_settings", {}):
            return self._settings[name]
        raise AttributeError(f"'Classifier' object has no attribute '{name}'")

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.three_d_array = True
        return tags

    def fit(self, X: ArrayLike, y: ArrayLike) -> Self:
        images = as_pixels(X)
        distinct, labels = distinct_labels(y, len(images))
        check_class_count(len(distinct))
        examples = Examples(images.copy(), labels, class_count=len(distinct))
        classes = _classes(distinct, are_normalised(images))
        size = SetSize(len(images), len(classes), classes.are_drawn, holds_back=False)
        given = {"validation": 0} | self._settings
        kind, settings = settings_for(self.kind, self.preset, given, size)
        dataset = Dataset(FROM_ARRAYS, examples, examples[:0], classes)
        *_, run = Training(kind, settings, dataset, points=0).runs()
        self.classes_, self.n_features_in_, self.model_ = distinct, PIXELS, TrainedModel(run)
        return self

    def predict(self, X: ArrayLike) -> np.ndarray:
        """One of the labels that it was fitted with, for each image."""
        places = self._scores(X).argmax(axis=1)
        return self.classes_[places]

    def predict_proba(self, X: ArrayLike) -> Floats:
        """The columns are in the order of `classes_`."""
        scores = self._scores(X).astype(float)
        return run_of(self.model_).model.probabilities(scores)

    def _scores(self, X: ArrayLike) -> Floats:
        check_is_fitted(self)
        values = as_numbers(X)
        # A scaler that was fitted on other images pushes the rarely inked pixels past 1.
        if not are_whole(values) and np.median(abs(values[values != 0])) <= 1.001:
            values = values.clip(0, 1)
        return scores_of(run_of(self.model_).model, as_pixels(values), no_progress_bar())


def _classes(distinct: np.ndarray, are_drawn: bool) -> Classes:
    names = tuple(name_of(label) for label in distinct.tolist())
    try:
        return DIGITS if names == DIGITS.names else Classes(names, False, are_drawn)
    except InputError:  # scikit-learn allows any text as a label
        return Classes(tuple(str(place) for place in range(len(names))), False, are_drawn)
