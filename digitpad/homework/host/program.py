"""A student's file, once it is running. Each public method answers one sort of request."""

import ast
import random
import sys
import time
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType
from typing import Any

import numpy as np

from digitpad.homework.host import answering, calling
from digitpad.homework.host.faults import Misfit, Place
from digitpad.homework.host.learners import LEARNERS
from digitpad.homework.messages import Message

MODULE = "student"  # not "__main__", so the file's own trials under that guard do not run
TURN_SECONDS = 0.1  # of learning, before the pad gets a turn
NOTHING_TO_RUN = (
    "it defines neither `model` nor the functions of an exercise. Add a line such as "
    "model = SVC(), outside any function and any `if __name__` block."
)


def _seed(seed: int) -> None:
    random.seed(seed)
    np.random.seed(seed)  # scikit-learn draws from this too
    if torch := sys.modules.get("torch"):
        torch.manual_seed(seed)


def _inputs(images: np.ndarray) -> np.ndarray:
    X = images.astype(np.float32)
    X /= 255
    return X


def _line_of_model(tree: ast.Module) -> int | None:
    names = (node for node in ast.walk(tree) if isinstance(node, ast.Name))
    lines = [n.lineno for n in names if n.id == "model" and isinstance(n.ctx, ast.Store)]
    return max(lines, default=None)


class Program:
    def __init__(self, path: Path) -> None:
        self.path = path
        self.model_place: Place | None = None
        self._module = sys.modules[MODULE] = ModuleType(MODULE)
        self._model: Any = None
        self._steps: Iterator[int] = iter(())
        self._class_count, self._seen = 0, np.empty(0, int)

    def load(self, source: np.ndarray, seed: int) -> Message:
        tree = ast.parse(source.tobytes(), str(self.path))
        self._module.__file__ = str(self.path)
        _seed(seed)
        exec(compile(tree, str(self.path), "exec"), vars(self._module))
        names = vars(self._module)
        if line := _line_of_model(tree):
            self.model_place = str(self.path), line
        return {
            "can_fit": hasattr(names.get("model"), "fit"),
            "functions": [name for name, value in names.items() if callable(value)],
        }

    def fit(self, images: np.ndarray, labels: np.ndarray, class_count: int, seed: int) -> Message:
        if not hasattr(self._module, "model"):
            raise Misfit(NOTHING_TO_RUN)
        self._model, self._class_count = self._module.model, class_count
        self._seen = np.unique(labels)
        answering.check_methods(self._model)
        _seed(seed)
        self._model.fit(_inputs(images), labels)
        return {"bars": answering.BARS[answering.bars_method(self._model)]}

    def read(self, images: np.ndarray) -> Message:
        bars, answers = answering.bars_and_answers(
            self._model, _inputs(images), self._class_count, self._seen
        )
        return {"bars": bars, "answers": answers}

    def call(
        self, exercise: str, function: str, arguments: list[Any], parts: int, wrong: list[str]
    ) -> Message:
        names, self.model_place = vars(self._module), None
        with calling.with_right_versions(names, exercise, wrong):
            return {"result": calling.result_of(names, function, arguments, parts)}

    def begin(
        self, exercise: str, images: np.ndarray, labels: np.ndarray, class_count: int, seed: int
    ) -> Message:
        learner = LEARNERS[exercise](self._module, _inputs(images), labels, class_count, seed)
        self._model, self._steps = learner, learner.steps()
        self._class_count, self._seen = class_count, np.arange(class_count)
        return {"bars": learner.bars}

    def learn(self, most: int) -> Message:
        """From about that many examples, or for one turn if that is shorter."""
        seen, steps, end = 0, 0, time.monotonic() + TURN_SECONDS
        while seen < most and time.monotonic() < end:
            seen, steps = seen + next(self._steps), steps + 1
        return {"seen": seen, "steps": steps}
