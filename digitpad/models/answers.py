"""From any model's scores to its answers, its loss and the words that show them."""

from collections.abc import Iterator
from dataclasses import dataclass

from digitpad.data.examples import Examples, Floats, Integers
from digitpad.ink import Pixels
from digitpad.metrics.counts import percent
from digitpad.metrics.results import Results
from digitpad.models.abilities import Calibrated, Chunked, Display, External, OwnDisplay, OwnLoss
from digitpad.models.base import AnyModel
from digitpad.models.formulas import cross_entropy

USUAL_CHUNK = 2500


@dataclass(frozen=True, eq=False)
class Answer:
    digit: int  # the label, whatever the classes are
    scores: Floats
    probabilities: Floats
    support: str  # how strongly the model means it, in a few characters


def answer_to(model: AnyModel, image: Pixels) -> Answer | None:
    """None for a blank image."""
    return answer_from(model, model.scores(image.reshape(1, -1))[0]) if image.any() else None


def answer_from(model: AnyModel, scores: Floats) -> Answer:
    probabilities = model.probabilities(scores)
    if isinstance(model, OwnDisplay):
        support = model.support(scores)
    else:
        support = percent(probabilities.max())
    return Answer(int(scores.argmax()), shown_scores(model, scores), probabilities, support)


def shown_scores(model: AnyModel, scores: Floats) -> Floats:
    return model.shown_scores(scores) if isinstance(model, External) else scores


def results_from(model: AnyModel, scores: Floats, labels: Integers) -> Results:
    # In float32, every probability over 0.99999994 would tie at 1.
    return Results(labels, scores.argmax(axis=1), model.probabilities(scores.astype(float)))


def chunk_size(model: AnyModel) -> int:
    return model.chunk_size if isinstance(model, Chunked) else USUAL_CHUNK


def scores_in_chunks(model: AnyModel, images: Pixels) -> Iterator[Floats]:
    size = chunk_size(model)
    for start in range(0, len(images), size):
        yield model.scores(images[start : start + size])


def calibrated(model: AnyModel, examples: Examples) -> AnyModel:
    return model.calibrated(examples) if isinstance(model, Calibrated) else model


def loss_of(model: AnyModel, scores: Floats, labels: Integers) -> float:
    if isinstance(model, OwnLoss):
        return model.loss(scores, labels)
    return cross_entropy(scores, labels)


def loss_name(model: AnyModel) -> str:
    return model.loss_name if isinstance(model, OwnLoss) else "cross-entropy"


def display_of(model: AnyModel) -> Display:
    return model.display if isinstance(model, OwnDisplay) else Display()
