"""What each lesson claims, checked on the figures that it shows."""

import math
from functools import cache

import numpy as np
import pytest
import torch
from scipy import optimize, stats
from sklearn import metrics
from sklearn.neighbors import KNeighborsClassifier, KNeighborsRegressor

from digitpad.charts.chart import Chart
from digitpad.lessons import (
    backpropagation,
    knn_code,
    knn_regression,
    lab,
    max_entropy,
    metrics_code,
    neighbours,
    softmax,
    softmax_code,
)
from digitpad.lessons.course import LESSONS
from digitpad.lessons.guessing import GUESS_STEP
from digitpad.lessons.lesson import Dragged, needs_of
from digitpad.lessons.running import scene_of, with_results
from digitpad.lessons.scene import Touchable, placed
from digitpad.models.base import Pictures
from tests.lessons.finished import default_values

LONGEST_TAKEAWAY = 300


@cache
def values_of(name):
    return default_values(LESSONS[name])


def figures(name, **changes):
    """For changes that no experiment depends on."""
    return scene_of(LESSONS[name], values_of(name) | changes).conclude().figures


def rerun(name, **changes):
    return scene_of(LESSONS[name], with_results(LESSONS[name], changes)).conclude().figures


def claim_few_examples():
    results = figures("few-examples")["results"]
    accuracy = {(r["kind"], r["augment"], r["each"]): r["accuracy"] for r in results}
    for kind in ("softmax", "cnn"):
        for augment in (False, True):
            growth = [accuracy[kind, augment, each] for each in (1, 5, 100)]
            assert growth == sorted(growth)
    gain = {kind: accuracy[kind, True, 5] - accuracy[kind, False, 5] for kind in ("softmax", "cnn")}
    assert gain["cnn"] > max(gain["softmax"], 0.1)


def claim_pixels():
    image = lab.sample_digit().reshape(28, 28)
    for row, column in ((0, 0), (13, 14), (9, 20), (27, 27)):
        shown = figures("pixels", index=28 * row + column)
        assert (shown["row"], shown["column"]) == (row, column)
        assert shown["value"] == pytest.approx(image[row, column] / 255)


def claim_linear():
    shown, model = figures("linear"), values_of("linear")["learning"][0].run.model
    assert shown["scores"] == pytest.approx(model.scores(lab.sample_digit()[None])[0], abs=1e-4)
    assert (shown["answer"], shown["accuracy"] > 0.89) == (3, True)
    assert not figures("linear", rows=0)["scores"].any()


def claim_perceptron():
    shown = figures("perceptron")
    last = {size: updates[-1] for size, updates in shown["updates_by_epoch"].items()}
    assert (last["100"], last["1000"]) == (0, 0)
    assert last["59000"] > 5000
    assert np.ptp(shown["accuracy_by_epoch"]["59000"][-10:]) > 0.01


def claim_softmax():
    worked = [0.74, 0.03, 1.29, 95.1, 0.01, 0.37, 0.01, 0.00, 2.35, 0.06]
    assert 100 * figures("softmax")["probabilities"] == pytest.approx(worked, abs=0.04)
    assert figures("softmax", shift=4)["probabilities"] == pytest.approx(
        figures("softmax")["probabilities"]
    )
    two = figures("softmax", two=True)
    assert two["probabilities"][0] == pytest.approx(1 / (1 + math.exp(-3.7))) == two["sigmoid"]


def claim_likelihood():
    each, shown = values_of("likelihood")["likelihoods"], figures("likelihood", count=4000)
    assert min(each) > 0 == shown["product"]
    assert shown["sum_of_logs"] == pytest.approx(math.fsum(map(math.log, each)))
    assert math.prod(each[: shown["underflows_at"] - 1]) > 0
    assert math.prod(each[: shown["underflows_at"]]) == 0
    assert figures("likelihood", bits=32)["underflows_at"] < shown["underflows_at"] / 4


def claim_gradient():
    shown = figures("gradient")
    assert shown["finite_difference_gap"] < 1e-8
    assert shown["automatic_gap"] < 1e-12
    slow, *others = shown["accuracy"].values()
    assert 0.4 < slow < min(others) - 0.05


def claim_batches():
    epochs = {epoch["size"]: epoch for epoch in figures("batches")["epochs"]}
    assert all(epoch["updates"] * size == 16_384 for size, epoch in epochs.items())
    single = epochs[1]["same_rate"]
    assert epochs[64]["same_rate"] < single - 0.1
    assert epochs[64]["scaled_rate"] == pytest.approx(single, abs=0.015)
    assert epochs[4096]["scaled_rate"] < single - 0.15


def claim_regularisation():
    shown = figures("regularisation")
    free, held, validation = shown["norms"][0], shown["norms"][3], shown["validation_loss"]
    assert (np.diff(free) > 0).all()
    assert held[-1] == pytest.approx(held[-3], rel=0.02)
    assert (np.diff(shown["training_loss"]) > 0).all()
    assert min(validation[0], validation[-1]) > 1.2 * min(validation)


def claim_layers():
    shown = figures("layers")
    nets = {(net["depth"], net["width"]): net for net in shown["networks"]}
    assert nets[2, 256]["parameters"] == 785 * 256 + 257 * 256 + 257 * 10
    assert nets[2, 256]["accuracy"] > nets[0, 0]["accuracy"] + 0.025
    assert shown["linear_accuracy"] == pytest.approx(nets[0, 0]["accuracy"], abs=0.015)
    assert shown["linear_gap"] < 1e-3


def claim_losses():
    for a in (-6, 0, 4):
        softmax, sigmoid = math.exp(a) / (math.exp(a) + 9), 1 / (1 + math.exp(-a))
        slopes = [*figures("losses", score=a)["gradients"].values()]
        assert slopes == pytest.approx([softmax - 1, sigmoid - 1, a - 1])
    steep = figures("losses")["accuracy"]
    assert steep["squared"] + 0.1 < min(steep["cross-entropy"], steep["binary"])
    assert min(rerun("losses", rate=0.03)["accuracy"].values()) > 0.85


def claim_activations():
    shown = figures("activations")
    first = {name: sizes[0] for name, sizes in shown["gradients"].items()}
    assert first["step"] == 0 < first["sigmoid"] < first["ReLU"] / 300
    assert shown["accuracy"]["ReLU"] > 0.85
    assert max(shown["accuracy"]["sigmoid"], shown["accuracy"]["step"]) < 0.4
    assert shown["dead_relus"] > 0


def claim_dropout():
    shown = figures("dropout", voters=1000)
    assert shown["mean_against_full"] < 0.05
    assert shown["paper_against_torch"] < 1e-5
    assert shown["gap_with"] < shown["gap_without"] - 0.1
    assert shown["accuracy"]["dropout"] > shown["accuracy"]["none"] + 0.03


def claim_lagrange():
    def least(squared):
        on_circle = {"type": "eq", "fun": lambda x: x @ x - squared}
        return optimize.minimize(
            lambda x: 0.5 * (x[0] - 1.7) ** 2 + 1.5 * (x[1] - 0.9) ** 2,
            [1, 1], constraints=on_circle, tol=1e-12,
        )  # fmt: skip

    shown, (x, y) = figures("lagrange"), least(1).x
    assert shown["best_point"] == pytest.approx([x, y], abs=1e-4)
    price = (least(1.001).fun - least(0.999).fun) / 0.002
    assert shown["multiplier"] == pytest.approx(price, abs=1e-3)
    assert figures("lagrange", angle=math.atan2(y, x) + 0.03)["degrees_apart"] < 0.01


def claim_max_entropy():
    rng, gaussian = np.random.default_rng(0), stats.norm.entropy()
    lumps = [np.repeat(rng.random(11), 22)[:241] * max_entropy.GAUSSIAN for _ in range(10)]
    starts = [{"shape": shape} for shape in max_entropy.SHAPES]
    for start in starts + [{"drawn": ("bumps", lump.tolist())} for lump in lumps]:
        shown = figures("max-entropy", **start)
        assert shown["moments"] == pytest.approx([1, 0, 1], abs=1e-9)
        assert (np.diff(shown["entropies"]) > -1e-9).all()
        assert gaussian - 1e-3 < shown["entropies"][-1] <= gaussian


def claim_moment_matching():
    gaps = figures("moment-matching")["gaps"]
    assert gaps[-1] < 0.01
    assert gaps[0] > 0.3


def claim_threshold():
    [results], shown = values_of("threshold")["scored"], figures("threshold", threshold=0.2, beta=2)
    truth, scores = results.labels == 8, results.probabilities[:, 8]
    assert shown["f_beta"] == pytest.approx(metrics.fbeta_score(truth, scores >= 0.2, beta=2))
    assert shown["roc_area"] == pytest.approx(metrics.roc_auc_score(truth, scores))
    for at in (0.02, 0.5):
        scene = scene_of(LESSONS["threshold"], values_of("threshold") | {"threshold": at})
        [pictures] = (panel for panel, _ in placed(scene.picture) if isinstance(panel, Pictures))
        wrong = lab.parts(300, 5000, 0)[1][np.flatnonzero(~truth & (scores >= at))]
        assert f"of {scene.conclude().figures['fp']:,} false" in pictures.caption
        for image, name in zip(pictures.images, pictures.names, strict=True):
            assert wrong.labels[(wrong.images == image).all(axis=1)].tolist() == [int(name)]
    recalls = [figures("threshold", threshold=at)["recall"] for at in (0.01, 0.5, 0.9)]
    assert recalls[0] > recalls[1] > recalls[2]


def claim_averaging():
    rare, common = figures("averaging"), figures("averaging", share=0.9, negative=True)
    assert rare["micro_f1"] == pytest.approx(rare["accuracy"])
    assert rare["macro_f1"] < rare["accuracy"] - 0.02
    assert rare["average_precision"] < rare["roc_area"] - 0.25
    assert common["micro_f1"] < common["accuracy"] - 0.1


def claim_neighbours():
    stored, (others, labels) = neighbours.mapped(0)
    shown = figures("neighbours", p=1, weights="inverse")
    peer = KNeighborsClassifier(15, p=1, weights="distance").fit(*stored)
    wrong = shown["validation_error"][shown["ks"].index(15)]
    assert wrong == pytest.approx(1 - peer.score(others, labels))
    shown = figures("neighbours")
    errors = shown["validation_error"]
    assert shown["training_error"][0] == 0
    assert min(errors[0], errors[-1]) > min(errors) + 0.02


def claim_knn_regression():
    shown = figures("knn-regression")
    parts = lab.parts(knn_regression.STORED, knn_regression.CHECKED, 0)
    stored, checked = (np.split(part.images / 255, 2, axis=1) for part in parts)
    guesses = KNeighborsRegressor(10).fit(*stored).predict(checked[0])
    error = shown["errors"][shown["ks"].index(10)]
    assert error == pytest.approx(metrics.mean_squared_error(checked[1], guesses), rel=1e-3)
    assert error < 0.7 * min(shown["errors"][0], shown["average_digit"])


def claim_model_size():
    costs = {(cost["kind"], cost["size"]): cost for cost in figures("model-size")["costs"]}
    assert costs["softmax", 100]["numbers"] == costs["softmax", 30_000]["numbers"] == 7850
    assert costs["knn", 30_000]["numbers"] == 300 * costs["knn", 100]["numbers"]
    assert costs["knn", 30_000]["accuracy"] > costs["softmax", 30_000]["accuracy"] + 0.02


def claim_search_trees():
    visited = figures("search-trees")["visited"]
    assert all(shares[0] < 0.02 and shares[-1] > 0.6 for shares in visited.values())
    assert visited["k-d"][-1] > 0.8


def claim_shift():
    slid = {name: moves["slide"] for name, moves in figures("shift")["accuracy"].items()}
    assert all(each[0] > 0.85 and each[-1] < 0.45 for each in slid.values())
    assert min(slid["augmented MLP"][3], slid["CNN"][3]) > slid["MLP"][3] + 0.15


def autograd(scores_of, label, *arrays):
    """The cross-entropy, and its gradient for each array."""
    tensors = [torch.tensor(array, dtype=torch.float64, requires_grad=True) for array in arrays]
    loss = torch.nn.functional.cross_entropy(scores_of(*tensors), torch.tensor(label))
    return loss.item(), [each.numpy() for each in torch.autograd.grad(loss, tensors)]


def claim_perceptron_code():
    x = lab.sample_digit() / 255
    for label in (3, 8):
        shown = figures("perceptron-code", label=label)
        assert shown["answer"] == shown["scores_before"].argmax() != label
        moves = (x @ x) * (np.eye(10)[label] - np.eye(10)[shown["answer"]])
        assert shown["scores_after"] - shown["scores_before"] == pytest.approx(moves, abs=1e-3)


def claim_cross_entropy():
    gains = -figures("cross-entropy")["gradient"]
    assert (round(gains[3], 3), round(gains[8], 4)) == (0.049, -0.0235)
    shown = figures("cross-entropy", label=8)
    loss, [gradient] = autograd(lambda a: a, 8, softmax.WORKED_EXAMPLE)
    assert (shown["loss"], shown["gradient"]) == (pytest.approx(loss), pytest.approx(gradient))


def claim_softmax_code():
    x, shown = torch.tensor(lab.sample_digit() / 255), figures("softmax-code", label=5)
    loss, [gradient] = autograd(lambda W: W @ x, 5, softmax_code.trained_weights(0))
    assert np.outer(shown["errors"], x.numpy()) == pytest.approx(gradient, abs=1e-6)
    assert shown["loss_after"] < shown["loss_before"] == pytest.approx(loss)


def claim_backpropagation():
    weights = backpropagation.W1, backpropagation.W2
    for x2 in (2, 0.5):
        x, shown = torch.tensor([1.0, x2]).double(), figures("backpropagation", x2=x2, rate=0.5)

        def scores_of(W1, W2, x=x):
            return W2 @ (W1 @ x).relu()

        loss, (dW1, dW2) = autograd(scores_of, 1, *weights)
        assert (shown["dW1"], shown["dW2"]) == (pytest.approx(dW1), pytest.approx(dW2))
        after, _ = autograd(scores_of, 1, weights[0] - 0.5 * dW1, weights[1] - 0.5 * dW2)
        assert [shown["loss_before"], shown["loss_after"]] == pytest.approx([loss, after])
    assert not shown["dW1"][1].any()  # as the prompt says, that ReLU is off


def claim_mlp_code():
    x, shown = torch.tensor(lab.sample_digit() / 255), figures("mlp-code", label=5)
    weights = values_of("mlp-code")["weights"]
    _, gradients = autograd(lambda W1, b1, W2, b2: W2 @ (W1 @ x + b1).relu() + b2, 5, *weights)
    norms = [np.linalg.norm(gradient) for gradient in gradients]
    assert [*shown["gradient_norms"].values()] == pytest.approx(norms, rel=1e-4)
    assert shown["active_units"] == np.count_nonzero(gradients[1]) < 64


def claim_knn_code():
    stored, x = lab.parts(knn_code.STORED, 1000, 0)[0], lab.sample_digit()[None] / 255
    peer = KNeighborsClassifier(5, weights="distance").fit(stored.images / 255, stored.labels)
    shown = figures("knn-code", k=5, weights="inverse")
    assert shown["neighbours"].tolist() == peer.kneighbors(x)[1][0].tolist()
    assert shown["probabilities"] == pytest.approx(peer.predict_proba(x)[0], abs=1e-6)


def claim_metrics_code():
    y, answers = metrics_code.labels_and_answers(0)
    shown = figures("metrics-code", beta=2)
    assert (shown["confusion"] == metrics.confusion_matrix(y, answers, labels=range(10))).all()
    for average in ("micro", "macro"):
        expected = metrics.fbeta_score(y, answers, beta=2, average=average)
        assert shown[average] == pytest.approx(expected)
    assert shown["macro"] < shown["micro"] - 0.05


def changes_to_try(lesson):
    """Each control's ends and middle, and a touch in each corner of each picture."""
    needed = {name for each in lesson.experiments for name in needs_of(each)}
    for name, control in lesson.controls.items():
        if name not in needed and not isinstance(control, Dragged):
            values = [*control.values]
            yield from ({name: values[n]} for n in (0, len(values) // 2, -1))
    for panel, _ in placed(scene_of(lesson, values_of(lesson.name)).picture):
        if isinstance(panel, Touchable):
            x, y = panel.chart.x, panel.chart.y
            for across in np.add(panel.chart.span("x"), (-0.1, 0.1)):
                for up in np.add(panel.chart.span("y"), (-0.1, 0.1)):
                    yield panel.touch(x.value_at(across), y.value_at(up))


@pytest.mark.parametrize("name", LESSONS)
def test_the_claim_holds_and_every_control_works(name):
    globals()[f"claim_{name.replace('-', '_')}"]()
    lesson = LESSONS[name]
    if lesson.controls.get("step") is GUESS_STEP:
        check_results_are_held_back(name)
    for changes in changes_to_try(lesson):
        text = scene_of(lesson, values_of(name) | changes).conclude().text
        assert len(text) <= LONGEST_TAKEAWAY
        assert "nan" not in text.replace("%", " ").split()


def check_results_are_held_back(name):
    def points(step):
        picture = scene_of(LESSONS[name], values_of(name) | {"step": step}).picture
        charts = [getattr(panel, "chart", panel) for panel, _ in placed(picture)]
        return sum(
            len(each.x) for chart in charts if isinstance(chart, Chart) for each in chart.named
        )

    assert points(1) < points(2)
    np.testing.assert_equal(figures(name, step=1), figures(name, step=2))


@pytest.mark.parametrize("name", LESSONS)
def test_there_is_a_picture_before_any_result(name):
    values = LESSONS[name].defaults | dict.fromkeys(("digit", "raw"), lab.sample_digit())
    panels = [panel for panel, _ in placed(scene_of(LESSONS[name], values).picture)]
    charts = [getattr(panel, "chart", panel) for panel in panels]
    spans = [chart.span(along) for chart in charts if isinstance(chart, Chart) for along in "xy"]
    assert panels
    assert np.isfinite(spans).all()
