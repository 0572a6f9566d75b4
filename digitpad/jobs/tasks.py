"""The jobs that the worker runs."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from digitpad.data import sources, styles
from digitpad.data.examples import Integers
from digitpad.ink.picture import Reading
from digitpad.models.base import AnyModel
from digitpad.models.registry import KINDS
from digitpad.models.run import Run
from digitpad.models.settings import Settings
from digitpad.training import learners, loop


def warm_up() -> Iterator[None]:
    """Pay for MNIST and torch before the first click."""
    sources.for_training(sources.MNIST, seed=0)
    yield
    learners.warm_up()


def train(kind: str, settings: Settings, source: str) -> Iterator[Run | None]:
    data = sources.for_training(source, settings.seed)
    if settings.styles:  # writing them takes seconds, in which other jobs should get their turns
        for _ in styles.pages(settings.part_sizes(len(data.train))[0], settings.seed):
            yield None
    yield from loop.train(KINDS[kind], settings, data)


def answer_test_part(model: AnyModel, source: str) -> Iterator[Integers]:
    """Yield the answers so far now and then, and last of all every one."""
    answers: list[Integers] = []
    due = time.perf_counter() + loop.SNAPSHOT_SECONDS
    for scores in model.scores_in_chunks(sources.for_evaluating(source).images):
        if answers and time.perf_counter() >= due:
            yield np.concatenate(answers)
            due = time.perf_counter() + loop.SNAPSHOT_SECONDS
        answers.append(scores.argmax(axis=1))
    yield np.concatenate(answers)


def read_picture(source: Path | bytes, name: str) -> Iterator[Reading]:
    from digitpad.ink.picture import reading  # the window imports this file, and needs no scipy

    yield reading.read_picture(source, name)
