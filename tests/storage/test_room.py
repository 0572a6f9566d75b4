"""What the class has drawn survives Undo, a crash and a shared project."""

import json
from dataclasses import replace

import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data.collection import Collection
from digitpad.state.datasets import Datasets
from digitpad.state.undo import UndoHistory
from digitpad.storage import archive
from tests.storage.helpers import done


def acknowledge(progress, *labels):
    with progress.path.open("a") as journal:
        for label in labels:
            line = {"label": label, "writer": "Phone 1", "strokes": [[[0, 0], [9, label]]]}
            journal.write(json.dumps(line) + "\n")


def test_drawings_that_were_acknowledged_just_before_a_crash_are_recovered_once(launch, tmp_path):
    first = launch()
    progress = first.room.inbox.begin(None)
    acknowledge(progress, 1, 2)
    first.room.inbox.catch_up()
    first.room.inbox.flush()
    first.autosave.flush()
    acknowledge(progress, 3)
    first.autosave._folder.leave()  # as the system does when a process dies
    first.autosave._folder = None
    for _ in range(2):
        again = launch()
        assert [each.labels.tolist() for each in again.datasets.own] == [[1, 2, 3]]
        assert not again.room.is_open
        done(again, "save", tmp_path / "a.digitpad")
        again.autosave.close()
    assert not progress.path.exists()
    saved = archive.load(tmp_path / "a.digitpad").project
    assert (saved.view.room, saved.sets[0].is_split_by_writer) == (None, True)


@given(
    st.lists(st.sampled_from(["arrive", "delete", "relabel", "rename", "class", "undo", "redo"]))
)
def test_undo_takes_back_the_teachers_edits_and_never_a_drawing(actions):
    datasets = Datasets(history := UndoHistory())
    datasets.append(Collection.empty("Room"))
    key, count = datasets.own[0].key, 0
    for action in actions:
        now = datasets[key]
        if action == "arrive":
            count += 1
            datasets.append(
                now.plus(Collection.of("", np.full(784, count, np.uint8), np.array([1])))
            )
        elif action == "delete" and len(now):
            datasets.delete_examples(now, np.array([len(now) // 2]))
        elif action == "relabel" and len(now):
            datasets.put(now.with_values("labels", np.array([0]), 2), action)
        elif action == "rename":
            datasets.put(replace(now, name="Other"), action)
        elif action == "class":
            datasets.put(now.with_class(f"c{len(now.classes)}"), action)
        elif action in ("undo", "redo"):
            getattr(history, action)()
    while history.undo():
        pass
    assert datasets[key].images[:, 0].tolist() == [*range(1, count + 1)]
    assert (datasets[key].labels.tolist(), datasets[key].name) == ([1] * count, "Room")
