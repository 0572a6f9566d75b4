"""Which ink matters: cover a patch, and ask again."""

from collections.abc import Generator
from dataclasses import dataclass
from functools import partial

import numpy as np

from digitpad.data.examples import Floats, Integers
from digitpad.explain.asking import asked, lead_of
from digitpad.ink import SIDE, Pixels
from digitpad.models.answers import shown_scores
from digitpad.models.base import AnyModel
from digitpad.models.findings import findings_for, leads_from, scores_from

PATCH, STRIDE = 5, 2


@dataclass(frozen=True, eq=False)
class Covered:
    image: Pixels  # (28, 28)
    digit: int  # the answer with nothing covered
    lead: float  # of that digit over the best other
    centres: Integers  # (patches, 2): row and column, of the patches that have any ink
    leads: Floats  # with each patch covered
    answers: Integers
    importance: Floats  # (28, 28): the mean loss of lead over the patches that cover a cell


_CENTRES = np.argwhere(np.ones((SIDE // STRIDE,) * 2)) * STRIDE
_NEAR = abs(_CENTRES[:, :, None] - np.arange(SIDE)) <= PATCH // 2  # a patch's rows, and its columns
_PATCHES = _NEAR[:, 0, :, None] & _NEAR[:, 1, None, :]


def cover_each_patch(model: AnyModel, image: Pixels) -> Generator[None, None, Covered]:
    image = image.reshape(SIDE, SIDE)
    inked = (_PATCHES * image).any(axis=(1, 2))
    patches = _PATCHES[inked]
    images = np.vstack([image[None], image * ~patches]).reshape(-1, SIDE * SIDE)
    findings = yield from asked(partial(findings_for, model), images)
    scores = scores_from(model, findings)
    digit, answers = int(scores[0].argmax()), scores[1:].argmax(axis=1)
    leads = lead_of(digit, shown_scores(model, scores))
    smooth = lead_of(digit, leads_from(model, findings))
    losses = np.tensordot(smooth[0] - smooth[1:], patches, 1) / np.maximum(patches.sum(axis=0), 1)
    return Covered(image, digit, float(leads[0]), _CENTRES[inked], leads[1:], answers, losses)
