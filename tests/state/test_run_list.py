from hypothesis import given
from hypothesis import strategies as st

from digitpad.models.arrays import size_in_bytes
from digitpad.state import run_list
from digitpad.state.active_models import ActiveModels
from digitpad.state.entry import Entry
from digitpad.state.run_list import RunList

RUNS = [ActiveModels()[kind].run for kind in ("softmax", "mlp")]


@given(st.lists(st.tuples(st.sampled_from("nnnsdum"), st.integers(0, 99)), max_size=80))
def test_shown_runs_look_different_and_milestones_stay_in_their_memory(actions):
    book = RunList(lambda listed: False)
    for action, number in [("n", 0), *actions]:
        listed = book.runs[number % len(book.runs)] if book.runs else None
        if action == "n":
            book.put(Entry(RUNS[number % 2], "file"))
        elif action == "u" and book.deleted:
            book.restore()
        elif listed and action == "s":
            book.show(listed, not listed.shown)
        elif listed and action == "d":
            book.remove(listed, can_undo=True)
        elif listed and action == "m":
            for _ in range(12):
                book.add_milestone(listed, RUNS[1])
        looks = [listed.look or listed.entry.kind for listed in book.runs if listed.shown]
        assert len(looks) == len(set(looks)) <= run_list.MOST_SHOWN
        kept = [run for listed in book.runs + book.deleted for run in listed.milestones]
        assert sum(size_in_bytes(run.model.arrays) for run in kept) <= run_list.MILESTONE_BYTES


def test_a_full_list_says_which_run_leaves_and_keeps_the_one_in_use():
    book, told = RunList(lambda listed: listed.number == 0), []
    book.told.connect(told.append)
    for _ in range(run_list.MOST_RUNS + 1):
        book.put(Entry(RUNS[0], "Trained here", job=len(book.runs)))
    assert [listed.name for listed in book.runs[:2]] == ["Softmax 1", "Softmax 3"]
    assert (len(told), "Softmax 2 " in told[0]) == (1, True)
