"""A run from start to end. With `refit`, it takes two trainings."""

from collections.abc import Iterator
from dataclasses import replace

from digitpad.data.examples import Dataset
from digitpad.models.base import AnyModel
from digitpad.models.settings import Settings
from digitpad.models.small_sets import SMALL
from digitpad.runs.run import HeldBack, Run
from digitpad.training import curve
from digitpad.training.loop import Training

# A small set has hundreds of short epochs, and measuring each would take longer than learning.
MANY_EPOCHS, FEW_POINTS = 10, 20


class Fitting:
    """With `refit`, a first model learns without the held-back examples, and is tested on them.

    The model that is kept then starts afresh, and learns from those too.
    """

    def __init__(
        self,
        kind: type[AnyModel],
        settings: Settings,
        data: Dataset,
        earlier: Run | None = None,
        keep_milestones: bool = False,
    ) -> None:
        self._data, self._keep_milestones = data, keep_milestones
        is_short = len(data.train) < SMALL and settings.train_size == "all"
        is_short = is_short and settings.passes() > MANY_EPOCHS
        self._points = FEW_POINTS if is_short else curve.MOST_POINTS
        self._tests_first = settings.refit and data.is_held_back and earlier is None
        if self._tests_first:
            settings, keep_milestones = settings.changed(refit=False), False
        self.training = Training(kind, settings, data, earlier, keep_milestones, self._points)

    def runs(self) -> Iterator[Run]:
        """As `Training.runs`. `training` is the one under way."""
        if not self._tests_first:
            yield from self.training.runs()
            return
        for first in self.training.runs():
            if first.history.outcome == "unfinished":
                in_all = first.history.seconds + first.seconds_left
                yield replace(first, stage=(1, 2), seconds_left=first.seconds_left + in_all)
        test = self._data.test
        right = (first.model.scores(test.images).argmax(axis=1) == test.labels).sum()
        held_back = HeldBack(count=len(test), right=int(right))
        kind, settings = self.training.kind, self.training.settings.changed(refit=True)
        self.training = Training(
            kind, settings, self._data, None, self._keep_milestones, self._points
        )
        for run in self.training.runs():
            seconds = first.history.seconds + run.history.seconds
            history = run.history.model_copy(update={"held_back": held_back, "seconds": seconds})
            yield replace(run, history=history, stage=(2, 2))
