import pytest

from digitpad.data.classes import Classes
from digitpad.data.collection import Collection
from digitpad.errors import InputError
from digitpad.files import as_file_name
from digitpad.state.datasets import Datasets
from digitpad.state.undo import UndoHistory

NAMES = [
    "می\u200cخواهم",
    "हिन्दी",
    "ශ්\u200dරී",
    "e\u0301",
    "👩\u200d🏫",
    "2\u00a0€",
    "山田\u3000花子",
    "🩷",
]


@pytest.mark.parametrize("name", NAMES)
def test_a_name_in_any_script_is_kept_as_it_is(name):
    assert Classes((name,))[0] == name
    assert Datasets(UndoHistory()).put(Collection.empty(name), "adding").name == name
    assert as_file_name(name) == name


@pytest.mark.parametrize("character", "\0\t\n\r\x1b\x7f\x85\u2028\u2029\u202e\ud800", ids=ord)
def test_control_characters_and_line_breaks_are_refused(character):
    with pytest.raises(InputError, match=f"line break.* has U\\+{ord(character):04X}") as refusal:
        Classes((f"a{character}b",))
    assert str(refusal.value).isprintable()
    assert as_file_name(f"a{character}b") == "a-b"


def test_a_name_must_have_something_to_see():
    with pytest.raises(InputError, match="1 to 24 characters"):
        Classes(("\u200c",))


@pytest.mark.parametrize(
    ("name", "file_name"),
    [("a/b:c", "a-b-c"), ("..", "unnamed"), ("CON", "_CON"), ("nul.x", "_nul.x"), ("cone", "cone")],
)
def test_file_names_suit_every_system(name, file_name):
    assert as_file_name(name) == file_name
