import numpy as np
import pytest
from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest

from digitpad.data import mnist
from digitpad.gui import theme
from digitpad.gui.explain.tab import VIEWS
from digitpad.models.registry import KINDS
from digitpad.runs.run import Run
from digitpad.state.entry import Entry
from tests.gui.driver import (
    CTRL,
    click,
    click_spot,
    count_colour,
    draw,
    pixels_of,
    press,
    spot_of,
    texts_of,
)
from tests.helpers import SEVEN, trained, worked_example


@pytest.fixture
def why(window, until, verdict):
    """The view of the selected model, once it has caught up with the pad."""
    press(window, "2", CTRL)

    def view():
        verdict()
        until(lambda: window.workspace.explainer.inside.is_current)
        return window.explain.view

    return view


def value(text):
    return float(text.replace("−", "-").rstrip("%"))


def test_the_worked_example_comes_out_to_the_digit(window, why):
    entry, image = worked_example(window.workspace.models, "softmax")
    window.workspace.use(entry)
    window.workspace.pad.show_digit(image, "")
    texts = texts_of(why())
    scores = "−1.24 −4.30 −0.68 3.62 −5.61 −1.94 −5.56 −6.86 −0.08 −3.69"
    assert " ".join(texts["score", digit] for digit in range(10)) == scores
    per_cent = "0.74% 0.03% 1.29% 95.1% 0.01% 0.37% 0.01% 0.00% 2.35% 0.06%"
    assert " ".join(texts["share", digit] for digit in range(10)) == per_cent
    assert (texts["question"], texts["pair", 3]) == ("Why 3 and not 8?", "+3.70")


def test_evidence_follows_the_pen_compares_any_two_and_shows_a_pixels_term(window, why):
    click(window.explain.picker.buttons["softmax"])
    draw(window, SEVEN[:3], release=False)
    half = pixels_of(why())
    draw(window, SEVEN[2:])
    view, model = why(), window.workspace.models["softmax"].run.model
    assert not np.array_equal(pixels_of(view), half)
    assert min(count_colour(view, theme.POSITIVE), count_colour(view, theme.NEGATIVE)) > 300
    click_spot(view, ("why", 4))
    click_spot(view, ("not", 1))
    texts, scores = texts_of(view), window.workspace.predictions.answers["softmax"].scores
    assert texts["question"] == "Why 4 and not 1?"
    assert value(texts["pair", 3]) == pytest.approx(scores[4] - scores[1], abs=0.006)
    assert sum(value(texts["pair", i]) for i in range(3)) == pytest.approx(
        value(texts["pair", 3]), abs=0.02
    )

    x = model.inputs(window.workspace.predictions.seen)[0]
    row, column = divmod(int(x.argmax()), 28)
    place = view.spots[7].box.topLeft() + QPointF(column + 0.5, row + 0.5) * 64 / 28
    QTest.mouseMove(view, view.to_widget(place))
    term = texts_of(view)["term"]
    assert f"For 7, row {row}, column {column}" in term
    assert value(term.split("= ")[-1]) == pytest.approx(
        model.arrays["W"][7, x.argmax()] * x.max(), abs=6e-4
    )


def test_units_can_be_studied_and_switched_off(window, why, until, verdict, small):
    run = trained("mlp", small, hidden="24,8", epochs=30, train_size=800)
    run.model.arrays["b1"][5] = -100
    window.workspace.use(Entry(run, "small"))
    draw(window, SEVEN)
    view = why()
    until(lambda: view.statistics)
    click(view, view.to_widget(spot_of(view, ("layer", 0)).topLeft() + QPointF(10, 30)))
    assert texts_of(view)["unit"] == "Layer 1, unit 6"
    assert texts_of(view)["dead"].startswith("Dead")

    view.chosen, before = None, texts_of(view)
    click_spot(view, "Switch it off")
    assert texts_of(view)["h"] == "switched off = 0.00"
    click_spot(view, "Switch off all on show")  # that is the whole second layer
    assert texts_of(view)["answer"] == str(run.model.arrays["b3"].argmax())
    assert f"was {verdict()}" in texts_of(view)["was"]
    click_spot(view, "Switch all on")
    assert texts_of(view)["probability", 7] == before["probability", 7]

    click_spot(view, ("favourite", 0))
    why()
    layer, unit = view.chosen
    best = mnist.train_part().images[view.statistics.favourites[layer][unit][0]]
    assert np.array_equal(window.workspace.predictions.seen.ravel(), best)


@pytest.mark.parametrize("hidden", ["1", "2048", ",".join("3" * 32)])
def test_any_depth_and_width_is_drawn(window, why, hidden):
    mlp, settings = (
        KINDS["mlp"],
        KINDS["mlp"].preset("quick", {"hidden": hidden, "activation": "tanh"}),
    )
    model = mlp(settings, mlp.untrained(settings, np.random.default_rng(0)))
    window.workspace.use(Entry(Run(model, window.workspace.models["mlp"].run.history), "random"))
    draw(window, SEVEN)
    view = why()
    assert texts_of(view)["answer"] == str(window.workspace.predictions.answers["mlp"].digit)
    assert all(view.rect().contains(view.to_widget(s.box.center())) for s in view.spots.values())


def test_neighbours_change_in_place_and_the_drawing_moves_on_the_map(window, why, small):
    window.workspace.use(Entry(trained("knn", small), "small"))
    draw(window, SEVEN[:3], release=False)
    why()
    draw(window, SEVEN[2:])
    view, adjustments = why(), window.explain.adjustments["knn"]
    assert not np.array_equal(view.map.trail[0], view.map.trail[-1])
    assert [texts_of(view).get(("vote", rank)) for rank in range(4)] == ["33.3%"] * 3 + [None]
    adjustments.controls["k"].setValue(9)
    click(adjustments.controls["weights"].buttons["inverse"])
    click(adjustments.controls["p"].buttons["1"])
    texts = texts_of(why())
    click_spot(view, "Further")
    texts |= texts_of(view)
    totals = np.zeros(10)
    for rank in range(9):
        assert value(texts["weight", rank]) == pytest.approx(
            1 / value(texts["distance", rank]), abs=1e-3
        )
        totals[int(texts["label", rank])] += value(texts["vote", rank]) / 100
    np.testing.assert_allclose(
        totals, window.workspace.predictions.answers["knn"].probabilities, atol=0.005
    )
    neighbour = view.inside.images[8]
    click_spot(view, ("neighbour", 8))
    assert why().inside.distances[0] == 0
    assert np.array_equal(view.inside.images[0], neighbour)


def test_feature_maps_open_layer_by_layer(window, why):
    assert "answer" not in texts_of(why())
    draw(window, SEVEN)
    view = why()
    assert (type(view) in VIEWS.values(), texts_of(view)["answer"]) == (True, "7")
    click_spot(view, ("layer", 2))
    click_spot(view, 40)
    assert texts_of(view)["filter"] == "Filter 41"
    assert texts_of(view)["peak"].endswith(f"{view.inside.maps[2][40].max():.2f}")
    assert count_colour(view, theme.GLOW[-1]) > 100


def test_the_slow_explanations_follow_and_the_change_goes_on_the_pad(window, why, until, verdict):
    explainer = window.workspace.explainer
    click(window.explain.modes.buttons["ink"])
    draw(window, SEVEN)
    assert verdict() == "7"
    view = window.explain.view
    click_spot(view, "3")
    until(lambda: explainer.covered.is_current and explainer.change.is_current)
    assert texts_of(view)["covered"].startswith("7 leads by")
    assert count_colour(view, theme.POSITIVE) > 200
    click_spot(view, "Put it on the pad")
    assert verdict() == "3"
    press(window, "z", CTRL)
    assert verdict() == "7"
