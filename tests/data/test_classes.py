"""Sets with any classes, in every format."""

import json

import numpy as np
import pytest
from PIL import Image, ImageDraw

from digitpad.data import mnist
from digitpad.data.classes import DIGITS, Classes, names_now
from digitpad.data.examples import Examples
from digitpad.data.joining import extended
from digitpad.data.readers.class_files import exported_classes
from digitpad.errors import InputError
from digitpad.ink.normalise import are_normalised, centre_of_mass
from tests.helpers import SAMPLES, read_set, write_idx
from tests.shapes import SHAPES, shapes_set

WORDS = ["猫", "house", "Ж", "a", "A", "٣", "ice cream", "10", "9"]
IN_ORDER = ("9", "10", "A", "a", "house", "ice cream", "Ж", "٣", "猫")


def written(form, folder, labels, images=None):
    images = mnist.test_part().images[: len(labels)] if images is None else images
    path, rows = folder / f"set.{form}", zip(labels, images.tolist(), strict=True)
    if form == "npz":
        np.savez(path, x=images, y=np.array(labels))
    elif form == "jsonl":
        lines = [json.dumps({"label": label, "pixels": row}) for label, row in rows]
        path.write_text("\n".join(lines), "utf-8")
    else:
        cells = [[label, *row] if form == "csv" else [*row, label] for label, row in rows]
        path.write_text("\n".join(";".join(map(str, row)) for row in cells), "utf-8")
    return path


def names_of(collection):
    return [collection.classes[label] for label in collection.labels]


@pytest.mark.parametrize("form", ["csv", "txt", "npz", "jsonl"])
@pytest.mark.parametrize(
    ("labels", "classes"),
    [
        (WORDS * 2, IN_ORDER),
        ([*range(47, 0, -1)], tuple(map(str, range(1, 48)))),
        ([1, -1, 1], ("-1", "1")),
        (["7", "3", "7"], DIGITS.names),
    ],
)
def test_the_classes_are_those_present_or_else_the_digits(tmp_path, form, labels, classes):
    found = read_set(written(form, tmp_path, labels))
    assert (found.classes.names, names_of(found)) == (classes, [*map(str, labels)])
    assert (found.classes.are_digits, found.classes.are_drawn) == (classes == DIGITS.names, True)


@pytest.mark.parametrize("form", ["csv", "npz", "jsonl"])
@pytest.mark.parametrize(
    ("labels", "cause"),
    [
        ([*range(201, 0, -1)], "more than 200 classes"),
        (["a", "x" * 25], "1 to 24 characters"),
        (["a", " "], "the label is empty"),
    ],
)
def test_labels_past_a_limit_are_refused(tmp_path, form, labels, cause):
    with pytest.raises(InputError, match=cause):
        read_set(written(form, tmp_path, labels))


def test_emnists_letters_get_their_names_and_can_be_centred(tmp_path):
    large = np.zeros((52, 28, 28), np.uint8)
    large[:, 1:27, 3:6] = 255
    images, labels = large.reshape(-1, 784), np.arange(52) % 26 + 1
    name = "emnist-letters-{part}-{content}-idx{n}-ubyte"
    write_idx(tmp_path, "train", Examples(images, labels), name)
    write_idx(tmp_path, "test", Examples(images[:5], labels[:5]), name)  # these look like digits
    plain = read_set(tmp_path)
    assert names_of(plain) == [*map(str, [*labels, *labels[:5]])]
    assert (len(plain.classes), plain.classes.are_drawn) == (26, False)
    assert np.array_equal(plain.images[:52], images)
    mapping = "".join(f"{n} {64 + n} {96 + n}\r\n" for n in range(1, 27))
    (tmp_path / "emnist-letters-mapping.txt").write_text(mapping)
    drawn = read_set(tmp_path, are_drawn=True)
    assert "".join(names_of(drawn)[:52]) == "ABCDEFGHIJKLMNOPQRSTUVWXYZ" * 2
    assert (are_normalised(drawn.images), drawn.arguments[1:]) == (True, ("--drawn",))


def test_a_folder_of_drawings_is_centred_and_one_of_photos_is_not(tmp_path):
    rng = np.random.default_rng(0)
    for label in range(12):
        sketch = Image.new("L", (300, 240), 255)
        for line in SHAPES["arrow"]:
            ImageDraw.Draw(sketch).line([(20 + 9 * x, 20 + 9 * y) for x, y in line], 0, 3)
        ImageDraw.Draw(sketch).line([(170, 20), (170, 110)], 0, 3)  # a loose part
        photo = Image.fromarray(rng.integers(0, 256, (9, 9, 3), np.uint8)).resize((90, 90))
        for sort, picture in (("sketches", sketch), ("photos", photo)):
            (folder := tmp_path / sort / f"thing {label}").mkdir(parents=True)
            picture.save(folder / "a.png")
    sketches, photos = read_set(tmp_path / "sketches"), read_set(tmp_path / "photos")
    assert (len(sketches.classes), sketches.classes.noun, photos.classes.noun) == (
        12,
        "drawing",
        "image",
    )
    image = sketches.images[0].reshape(28, 28)
    assert centre_of_mass(image) == pytest.approx([14.5, 14.5], abs=0.6)
    assert np.count_nonzero(np.diff(image.max(axis=0) > 100)) == 4  # both parts are there
    assert not read_set(tmp_path / "sketches", are_drawn=False).classes.are_drawn


def test_files_with_other_classes_are_joined_by_name(tmp_path):
    for name, labels in (("a", ["cat", "cat"]), ("b", [3, 1]), ("c", ["ant", "cat"])):
        written("jsonl", tmp_path, labels).rename(tmp_path / f"{name}.jsonl")
    whole = read_set(tmp_path)
    assert whole.classes.names == ("1", "3", "ant", "cat")
    assert names_of(whole) == ["cat", "cat", "3", "1", "ant", "cat"]
    longer = extended(shapes_set(("star", "fish"), each=1), shapes_set(("fish", "moon"), each=1))
    assert (longer.classes.names, longer.labels.tolist()) == (
        ("star", "fish", "moon"),
        [0, 1, 1, 2],
    )
    with pytest.raises(InputError, match="only the class 'cat'"):
        read_set(tmp_path / "a.jsonl").check_trainable()


def test_editing_classes_keeps_each_example_and_each_model_with_its_own():
    first = shapes_set(("fish", "house", "star"), each=2)
    merged, removed = first.without_class(0, successor=2), first.without_class(1)
    assert names_of(merged) == ["star", "house", "star"] * 2
    assert names_of(removed) == ["fish", "star"] * 2
    assert np.array_equal(removed.images, first.images[first.labels != 1])
    now = removed.with_class("tree")
    renamed = Classes(("fish", "sun", "tree"), are_digits=False)
    assert names_now(first.classes, (), renamed, now.class_ids).names == ("fish", "house", "sun")
    assert first.classes.order_for(now.classes) == (0, 2, -1)
    with pytest.raises(InputError, match="makes 1 class, but a set must have 2 to 200"):
        removed.without_class(0)


def test_the_sample_of_version_2():
    found = read_set(SAMPLES / "drawings-v2.jsonl")
    assert found.classes == Classes(("star", "σπίτι", "unused"), are_digits=False)
    assert found.labels.tolist() == [0, 1]


def test_the_sample_list_of_classes():
    assert exported_classes(SAMPLES) == Classes(("cat", "house"), are_digits=False)
