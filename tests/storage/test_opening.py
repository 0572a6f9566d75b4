"""Saved work that is old, newer or damaged."""

import json
import zipfile
from contextlib import suppress

import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.errors import InputError
from digitpad.files import home
from digitpad.models import registry
from digitpad.storage import archive, preferences
from digitpad.storage.packing import packed
from digitpad.storage.project import taken_from
from tests.helpers import SAMPLES
from tests.released.projects import contents_of
from tests.storage.helpers import SAMPLE, close, collect, done, labels_of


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


def test_the_sample_of_version_2_has_a_set_and_a_model_with_three_classes():
    opened = archive.load(SAMPLES / "project-v2.digitpad")
    [run], [shapes] = opened.project.runs, opened.project.sets
    assert (shapes.classes.names, opened.missing) == (("ring", "stick", "swan"), ())
    assert run.entry.run.confusion.counts.shape == (3, 3)
    assert (run.entry.run.model.scores(shapes.images).argmax(axis=1) == shapes.labels).mean() > 0.8
    assert [len(part) for part in run.entry.parts_of(shapes)] == [22, 2, 6]
