"""Scoring in two parts, for any model. Unless it is `Adjustable`, its findings are its scores."""

from collections.abc import Sequence

import numpy as np

from digitpad.data.examples import Floats
from digitpad.ink import Pixels
from digitpad.models.abilities import Adjustable
from digitpad.models.answers import shown_scores
from digitpad.models.base import AnyModel


def adjustable(kind: type[AnyModel]) -> dict[str, Sequence[object]]:
    return kind.adjustable if issubclass(kind, Adjustable) else {}


def adjusted(model: AnyModel, changes: dict[str, object]) -> AnyModel:
    return model.adjusted(changes) if isinstance(model, Adjustable) else model


def findings_for(model: AnyModel, images: Pixels) -> np.ndarray:
    return model.findings(images) if isinstance(model, Adjustable) else model.scores(images)


def findings_key(model: AnyModel) -> object:
    return model.findings_key if isinstance(model, Adjustable) else model.settings


def scores_from(model: AnyModel, findings: np.ndarray) -> Floats:
    return model.scores_from(findings) if isinstance(model, Adjustable) else findings


def leads_from(model: AnyModel, findings: np.ndarray) -> Floats:
    if isinstance(model, Adjustable):
        return model.leads_from(findings)
    return shown_scores(model, findings)


def leads_for(model: AnyModel, images: Pixels) -> Floats:
    """Like the scores, and sure to change a little whenever the image does."""
    return leads_from(model, findings_for(model, images))
