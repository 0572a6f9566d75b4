import numpy as np
import torch

from digitpad.data.examples import as_vectors, one_hot
from digitpad.models.answers import loss_of
from digitpad.models.cnn import Cnn
from digitpad.training.cnn import Learner


def test_numpy_and_torch_agree(small):
    learner, part = (
        Learner(Cnn.preset("quick"), small.train, np.random.default_rng(0)),
        small.train[:40],
    )
    learner.learn(np.arange(40), part.images)
    x, model = torch.tensor(as_vectors(part.images)), learner.model()
    scores = model.scores(part.images)
    np.testing.assert_allclose(scores, learner.scores(x).detach(), atol=1e-4)
    objective = learner.objective(x, torch.tensor(one_hot(part.labels))).item()
    np.testing.assert_allclose(loss_of(model, scores, part.labels), objective, rtol=1e-4)
