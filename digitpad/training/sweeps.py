"""Training with one value of a setting after another, and scoring each model."""

from collections.abc import Generator, Iterator
from dataclasses import dataclass

import numpy as np

from digitpad.data.examples import Dataset, Examples, balanced_sample
from digitpad.models.abilities import Adjustable
from digitpad.models.base import AnyModel
from digitpad.models.findings import adjustable, adjusted, findings_key, scores_from
from digitpad.models.settings import MAX_VALIDATION, Settings
from digitpad.training import curve
from digitpad.training.loop import Training, parts_for
from digitpad.training.record import Diverged

NAN = float("nan")


@dataclass(frozen=True)
class Score:
    """Accuracies. They are all NaN if training diverged."""

    train: float = NAN
    validation: float = NAN
    left_out: float = NAN  # on training examples that do not count as their own neighbours


def sweep(kind: type[AnyModel], trials: list[Settings], data: Dataset) -> Iterator[Score | None]:
    """A score for each of the trials, and None while it works."""
    model: AnyModel | None = None
    key: object = None
    findings: list[np.ndarray] = []
    for settings in trials:
        adjustments = {name: getattr(settings, name) for name in adjustable(kind)}
        if model and adjusted(model, adjustments).settings == settings:  # it needs no training
            model = adjusted(model, adjustments)
        else:
            model, key = (yield from _trained(kind, settings, data)), None
            samples = _samples(settings, data)
        if model is None:
            yield Score()
            continue
        if findings_key(model) != key:
            key, findings = findings_key(model), []
            for sample in samples:
                findings.append((yield from curve.findings_of(model, sample.images)))
        train, validation = samples
        left_out = NAN
        if isinstance(model, Adjustable):
            others = model.without_themselves(findings[0], train.labels)
            left_out = _accuracy(model, others, train)
        yield Score(
            _accuracy(model, findings[0], train),
            _accuracy(model, findings[1], validation),
            left_out,
        )


def _trained(
    kind: type[AnyModel], settings: Settings, data: Dataset
) -> Generator[None, None, AnyModel | None]:
    try:
        return (yield from Training(kind, settings, data, points=0).to_the_end()).model
    except Diverged:
        return None


def _samples(settings: Settings, data: Dataset) -> list[Examples]:
    parts = zip(parts_for(settings, data), (curve.TRAIN_SAMPLE, MAX_VALIDATION), strict=True)
    return [balanced_sample(part, most, settings.seed) for part, most in parts]


def _accuracy(model: AnyModel, findings: np.ndarray, examples: Examples) -> float:
    return float((scores_from(model, findings).argmax(axis=1) == examples.labels).mean())
