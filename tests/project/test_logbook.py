from hypothesis import given
from hypothesis import strategies as st

from digitpad.project import logbook
from digitpad.project.entry import Entry
from digitpad.project.logbook import Logbook
from digitpad.project.shelf import Shelf

RUNS = [Shelf()[kind].run for kind in ("softmax", "mlp")]


@given(st.lists(st.tuples(st.sampled_from("nnnsdum"), st.integers(0, 99)), max_size=80))
def test_shown_runs_look_different_and_milestones_stay_in_their_memory(actions):
    book = Logbook(lambda page: False)
    for action, number in [("n", 0), *actions]:
        page = book.pages[number % len(book.pages)] if book.pages else None
        if action == "n":
            book.write(Entry(RUNS[number % 2], "file"))
        elif action == "u" and book.deleted:
            book.restore()
        elif page and action == "s":
            book.show(page, not page.shown)
        elif page and action == "d":
            book.remove(page, can_undo=True)
        elif page and action == "m":
            for _ in range(12):
                book.add_milestone(page, RUNS[1])
        looks = [page.look or page.entry.kind for page in book.pages if page.shown]
        assert len(looks) == len(set(looks)) <= logbook.MOST_SHOWN
        kept = [run for page in book.pages + book.deleted for run in page.milestones]
        assert sum(run.model.nbytes for run in kept) <= logbook.MILESTONE_BYTES


def test_a_full_list_says_which_run_leaves_and_keeps_the_one_in_use():
    book, told = Logbook(lambda page: page.number == 0), []
    book.told.connect(told.append)
    for _ in range(logbook.MOST_RUNS + 1):
        book.write(Entry(RUNS[0], "Trained here", job=len(book.pages)))
    assert [page.name for page in book.pages[:2]] == ["Softmax 1", "Softmax 3"]
    assert (len(told), "Softmax 2 " in told[0]) == (1, True)
