"""The jobs that the worker runs."""

import time
from collections.abc import Iterator
from pathlib import Path

import numpy as np

from digitpad.data import mnist, sources, styles
from digitpad.data.examples import balanced_sample
from digitpad.explain.census import Census, HasUnits, take_census
from digitpad.explain.parts import parts_of
from digitpad.ink.picture import Reading
from digitpad.metrics.confusion import Confusion
from digitpad.models.base import AnyModel
from digitpad.models.registry import KINDS
from digitpad.models.run import Run
from digitpad.models.settings import Settings
from digitpad.training import curve, learners, loop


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


def study_test_part(model: AnyModel, source: str, first: int) -> Iterator[np.ndarray]:
    """Yield the findings from digit `first` on: so far now and then, and last of all every one."""
    images, findings = sources.for_evaluating(source).images[first:], []
    due = time.perf_counter() + loop.SNAPSHOT_SECONDS
    for start in range(0, len(images), model.chunk_size):
        findings.append(model.findings(images[start : start + model.chunk_size]))
        if time.perf_counter() >= due or start + model.chunk_size >= len(images):
            yield np.concatenate(findings)
            due = time.perf_counter() + loop.SNAPSHOT_SECONDS


def count_units(run: Run) -> Iterator[Census | None]:
    assert isinstance(run.model, HasUnits)
    yield from take_census(run.model, mnist.train_part().images, parts_of(run).train)


def validate(run: Run) -> Iterator[Confusion | None]:
    """Last of all, the matrix on as many validation digits as a training curve has, if any."""
    validation, answers = mnist.train_part()[parts_of(run).validation], []
    sample = balanced_sample(validation, curve.sample_sizes(run.model)[1], seed=0)
    for scores in run.model.scores_in_chunks(sample.images):
        answers.append(scores.argmax(axis=1))
        yield None
    if answers:
        yield Confusion.of(sample.labels, np.concatenate(answers))


def read_picture(source: Path | bytes, name: str) -> Iterator[Reading]:
    from digitpad.ink.picture import reading  # the window imports this file, and needs no scipy

    yield reading.read_picture(source, name)
