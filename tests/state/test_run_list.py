from hypothesis import given
from hypothesis import strategies as st

from digitpad.state import run_list
from digitpad.state.active_models import ActiveModels, ready_made
from digitpad.state.entry import Entry
from digitpad.state.run_list import RunList
from digitpad.state.undo import UndoHistory

RUNS = [ready_made(kind).run for kind in ("softmax", "mlp")]


@given(st.lists(st.tuples(st.sampled_from("nnnsdum"), st.integers(0, 99)), max_size=80))
def test_shown_runs_look_different_and_milestones_stay_in_their_memory(actions):
    runs, deleted = RunList(lambda listed: False, UndoHistory()), []
    for action, number in [("n", 0), *actions]:
        listed = runs.runs[number % len(runs.runs)] if runs.runs else None
        if action == "n":
            runs.put(Entry(RUNS[number % 2], "file"))
        elif action == "u" and deleted:
            runs.restore(deleted.pop())
        elif listed and action == "s":
            runs.show(listed, not listed.shown)
        elif listed and action == "d":
            runs.remove(listed)
            deleted.append(listed)
        elif listed and action == "m":
            for _ in range(12):
                runs.add_milestone(listed, RUNS[1])
            runs.put(listed.entry)
            assert sum(each.milestone_bytes for each in runs.runs) <= run_list.MILESTONE_BYTES
        looks = [each.look or each.entry.kind for each in runs.runs if each.shown]
        assert len(looks) == len(set(looks)) <= run_list.MOST_SHOWN


def test_a_full_list_says_which_run_leaves_and_keeps_the_one_in_use():
    runs, told = RunList(lambda listed: listed.number == 0, UndoHistory()), []
    runs.told.connect(told.append)
    for _ in range(run_list.MOST_RUNS + 1):
        runs.put(Entry(RUNS[0], "Trained here", job=len(runs.runs)))
    assert [listed.name for listed in runs.runs[:2]] == ["Softmax 1", "Softmax 3"]
    assert (len(told), "Softmax 2 " in told[0]) == (1, True)


def test_a_run_that_diverges_costs_the_others_nothing():
    models = ActiveModels(UndoHistory())
    runs = models.run_list

    def state():
        return [(each.name, each.shown, len(each.milestones)) for each in runs.runs]

    for job in range(run_list.MOST_RUNS):
        models.keep(Entry(RUNS[0], "Trained here", job=job))
    for _ in range(15):
        runs.add_milestone(runs.runs[-1], RUNS[1])
    before = state()
    live = models.show_live(Entry(RUNS[1], "In training", in_training=True, job=1000))
    for _ in range(10):
        runs.add_milestone(live, RUNS[1])
    models.drop_live("mlp")
    assert state() == before
