"""Asking a student's model about images, and naming what is wrong with its answers."""

from typing import Any

import numpy as np

from digitpad.homework.host.faults import Misfit, as_numbers

# Its bars come from the first of these methods that it has.
BARS = {"predict_proba": "probabilities", "decision_function": "scores", "predict": "answers"}
SUM_TOLERANCE = 0.01


def check_methods(model: object) -> None:
    if isinstance(model, type):
        raise Misfit(f"model is a class. Create an instance of it: model = {model.__name__}().")
    if not callable(getattr(model, "fit", None)):
        raise Misfit("model has no method fit(X, y).")


def bars_method(model: object) -> str:
    for name in BARS:
        if callable(getattr(model, name, None)):
            return name
    raise Misfit("model needs a method predict_proba(X), decision_function(X) or predict(X).")


def bars_and_answers(
    model: Any, X: np.ndarray, class_count: int, seen: np.ndarray
) -> tuple[np.ndarray, np.ndarray]:
    """`seen` has the labels that occurred in training."""
    method = bars_method(model)
    if method == "predict":
        answers = _answers(model, X, class_count)
        return np.eye(class_count)[answers], answers
    bars = _bars(model, method, X.copy(), class_count, seen)  # it may change X in place
    has_predict = callable(getattr(model, "predict", None))
    return bars, _answers(model, X, class_count) if has_predict else bars.argmax(axis=1)


def _finite(result: object, method: str) -> np.ndarray:
    values = as_numbers(result, method)
    if np.isnan(values).any():
        raise Misfit(
            f"{method} returned NaN (not a number). Look for 0/0, or for an overflow in exp."
        )
    if np.isinf(values).any():
        raise Misfit(f"{method} returned an infinite value. Look for log(0), or for an overflow.")
    return values


def _wrong_shape(method: str, values: np.ndarray, X: np.ndarray, needed: object) -> Misfit:
    return Misfit(
        f"{method} returned the shape {values.shape} for X of shape {X.shape}; "
        f"it should be {needed}."
    )


def _labels(values: np.ndarray, source: str, class_count: int) -> np.ndarray:
    if len(unknown := values[~np.isin(values, np.arange(class_count))]):
        raise Misfit(
            f"{source} the unknown label {unknown[0]:g}; the labels are 0 to {class_count - 1}."
        )
    return values.astype(np.int64)


def _answers(model: Any, X: np.ndarray, class_count: int) -> np.ndarray:
    result = model.predict(X)
    if isinstance(result, list | np.ndarray) and np.ndim(result) == 1:
        for text in (each for each in result if isinstance(each, str)):
            raise Misfit(
                f"predict returned the unknown label {str(text)[:40]!r}, a string; the labels are "
                f"the numbers 0 to {class_count - 1}."
            )
    values = _finite(result, "predict")
    if values.shape != (len(X),):
        raise _wrong_shape("predict", values, X, (len(X),))
    return _labels(values, "predict returned", class_count)


def _bars(model: Any, method: str, X: np.ndarray, class_count: int, seen: np.ndarray) -> np.ndarray:
    values = _finite(getattr(model, method)(X), method)
    if method == "decision_function" and values.shape == (len(X),) and len(seen) == 2:
        values = np.column_stack([-values, values]) / 2  # scikit-learn's form for two classes
    columns = _columns(model, values.shape[-1] if values.ndim else 0, class_count, seen)
    if values.shape != (len(X), len(columns)):
        raise _wrong_shape(method, values, X, (len(X), len(columns)))
    bars = np.zeros((len(X), class_count))
    if method == "predict_proba":
        _check_probabilities(values)
    else:  # a class that it never saw comes last
        bars += values.min(axis=1, keepdims=True) - 1
    bars[:, columns] = values
    return bars


def _columns(model: Any, width: int, class_count: int, seen: np.ndarray) -> np.ndarray:
    """The label of each column. scikit-learn has none for a class that it never saw."""
    own = getattr(model, "classes_", None)
    if own is not None and np.shape(own) == (width,):
        return _labels(as_numbers(own, "classes_"), "classes_ has", class_count)
    if width == len(seen):
        return seen
    return np.arange(width if width == seen.max() + 1 else class_count)


def _check_probabilities(values: np.ndarray) -> None:
    if values.min() < 0:
        raise Misfit(f"predict_proba returned the negative probability {values.min():.3g}.")
    sums = values.sum(axis=1)
    if len(wrong := sums[abs(sums - 1) > SUM_TOLERANCE]):
        raise Misfit(
            f"predict_proba returned a row whose sum is {wrong[0]:.3g}, and not 1. If these are "
            "scores, call the method decision_function."
        )
