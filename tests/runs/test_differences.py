from digitpad.runs.differences import differences_text
from tests.helpers import trained


def texts(*runs):
    return [differences_text(run, runs) for run in runs]


def test_only_the_settings_that_differ_are_named(small):
    one, five = (trained("knn", small, train_size=53, k=k) for k in (1, 5))
    assert texts(one) == [""]
    assert texts(one, five) == ["neighbours k 1", "neighbours k 5"]
    other_kind = trained("perceptron", small, train_size=53, deskew=True)
    assert texts(one, other_kind) == ["deskew off", "deskew on"]


def test_of_many_settings_those_that_tell_the_runs_apart_are_named(small):
    many = {"k": 7, "p": 1, "weights": "inverse", "deskew": True, "blur": True, "train_size": 30}
    runs = [
        trained("knn", small, **each) for each in ({"train_size": 53}, many, many | {"seed": 9})
    ]
    named = texts(*runs)
    assert len({*named}) == 3
    assert all(text.endswith("other settings") and len(text) < 90 for text in named)
