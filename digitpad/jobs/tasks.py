"""The jobs that the worker runs."""

import time
from collections.abc import Generator, Iterator
from pathlib import Path

import numpy as np

from digitpad.data import mnist, sources, styles
from digitpad.data.examples import Dataset, Integers, balanced_sample
from digitpad.explain.census import Census, take_census
from digitpad.ink.picture import Reading
from digitpad.jobs.messages import Piece
from digitpad.metrics.confusion import Confusion
from digitpad.models.base import AnyModel
from digitpad.models.parts import Part, examples_of, parts_of
from digitpad.models.registry import KINDS
from digitpad.models.run import Run
from digitpad.models.settings import Settings
from digitpad.training import curve, learners, loop, sweeps


def warm_up() -> Iterator[None]:
    """Pay for MNIST and torch before the first click."""
    sources.for_training(sources.MNIST, seed=0)
    yield
    learners.warm_up()


def _styles_written(settings: Settings, data: Dataset) -> Iterator[None]:
    """Writing them takes seconds, in which other jobs should get their turns."""
    if settings.styles:
        for _ in styles.pages(settings.part_sizes(len(data.train))[0], settings.seed):
            yield None


def train(
    kind: str, settings: Settings, source: str, earlier: Run | None = None
) -> Generator[Run | Piece | None, float | None, None]:
    """Its pieces are the run's milestones. It can be told a new learning rate."""
    data, rate = sources.for_training(source, settings.seed), None
    for _ in _styles_written(settings, data):
        rate = (yield None) or rate
    training = loop.Training(KINDS[kind], settings, data, earlier, keep_milestones=True)
    if rate:
        training.set_rate(rate)
    for run in training.runs():
        news: list[Run | Piece] = [*map(Piece, training.take_milestones()), run]
        for each in news:
            if rate := (yield each):
                training.set_rate(rate)


def sweep(kind: str, trials: list[Settings], source: str) -> Iterator[Piece | None]:
    data = sources.for_training(source, trials[0].seed)
    yield from _styles_written(trials[-1], data)
    for score in sweeps.sweep(KINDS[kind], trials, data):
        yield Piece(score) if score else None


def study(model: AnyModel, part: Part, rows: Integers) -> Iterator[Piece]:
    """The findings for those rows, a few at a time."""
    images, findings = examples_of(part).images, []
    due = time.perf_counter() + loop.SNAPSHOT_SECONDS
    for start in range(0, len(rows), model.chunk_size):
        findings.append(model.findings(images[rows[start : start + model.chunk_size]]))
        if time.perf_counter() >= due or start + model.chunk_size >= len(rows):
            yield Piece(np.concatenate(findings))
            findings, due = [], time.perf_counter() + loop.SNAPSHOT_SECONDS


def count_units(run: Run) -> Iterator[Census | None]:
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
