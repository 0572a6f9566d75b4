import tracemalloc
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data.collection import COLUMNS, Collection
from digitpad.ink.drawing import Drawing
from digitpad.state import undo
from digitpad.state.datasets import Datasets
from digitpad.state.pad import Pad
from digitpad.state.undo import UndoHistory


def made_up(count, seed=0):
    rng = np.random.default_rng(seed)
    images = rng.integers(256, size=(count, 784), dtype=np.uint8)
    return Collection.of("set", images, rng.integers(10, size=count), takes_drawings=True)


def contents(datasets, pad):
    sets = [
        (each.key, each.name, each.arguments, *(getattr(each, name).tolist() for name in COLUMNS))
        for each in datasets.own
    ]
    return sets, len(pad.drawing.strokes)


@given(st.lists(st.tuples(st.sampled_from("nccddltxrsg"), st.integers(0, 999)), max_size=14))
def test_every_edit_is_undone_and_redone_exactly(edits):
    history = UndoHistory()
    datasets, pad = Datasets(history), Pad(history)
    states = [contents(datasets, pad)]
    for edit, number in edits:
        chosen = datasets.own[number % len(datasets.own)] if datasets.own else None
        rows = np.flatnonzero(np.random.default_rng(number).random(len(chosen or ())) < 0.5)
        image = made_up(1, number).images[0]
        if edit == "s":
            pad.press((number % 28, 3), "pen")
            pad.release()
        elif edit == "g":
            with history.together():
                datasets.collect(Drawing.of_digit(image), image, number % 10)
                pad.clear()
        elif edit == "c":
            datasets.collect(Drawing.of_digit(image), image, number % 10)
        elif edit == "n" or not len(rows):
            datasets.put(replace(made_up(6, number), arguments=("a.csv",)), "importing")
        elif edit == "d":
            datasets.delete_examples(chosen, rows)
        elif edit == "l":
            datasets.put(chosen.with_values("labels", rows, 3), "relabelling")
        elif edit == "t":
            datasets.put(chosen.transposed(), "transposing")
        elif edit == "r":
            datasets.put(replace(chosen, name=str(number)), "renaming")
        else:
            datasets.remove(chosen.key)
        states.append(contents(datasets, pad))
    for _ in range(2):
        for state in reversed(states[:-1]):
            history.undo()
            assert contents(datasets, pad) == state
        assert history.to_undo() is None
        for state in states[1:]:
            history.redo()
            assert contents(datasets, pad) == state


def test_collecting_into_a_large_set_keeps_no_copies_of_it():
    datasets = Datasets(history := UndoHistory())
    datasets.put(large := made_up(2500), "importing")
    tracemalloc.start()
    for image in large.images[:120]:
        target = datasets.collect(Drawing.of_digit(image), image, 1)
        datasets.put(replace(target, name="other"), "renaming") if image[0] < 30 else None
    held = tracemalloc.get_traced_memory()[0]
    tracemalloc.stop()
    assert held < 3 * large.images.nbytes
    while len(datasets.own[0]) > 2500:
        history.undo()
    assert np.array_equal(datasets.own[0].images, large.images)


def test_a_long_scribble_leaves_a_deletion_in_reach():
    history = UndoHistory()
    datasets, pad = Datasets(history), Pad(history)
    datasets.remove(datasets.put(made_up(3), "importing").key)
    for _ in range(undo.LIMITS["pad"].changes + 5):
        pad.press((3, 3), "cells")
    while not datasets.own:
        assert history.undo()
    assert len(datasets.own[0]) == 3
