"""What some models make of Play's pad."""

from typing import NamedTuple

from digitpad.explain.familiarity import unfamiliar_to
from digitpad.ink.drawing import Drawing
from digitpad.ink.normalise import seen_by_models
from digitpad.models.answers import Answer, answer_to
from digitpad.runs.run import Run


class Answers(NamedTuple):
    by_kind: dict[str, Answer]
    is_unfamiliar: bool = False


NO_ANSWERS = Answers({})


def answers_to(drawing: Drawing, runs: list[Run], is_finished: bool) -> Answers:
    """The runs have the same classes. The first says whether a finished drawing is like any."""
    history = runs[0].history
    seen = seen_by_models(drawing, history.classes.are_drawn)
    answers = {run.model.kind: answer for run in runs if (answer := answer_to(run.model, seen))}
    return Answers(answers, is_finished and bool(unfamiliar_to(history, seen.reshape(1, -1))[0]))
