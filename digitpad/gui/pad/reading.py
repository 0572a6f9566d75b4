"""What one model makes of the pad, as the views put it."""

from typing import NamedTuple

from digitpad.models.answers import Answer
from digitpad.runs.untrained import Waiting
from digitpad.state.workspace import Workspace


class Reading(NamedTuple):
    name: str = ""  # of the class that it answers, if it answers
    support: str = ""
    differs: bool = False  # from most of the other models
    failure: str = ""  # why it could not read the pad
    why_silent: str = ""  # such as "not trained yet"

    @property
    def spoken(self) -> str:
        """For a screen reader."""
        if self.failure:
            return "failed to classify the drawing"
        if not self.name:
            return self.why_silent or "no prediction"
        said = f"{self.name}, {self.support}"
        return f"{said}, differs from the others" if self.differs else said


def answer_of(workspace: Workspace, kind: str) -> Answer | None:
    """None too if the answer is still that of an earlier model, with other classes."""
    answer = workspace.predictions.answers.get(kind)
    return answer if answer and len(answer.scores) == len(workspace.classes_of(kind)) else None


def reading_of(workspace: Workspace, kind: str) -> Reading:
    predictions = workspace.predictions
    entry = workspace.models[kind]
    if isinstance(entry.run.model, Waiting) and entry.run.model.problem:
        return Reading(failure=entry.run.model.problem)
    if not entry.reads_images:
        return Reading(why_silent=entry.origin.lower())
    if failure := predictions.failures.get(kind):
        return Reading(failure=failure)
    if answer := answer_of(workspace, kind):
        differs = kind in predictions.dissenters()
        return Reading(predictions.said(kind), answer.support, differs)
    return Reading()
