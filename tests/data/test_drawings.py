import json

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from digitpad.data.readers import drawings
from digitpad.errors import InputError
from digitpad.progress import finished
from tests.helpers import SAMPLES

CLEAN = (SAMPLES / "drawings.jsonl").read_text()
DASH = [[[0, 0], [5, 0]]]


def read(folder, text):
    path = folder / "mine.jsonl"
    path.write_bytes(text.encode())
    return finished(drawings.read(path))


@pytest.mark.parametrize(
    "change",
    [
        lambda text: "\ufeff" + text,
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\n" + text.replace("\n", "\n \n"),
        lambda text: text.replace('"label"', '"Label"').replace("strokes", "STROKES"),
        lambda text: text.replace('"label": 7', '"label": "7"').replace(": 4,", ": 4.0,"),
        lambda text: text.replace("]]]", "]], []]"),
    ],
)
def test_a_file_as_people_save_it_reads_like_a_clean_one(tmp_path, change):
    examples = read(tmp_path, change(CLEAN))
    assert examples.labels.tolist() == [7, 1, 4, 0]
    assert np.array_equal(examples.images, read(tmp_path, CLEAN).images)


def test_pixels_are_taken_as_they_are(tmp_path, small):
    image = np.roll(small.test.images[0], 3)
    examples = read(tmp_path, json.dumps({"label": 7, "pixels": image.tolist()}))
    assert np.array_equal(examples.images[0], image)


@pytest.mark.parametrize(
    "record, cause",
    [
        ([1, 2], "one whole JSON object"),
        ({"label": 1.5, "strokes": DASH}, "not a whole number or text"),
        ({"label": True, "strokes": DASH}, "not a whole number or text"),
        ({"strokes": DASH}, 'no "label"'),
        ({"label": 1}, "neither"),
        ({"label": 1, "strokes": []}, "no ink"),
        ({"label": 1, "strokes": DASH[0]}, "list of strokes"),
        ({"label": 1, "strokes": [[[0, float("nan")]]]}, "must be a number"),
        ({"label": 1, "strokes": [[[0, 0]] * 100_001]}, "limit of 100,000 points"),
        ({"label": 1, "pixels": [9] * 783}, "784 numbers"),
        ({"label": 1, "pixels": [256] * 784}, "0 to 255"),
        ({"label": 1, "pixels": [0.5] * 784}, "multiply them by 255"),
        ({"note": "x" * 1_000_000}, "limit of 1,000,000 characters"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_bad_line_is_named_with_the_cause(tmp_path, record, cause):
    with pytest.raises(InputError, match=f"mine.jsonl, line 5: .*{cause}"):
        read(tmp_path, CLEAN + json.dumps(record))


anything = st.recursive(
    st.none() | st.booleans() | st.floats() | st.integers() | st.text(max_size=3),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.text(max_size=2), inner),
    max_leaves=8,
)


@given(st.dictionaries(st.sampled_from(["label", "strokes", "pixels"]), anything))
def test_any_json_gives_a_digit_or_a_clear_error(tmp_path_factory, fields):
    try:
        examples = read(
            tmp_path_factory.getbasetemp(), json.dumps({"label": 1, "strokes": DASH} | fields)
        )
    except InputError as error:
        assert "mine.jsonl, line 1: " in str(error)
    else:
        assert examples.images.shape == (1, 784)


def test_a_writer_has_no_control_characters(tmp_path):
    line = json.dumps({"label": 1, "strokes": DASH, "writer": "left\nhand\0"})
    assert read(tmp_path, line).writers.tolist() == ["left hand"]
