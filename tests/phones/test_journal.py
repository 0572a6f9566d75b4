import pytest

from digitpad.data.classes import DIGITS
from digitpad.errors import InputError
from digitpad.phones.journal import Entry, Journal, read_journal
from tests.helpers import read_set

STROKES = '{"strokes":[[[1.0,1.0],[9.0,20.0]]]}'
TYPED = b'{"label": 3, "strokes": [[[0, 0], [5, 9]]]}'
SHAPES = DIGITS.called(["star", "fish"])


@pytest.fixture
def path(tmp_path):
    return tmp_path / "room.jsonl"


def append(path, label, classes=DIGITS, invitation="first"):
    journal = Journal(path, classes, invitation)
    journal.append([(Entry(label, "Phone 1", "Zoë", "a", "b", invitation), STROKES)], classes)
    journal.close()


def labels(path, start=0):
    return [(each.index, each.label) for each in read_journal(path, start)]


def test_no_file_has_no_drawings(path):
    assert read_journal(path, 0) == []


def test_a_line_torn_at_any_byte_is_ignored_and_then_repaired(path, monkeypatch):
    monkeypatch.setattr("os.fsync", lambda _: None)
    append(path, "1")
    line = path.read_bytes()
    for torn in [*(line[:end] for end in range(len(line) - 1)), bytes(50), line[:30] + bytes(9)]:
        path.write_bytes(line + torn)
        assert labels(path, 1) == []
        append(path, "1")
        assert path.read_bytes() == line + line


def test_a_typed_file_with_no_last_line_end_is_continued(path):
    path.write_bytes(b"\xef\xbb\xbf" + TYPED + b"\r\n\r\n" + TYPED)
    append(path, "4")
    assert labels(path, 1) == [(1, "3"), (2, "4")]
    assert read_set(path).labels.tolist() == [3, 3, 4]


@pytest.mark.parametrize(
    "content",
    [b"notes", b"\xff\xfe\n", bytes(20), b'{"label": 1}\n', TYPED[:-4], b"[1]\n" + TYPED + b"\n"],
)
def test_another_kind_of_file_is_refused_untouched(path, content):
    path.write_bytes(content)
    with pytest.raises(InputError, match="is not a drawings file"):
        Journal(path, DIGITS, "first")
    assert path.read_bytes() == content


@pytest.mark.parametrize("before, now", [(DIGITS, SHAPES), (SHAPES, DIGITS)])
def test_a_file_of_other_classes_is_refused_untouched(path, before, now):
    append(path, before[0], before)
    content = path.read_bytes() + b'{"digit'
    path.write_bytes(content)
    with pytest.raises(InputError, match="has other classes"):
        Journal(path, now, "second")
    assert path.read_bytes() == content


def test_a_file_in_use_is_refused_but_can_be_read(path):
    append(path, "1")
    journal = Journal(path, DIGITS, "first")
    with pytest.raises(InputError, match="in use"):
        Journal(path, DIGITS, "second")
    assert labels(path) == [(0, "1")]
    journal.close()
    assert list(path.parent.iterdir()) == [path]
