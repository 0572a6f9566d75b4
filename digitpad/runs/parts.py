"""The rows of a set that a run learnt from, set aside, and never saw."""

from contextlib import suppress
from typing import Literal, NamedTuple
from weakref import WeakKeyDictionary

import numpy as np

from digitpad.data import mnist
from digitpad.data.collection import Collection, has_two_parts, train_and_test
from digitpad.data.examples import Dataset, Integers, split_rows
from digitpad.data.training_data import SetRecord
from digitpad.errors import InputError
from digitpad.models.settings import Settings
from digitpad.runs.run import History, Run

Part = Literal["training", "validation", "test"]
PARTS: tuple[Part, ...] = ("training", "validation", "test")
_MOST_KEPT = 8  # for each set


class Parts(NamedTuple):
    training: Integers
    validation: Integers
    test: Integers


_known: WeakKeyDictionary[Collection, dict[object, Parts]] = WeakKeyDictionary()


def has_digest(dataset: Dataset, history: History) -> bool:
    """Whether this is the set that the model's digest was taken from."""
    is_relabelled = history.mixed_in and len(dataset.classes) == len(history.classes)
    if is_relabelled and dataset.relabelled(history.classes).digest == history.digest:
        return True
    return dataset.digest == history.digest


def has_learnt(run: Run, set_record: SetRecord | None, collection: Collection) -> bool:
    if collection.key == mnist.KEY:
        return run.history.data == mnist.NAME and (set_record is None or set_record.is_mixed)
    return set_record is not None and set_record.key == collection.key


def parts_of(run: Run, set_record: SetRecord | None, collection: Collection) -> Parts:
    """What was added since it learnt is for testing. A copy of an image that it saw never is.

    For a model that learnt from other data, a set with a test part has the usual parts, and any
    other set is all for testing.
    """
    settings, learnt = run.model.settings, has_learnt(run, set_record, collection)
    set_record = None if collection.key == mnist.KEY else set_record
    sizes = settings.model_dump(include={"train_size", "validation"}) if learnt else {}
    sizes["refit"] = settings.refit
    known, key = _known.setdefault(collection, {}), (set_record, settings.seed, *sizes.values())
    if (parts := known.get(key)) is None:
        if len(known) == _MOST_KEPT:
            known.clear()
        parts = known[key] = _parts(Settings(seed=settings.seed, **sizes), set_record, collection)
    return parts


def _parts(settings: Settings, set_record: SetRecord | None, collection: Collection) -> Parts:
    everything = np.arange(len(collection))
    if collection.has_test_part:
        parts = _divided(settings, collection.labels, collection.is_test)
    else:
        parts = Parts(everything[:0], everything[:0], everything)
    if set_record is None:
        return parts
    then = _divided(settings, set_record.labels, set_record.is_test, set_record.is_mixed)
    offered = np.delete(np.arange(len(set_record.labels)), then.test)
    test = parts.test[~set_record.found_in(collection, offered)[parts.test]]
    if set_record.key != collection.key:
        return parts._replace(test=test)
    train, validation = (set_record.found_in(collection, rows) for rows in then[:2])
    return Parts(everything[train], everything[validation & ~train], test)


def _divided(
    settings: Settings, labels: Integers, is_test: np.ndarray, is_mixed: bool = False
) -> Parts:
    """As training divides a set."""
    pool, test = train_and_test(labels, is_test, settings.seed)
    sizes = (len(pool), 0) if is_mixed else Settings().part_sizes(len(pool))
    if not is_mixed:
        with suppress(InputError):  # it learnt from a larger set of that name
            sizes = settings.part_sizes(len(pool))
    train, validation = split_rows(labels[pool], *sizes, settings.seed)
    if settings.refit and not (is_mixed or has_two_parts(is_test)):
        return Parts(np.union1d(pool[train], test), pool[validation], test[:0])
    return Parts(pool[train], pool[validation], test)
