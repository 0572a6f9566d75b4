"""One learning step in numpy, against torch's automatic differentiation."""

import numpy as np
import pytest
import torch

from digitpad.data.examples import one_hot
from digitpad.models.activations import ACTIVATIONS
from digitpad.models.answers import answer_to
from digitpad.models.findings import findings_for
from digitpad.models.losses import LOSSES
from digitpad.models.registry import KINDS
from digitpad.training import learners
from tests.helpers import same_arrays, trained

NETWORKS = [
    *(
        ("mlp", {"hidden": "16,12", "activation": activation, "loss": loss})
        for activation in [*ACTIVATIONS, "tanh,relu"]
        for loss in LOSSES
    ),
    ("cnn", {"filters": "3,4,5"}),
    ("cnn", {"filters": "3,4,5", "deskew": True}),
]


@pytest.mark.parametrize("kind, changes", NETWORKS)
def test_a_networks_step_equals_autograds(small, kind, changes):
    settings = KINDS[kind].preset("lecture", changes | {"dropout": 0})
    learner = learners.start(KINDS[kind], settings, small.train, np.random.default_rng(0))
    learner.learn(np.arange(50), small.train.images[:50])  # so that the biases are not all zero
    model, image, label = learner.model(), small.test.images[0], 3
    step = model.step(image, label, 0.5)

    x, y = torch.tensor(model.inputs(image)[0][None]), torch.tensor(one_hot(label)[None])
    loss = learner.objective(x, y)
    gradients = torch.autograd.grad(loss, [*learner.parameters.values()])
    assert step.loss == pytest.approx(loss.item(), rel=1e-4)
    for name, gradient in zip(learner.parameters, gradients, strict=True):
        change = step.arrays[name] - model.arrays[name]
        np.testing.assert_allclose(change, -0.5 * gradient, atol=2e-6, rtol=1e-4)
    sizes = [gradient.norm().item() for gradient in gradients[::2]]
    assert step.gradient_sizes == pytest.approx(sizes, rel=1e-4)


@pytest.mark.parametrize("bias", [False, True])
def test_softmaxs_step_equals_autograds(small, bias):
    model, image = trained("softmax", small, bias=bias).model, small.test.images[0]
    W, b = (torch.tensor(model.arrays[name], requires_grad=True) for name in "Wb")
    torch.nn.functional.cross_entropy(
        W @ torch.tensor(image / 255).float() + b, torch.tensor(3)
    ).backward()
    step = model.step(image, 3, 0.1)
    np.testing.assert_allclose(step.arrays["W"], (W - 0.1 * W.grad).detach(), atol=1e-6)
    np.testing.assert_allclose(step.arrays["b"], (b - 0.1 * bias * b.grad).detach(), atol=1e-6)


def test_a_taught_knn_answers_as_one_that_had_the_examples_from_the_start(small):
    model = trained("knn", small, k=5, weights="inverse", blur=True).model
    for image in [*small.test.images[:6], small.train.images[0], small.test.images[0]]:
        model = model.after(model.step(image, 9, 1))
    fresh = type(model)(model.settings, model.arrays)
    fresh.check()
    queries = np.vstack([small.test.images[:40], small.train.images[:1]])
    assert np.array_equal(findings_for(model, queries), fresh.findings(queries))


@pytest.mark.parametrize("kind", KINDS)
def test_steps_from_blank_learn_the_example_and_leave_the_old_model_alone(small, kind):
    settings, image = KINDS[kind].preset("quick"), small.test.images[0]
    first, twin = (
        KINDS[kind](settings, KINDS[kind].untrained(settings, np.random.default_rng(0)))
        for _ in "ab"
    )
    model = first
    for _ in range(5):
        model = model.after(model.step(image, 4, model.step_size))
    model.check()
    assert (answer_to(model, image).digit, same_arrays(first, twin)) == (4, True)
