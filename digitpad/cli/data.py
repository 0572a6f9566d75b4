"""What the commands make of DATA."""

from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad.cli.common import progress_bar
from digitpad.data import mnist, sources
from digitpad.data.classes import DIGITS, FASHION, Classes
from digitpad.data.collection import Collection
from digitpad.data.examples import Dataset, Examples
from digitpad.data.sources import Options
from digitpad.errors import InputError
from digitpad.progress import finished


def read(source: str, options: Options) -> Collection:
    if sources.is_mnist(source):
        return mnist.collection().transposed() if options.transpose else mnist.collection()
    with progress_bar() as bar:
        task = bar.add_task(f"Reading {source}", total=1)
        work = sources.read([Path(source)], options)
        return finished(work, lambda share: bar.update(task, completed=share))


def for_training(source: str, options: Options, seed: int) -> Dataset:
    collection = read(source, options)
    if collection.is_test.all():
        raise InputError(
            f"{source} has no training files in it, named like train-images-idx3-ubyte "
            "and train-labels-idx1-ubyte, and no pictures in subfolders 0 to 9."
        )
    return collection.for_training(seed)


def for_evaluating(source: str, options: Options) -> tuple[Examples, Classes]:
    """The test part of a set that has one, else all of it."""
    if sources.is_mnist(source) and not options.transpose:
        return mnist.test_part(), DIGITS
    collection = read(source, replace(options, test_only=True))
    return collection.test_part(), collection.classes


def order_for(examples: Examples, own: Classes, source: str, classes: Classes) -> list[int]:
    """Which of `classes` each of the examples' labels is. One with another name is refused."""
    # Fashion-MNIST's names are ours, and not in its files, so there the numbers count.
    if own.names != FASHION.names and own.are_named:
        for label in np.unique(examples.labels).tolist():
            if own[label] not in classes.names:
                raise InputError(f"{source} has a class '{own[label]}', which the model lacks.")
    return [*classes.order_for(own)]
