import errno
import json
import os
import shutil
import subprocess
import sys
import zipfile
from contextlib import suppress

import numpy as np
import pytest
from filelock import FileLock
from hypothesis import given
from hypothesis import strategies as st

from digitpad import files
from digitpad.errors import InputError
from digitpad.files import home
from digitpad.models import registry
from digitpad.state.workspace import Workspace
from digitpad.storage import archive, disk_use, preferences, work_folder
from digitpad.storage.autosave import Autosave
from digitpad.storage.packing import packed
from digitpad.storage.project import taken_from
from tests.helpers import SAMPLES
from tests.released.projects import contents_of

SAMPLE = SAMPLES / "project-v1.digitpad"


@pytest.fixture
def launch():
    opened = []

    def workspace():
        opened.append(new := Workspace())
        new.news, new.errors = [], []
        new.told.connect(new.news.append)
        new.failed.connect(new.errors.append)
        new.autosave = Autosave(new)
        new.autosave.resume()
        return new

    yield workspace
    for each in opened:
        close(each)


def close(workspace):
    workspace.autosave.close()
    workspace.close()


def collect(workspace, label):
    workspace.pad.press((5, 5), "pen")
    workspace.pad.move((10, 6 + label))
    workspace.collect(label)
    workspace.autosave.flush()


def is_saved(path):
    return path.is_file() and path.name != "reserve"


def labels_of(workspace):
    return workspace.datasets.collecting.labels.tolist()


def done(workspace, action, *arguments):
    getattr(workspace.autosave, action)(*arguments)
    workspace.autosave.flush()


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


def test_the_sample_opens_whole_and_survives_a_relaunch_and_a_save(launch, tmp_path):
    first = launch()
    done(first, "open", SAMPLE)
    close(first)
    second = launch()
    done(second, "save", tmp_path / "copy.digitpad")
    for project in (taken_from(second), archive.load(tmp_path / "copy.digitpad").project):
        [run], [drawn, clothes], [sweep] = project.runs, project.sets, project.sweeps
        assert (run.name, run.in_use, len(run.milestones)) == ("On mine", True, 2)
        assert run.entry.parts_of(drawn).test.size == 2
        assert (drawn.labels.tolist(), drawn.writers[0]) == ([7, 1] * 5, "left hand")
        assert (clothes.classes[9], clothes.is_test.tolist()) == ("Boot", [False, False, True])
        assert ([*sweep.trials], sweep.scores[0].validation) == ([1, 3], 0.5)
        assert (project.adjusted["knn"]["k"], project.drawing.strokes[0].width) == (7, 4)
        assert (project.view.pages["tab"], project.view.lesson_values["k"]) == ("Lessons", "15")
        assert packed(project)[1].keys() == packed(archive.load(SAMPLE).project)[1].keys()
    assert preferences.read().recent == [str(tmp_path / "copy.digitpad"), str(SAMPLE)]
    assert not first.errors + second.errors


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
    assert "Another window" in second.news[0]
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


@pytest.mark.parametrize(
    ("pattern", "change", "cause"),
    [
        ("project.json", lambda text: text.replace(b'"version": 2', b'"version": 3'), "newer"),
        ("project.json", lambda text: text[:99], "damaged"),
    ],
)
def test_damaged_or_newer_work_is_reported_and_left_alone(launch, pattern, change, cause):
    collect(workspace := launch(), 1)
    close(workspace)
    [folder] = (home() / "work").iterdir()
    (victim := min(folder.glob(pattern))).write_bytes(change(victim.read_bytes()))
    before = {each: each.read_bytes() for each in folder.iterdir()}
    collect(workspace := launch(), 2)
    close(workspace)
    assert cause in workspace.errors[0]
    assert {each: each.read_bytes() for each in folder.iterdir()} == before
    assert labels_of(launch()) == [2]


def leaves(value):
    for key in value if isinstance(value, dict) else range(len(value)):
        yield value, key
        if isinstance(value[key], dict | list):
            yield from leaves(value[key])


@given(st.data())
def test_a_changed_project_opens_or_is_refused_with_a_cause(tmp_path_factory, data):
    path = tmp_path_factory.mktemp("changed") / "a.digitpad"
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(path, "w") as new:
        fields = json.loads(old.read("project.json"))
        holder, key = data.draw(st.sampled_from([*leaves(fields)]))
        holder[key] = data.draw(st.sampled_from([None, -1, 1e300, "x", [], {}, *old.namelist()]))
        for name in old.namelist():
            new.writestr(name, json.dumps(fields) if name == "project.json" else old.read(name))
    content = bytearray(SAMPLE.read_bytes())
    content[data.draw(st.integers(0, len(content) - 1))] ^= data.draw(st.integers(1, 255))
    (flipped := path.with_name("b.digitpad")).write_bytes(content)
    with suppress(InputError):
        assert all(len(each.images) == len(each.labels) for each in archive.load(path).project.sets)
    with suppress(InputError):
        opened = archive.load(flipped)
        whole = packed(archive.load(SAMPLE).project)[1].keys()
        assert opened.missing or packed(opened.project)[1].keys() == whole


def test_preferences_open_and_keep_what_they_do_not_know():
    home().mkdir()
    fields = json.loads((SAMPLES / "preferences-v1.json").read_text()) | {"later": 1}
    (home() / "preferences.json").write_text(json.dumps(fields))
    preferences.change(zoom=2)
    assert preferences.read().model_dump() == fields | {"zoom": 2, "theme": "dark"}


def test_work_with_an_unknown_kind_is_kept_and_the_rest_opens(launch, tmp_path, monkeypatch):
    released = SAMPLES.parent / "released" / "files" / "lecture.digitpad"
    workspace = launch()
    with monkeypatch.context() as patch:
        patch.setattr(registry, "KINDS", {k: v for k, v in registry.KINDS.items() if k != "knn"})
        done(workspace, "open", released)
    assert "no 'knn' model" in workspace.news[-1]
    assert (len(workspace.models.run_list.runs), len(workspace.datasets.own)) == (3, 2)
    assert not workspace.sweeper.sweeps
    done(workspace, "save", tmp_path / "again.digitpad")
    assert contents_of(tmp_path / "again.digitpad") == contents_of(released)
    assert archive.load(tmp_path / "again.digitpad").project.adjusted["knn"]["k"] == 3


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
        shutil.rmtree(path) if path.is_dir() else path.unlink()
    workspace.autosave.flush()
    assert "Another window" in launch().news[0]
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
    assert "only in this window" in workspace.errors[0]
    assert workspace.autosave.unsaved_work()


def manifest_of(path):
    with zipfile.ZipFile(path) as file:
        return json.loads(file.read("project.json"))


@pytest.mark.parametrize("harm", ["changed", "missing", "bad checksum"])
@pytest.mark.parametrize(
    ("part", "named", "left"),
    [
        (lambda m: m["runs"][0]["milestones"][0]["file"], "timeline of On mine", ([1], 2)),
        (lambda m: m["runs"][0]["model"]["file"], "the run On mine", ([], 2)),
        (lambda m: m["sets"][1]["images"], "the set ", ([2], 1)),
        (lambda m: m["sets"][0]["strokes"], "the strokes of", ([2], 2)),
    ],
)
def test_all_that_is_whole_opens_and_the_file_is_left_alone(
    launch, tmp_path, harm, part, named, left
):
    path, victim = tmp_path / "a.digitpad", part(manifest_of(SAMPLE))
    with zipfile.ZipFile(SAMPLE) as old, zipfile.ZipFile(path, "w") as new:
        for name in old.namelist():
            if name != victim or harm != "missing":
                new.writestr(name, b"damaged here" if name == victim else old.read(name))
    if harm == "bad checksum":
        path.write_bytes(path.read_bytes().replace(b"damaged here", b"damaged HERE"))
    before = path.read_bytes()
    done(workspace := launch(), "open", path)
    timelines = [len(listed.milestones) for listed in workspace.models.run_list.runs]
    assert (timelines, len(workspace.datasets.own)) == left
    assert named in workspace.errors[0]
    assert workspace.autosave.path is None  # so Save asks for another name
    close(workspace)
    assert path.read_bytes() == before


def test_a_damaged_part_of_the_saved_work_is_named_and_mended_from_the_file(launch):
    done(workspace := launch(), "open", SAMPLE)
    close(workspace)
    victim = home() / "parts" / manifest_of(SAMPLE)["sets"][1]["images"]
    victim.write_bytes(b"damaged")
    workspace = launch()
    assert (len(workspace.datasets.own), "except the set" in workspace.errors[0]) == (1, True)
    done(workspace, "open", SAMPLE)
    close(workspace)
    workspace = launch()
    assert (len(workspace.datasets.own), workspace.errors) == (2, [])


def test_a_work_folder_of_the_first_release_opens_and_gives_up_its_own_parts(launch):
    folder = home() / "work" / "old"
    with zipfile.ZipFile(SAMPLE) as file:
        file.extractall(folder)
    collect(workspace := launch(), 4)
    close(workspace)
    assert not list(folder.glob("*.bin"))
    workspace = launch()
    assert labels_of(workspace) == [7, 1] * 5 + [4]
    assert len(workspace.models.run_list.runs[0].milestones) == 2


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


def test_the_sample_of_version_2_has_a_set_and_a_model_with_three_classes():
    opened = archive.load(SAMPLES / "project-v2.digitpad")
    [run], [shapes] = opened.project.runs, opened.project.sets
    assert (shapes.classes.names, opened.missing) == (("ring", "stick", "swan"), ())
    assert run.entry.run.confusion.counts.shape == (3, 3)
    assert (run.entry.run.model.scores(shapes.images).argmax(axis=1) == shapes.labels).mean() > 0.8
    assert [len(part) for part in run.entry.parts_of(shapes)] == [22, 2, 6]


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
