"""Fool the models: draw what is asked for so that some models see it and others do not."""

from typing import Literal

import numpy as np

from digitpad.state.play.answers import Answers

ROUNDS = 5
Outcome = Literal["blank", "scribble", "all right", "all wrong", "fooled"]


class Game:
    def __init__(self, class_count: int, rng: np.random.Generator) -> None:
        self.class_count = class_count
        self._targets = np.resize(rng.permutation(class_count), ROUNDS).tolist()
        self.points: list[int] = []  # of each round that is over

    @property
    def is_over(self) -> bool:
        return len(self.points) == ROUNDS

    @property
    def target(self) -> int:
        """The label to draw."""
        return self._targets[min(len(self.points), ROUNDS - 1)]

    def _wrong(self, answers: Answers) -> int:
        return sum(answer.digit != self.target for answer in answers.by_kind.values())

    def outcome(self, answers: Answers) -> Outcome:
        if not answers.by_kind:
            return "blank"
        if answers.is_unfamiliar:
            return "scribble"
        if self._wrong(answers) == len(answers.by_kind):
            return "all wrong"
        return "fooled" if self._wrong(answers) else "all right"

    def points_for(self, answers: Answers) -> int:
        """One for each model that is wrong, as long as another is right."""
        return self._wrong(answers) if self.outcome(answers) == "fooled" else 0

    def end_round(self, answers: Answers) -> None:
        if not self.is_over:
            self.points.append(self.points_for(answers))
