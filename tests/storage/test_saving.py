"""Work survives a kill, a second window, a failing disk and its own removal."""

import errno
import json
import os
import shutil
import subprocess
import sys

import numpy as np
import pytest
from filelock import FileLock

from digitpad import files
from digitpad.files import home
from digitpad.state.workspace import Workspace
from digitpad.storage import archive, disk_use, preferences, work_folder
from tests.helpers import SAMPLES
from tests.storage.helpers import SAMPLE, close, collect, done, labels_of


def is_saved(path):
    """On Windows, a lock file cannot be read while it is held."""
    return path.is_file() and path.name not in ("reserve", "lock", "parts.lock")


@pytest.mark.skipif(not hasattr(os, "fork"), reason="it forks")
def test_every_confirmed_drawing_survives_fifty_kills():
    command = [sys.executable, "-m", "tests.storage.saver"]
    lines = subprocess.check_output(command, cwd=SAMPLES.parents[1], timeout=120).splitlines()
    assert len(lines) == 50
    for line in map(json.loads, lines):
        count = len(line["labels"])
        assert 0 < line["confirmed"] <= count <= line["confirmed"] + 1
        assert line["labels"] == [n % 10 for n in range(count)]
        assert line["ends"] == pytest.approx([6 + n / 100 for n in range(count)])


def test_starting_afresh_and_opening_keep_the_old_work(launch):
    workspace = launch()
    collect(workspace, 4)
    done(workspace, "start_afresh")
    close(workspace)
    workspace = launch()
    assert not workspace.datasets.own
    collect(workspace, 5)
    done(workspace, "open", SAMPLE)
    for labels in ([5], [4]):
        done(workspace, "go_back_to", workspace.autosave.earlier()[0])
        assert labels_of(workspace) == labels
    assert len(workspace.autosave.earlier()) == 1  # the sample was unchanged, so it left no copy


def test_two_windows_keep_out_of_each_others_way(launch, tmp_path):
    first, path = launch(), tmp_path / "shared.digitpad"
    collect(first, 1)
    done(first, "save", path)
    second = launch()
    assert "another window" in second.news[0]
    done(second, "go_back_to", second.autosave.earlier()[0])
    assert "another window" in second.errors[-1]
    done(second, "open", path)
    for workspace, label in ((first, 2), (second, 3)):
        collect(workspace, label)
        assert workspace.autosave.is_modified
        done(workspace, "save")
    assert "changed elsewhere" in second.errors[-1]
    assert archive.load(path).project.sets[0].labels.tolist() == [1, 2]
    for workspace in (first, second):
        close(workspace)
    third = launch()
    found = [labels_of(third), third.autosave.earlier()[0].read().project.sets[0].labels.tolist()]
    assert sorted(found) == [[1, 2], [1, 3]]


def test_an_idle_second_window_does_not_hide_the_work(launch):
    first = launch()
    collect(first, 1)
    second = launch()
    second.models.select("knn")
    for workspace in (first, second):
        close(workspace)
    assert labels_of(launch()) == [1]


@pytest.mark.parametrize("fault", [errno.ENOSPC, errno.EROFS])
def test_a_failed_write_is_reported_and_the_old_files_survive(launch, tmp_path, monkeypatch, fault):
    def refuse(_):
        raise OSError(fault, os.strerror(fault))

    workspace, path = launch(), tmp_path / "a.digitpad"
    collect(workspace, 1)
    done(workspace, "save", path)
    before = {each: each.read_bytes() for each in tmp_path.rglob("*") if is_saved(each)}
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", refuse)
        collect(workspace, 2)
        for action in ("save", "start_afresh"):
            done(workspace, action)
        assert workspace.autosave.unsaved_work()
    assert [os.strerror(fault).lower() in error for error in workspace.errors] == [True] * 3
    assert not any("Saved as 2" in news for news in workspace.news)
    assert {each: each.read_bytes() for each in tmp_path.rglob("*") if is_saved(each)} == before
    close(workspace)
    assert labels_of(launch()) == [1, 2]


@pytest.mark.parametrize("is_being_written", [False, True])
@pytest.mark.parametrize(
    ("action", "said"),
    [
        (lambda workspace: None, ["Saved as 2 in My handwriting, which now has 1 example."]),
        (Workspace.undo, ["Undid"]),
        (lambda workspace: workspace.collect(3), []),
    ],
    ids=["nothing", "news", "error"],
)
def test_a_late_confirmation_does_not_replace_a_newer_message(
    launch, action, said, is_being_written
):
    workspace = launch()
    workspace.pad.press((14, 6), "pen")
    workspace.pad.move((14, 22))
    workspace.collect(2)
    if is_being_written:
        workspace.autosave.poll()
    action(workspace)
    workspace.autosave.flush()
    assert len(workspace.news) == len(said)
    assert all(map(str.startswith, workspace.news, said))


def refusing(code):
    def refuse(*_, **__):
        raise OSError(code, os.strerror(code))

    return refuse


def test_after_a_full_disk_the_next_launch_points_to_the_rescue_file(launch, tmp_path, monkeypatch):
    collect(workspace := launch(), 1)
    close(workspace)
    workspace = launch()
    assert workspace.news[0].startswith("Everything is as you left it")
    write = files.write_atomically

    def on_a_full_disk(path, content, named=None):
        has_room = not (home() / "reserve").exists()
        with files.naming_failures(path, "written"):
            (write if has_room else refusing(errno.ENOSPC))(path, content)

    with monkeypatch.context() as patch:
        for module in (work_folder, preferences):
            patch.setattr(module, "write_atomically", on_a_full_disk)
        collect(workspace, 2)
        assert workspace.autosave.unsaved_work()
        done(workspace, "save", tmp_path / "rescue.digitpad")
        assert workspace.autosave.unsaved_work() is None
        close(workspace)
    workspace = launch()
    assert labels_of(workspace) == [1]
    assert "as it was last saved" in workspace.news[0]
    assert "rescue.digitpad is newer" in workspace.news[0]
    assert workspace.autosave.recent.names == [str(tmp_path / "rescue.digitpad")]


@pytest.mark.parametrize("victim", ["", "work", "parts", "parts/*.bin", "work/*/project.json"])
def test_work_that_is_deleted_from_outside_is_written_again(launch, victim):
    collect(workspace := launch(), 1)
    for path in list(home().glob(victim)) if victim else [home()]:
        # Windows does not delete a lock file that is held.
        shutil.rmtree(path, ignore_errors=True) if path.is_dir() else path.unlink()
    workspace.autosave.flush()
    assert "another window" in launch().news[0]
    close(workspace)
    assert (labels_of(launch()), workspace.errors) == ([1], [])


def test_with_a_read_only_home_saved_work_opens(launch, monkeypatch):
    collect(workspace := launch(), 1)
    done(workspace, "start_afresh")
    collect(workspace, 2)
    close(workspace)
    monkeypatch.setattr(FileLock, "acquire", refusing(errno.EROFS))
    for name in ("unlink", "mkdir", "utime", "fsync"):
        monkeypatch.setattr(os, name, refusing(errno.EROFS))
    workspace = launch()
    assert labels_of(workspace) == [2]
    done(workspace, "go_back_to", workspace.autosave.earlier()[0])
    assert labels_of(workspace) == [1]
    done(workspace, "open", SAMPLE)
    assert (len(workspace.datasets.own), workspace.errors) == (2, [])
    collect(workspace, 3)
    assert "could not be saved" in workspace.errors[0]
    assert workspace.autosave.unsaved_work()


def test_equal_parts_are_stored_once_and_only_the_user_clears_them(launch):
    sizes = []
    for label in range(4):
        done(workspace := launch(), "open", SAMPLE)
        collect(workspace, label)
        sizes.append(disk_use.bytes_used())
        close(workspace)
    assert max(np.diff(sizes)) < 0.25 * sizes[0]
    workspace, other = launch(), launch()
    done(other, "go_back_to", other.autosave.earlier()[-1])
    assert len(workspace.autosave.earlier()) == 3
    done(workspace, "clear_earlier")
    assert len(workspace.autosave.earlier()) == 1  # the other window is using it
    assert disk_use.bytes_used() < sizes[2]
    for each in (workspace, other):
        close(each)
    folders = [folder.read() for folder in work_folder.WorkFolder.all()]
    assert sorted((each.project.sets[0].labels[-1], each.missing) for each in folders) == [
        (0, ()),
        (3, ()),
    ]


def test_a_removed_set_can_be_restored_after_a_restart(launch):
    collect(workspace := launch(), 1)
    key = workspace.datasets.collecting.key
    workspace.datasets.remove(key)
    workspace.autosave.flush()
    workspace.undo()
    workspace.autosave.flush()
    assert not work_folder.WorkFolder.all("removed")
    workspace.datasets.remove(key)
    close(workspace)
    workspace = launch()
    [folder] = work_folder.WorkFolder.all("removed")
    assert (workspace.datasets.own, "My handwriting" in folder.summary()) == ((), True)
    workspace.autosave.removed_sets.restore(folder)
    close(workspace)
    assert (labels_of(launch()), work_folder.WorkFolder.all("removed")) == ([1], [])


@pytest.mark.parametrize("saves_in_between", [False, True])
def test_a_set_that_undo_or_redo_removes_is_kept_once(launch, saves_in_between):
    collect(workspace := launch(), 1)
    workspace.datasets.remove(workspace.datasets.collecting.key)
    workspace.autosave.flush()
    workspace.undo()
    if saves_in_between:
        workspace.autosave.flush()
    workspace.redo()
    workspace.autosave.flush()
    [folder] = work_folder.WorkFolder.all("removed")
    workspace.autosave.removed_sets.restore(folder)
    workspace.autosave.flush()
    workspace.undo()
    close(workspace)
    [folder] = work_folder.WorkFolder.all("removed")
    assert folder.read().project.sets[0].labels.tolist() == [1]
