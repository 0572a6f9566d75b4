from digitpad.runs.recipes import caution, differences, recipe_among
from tests.helpers import trained


def test_other_algorithms_on_the_same_examples_are_like_for_like(small):
    runs = [trained(kind, small, train_size=53) for kind in ("perceptron", "knn")]
    assert (caution(runs), recipe_among(runs[0], runs)) == ("", "raw pixels")


def test_each_difference_is_named_once(small):
    plain = trained("knn", small, train_size=53)
    styled = trained("knn", small, train_size=53, styles=True)
    other = trained("knn", small, train_size=20, deskew=True)
    assert differences([plain, styled]) == ["generated digits"]
    assert caution([plain, other]).endswith("differ in training size and preprocessing.")
    assert recipe_among(other, [plain, other]) == "deskew; 20 examples"
