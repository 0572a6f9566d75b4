"""Training the MLP, with torch's automatic differentiation."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from digitpad.data.examples import Examples, Integers, as_vectors, one_hot
from digitpad.models.mlp import Mlp, MlpSettings, random_weights
from digitpad.models.optimisers import MOMENTUM, rate_at

ACTIVATIONS: dict[str, Callable[[Tensor], Tensor]] = {
    "step": lambda z: z.sign().relu(),  # unlike z > 0, this has a gradient: zero
    "sigmoid": torch.sigmoid,
    "tanh": torch.tanh,
    "relu": torch.relu,
}
# Summed over the batch and the ten classes.
LOSSES: dict[str, Callable[[Tensor, Tensor], Tensor]] = {
    "cross-entropy": lambda a, y: -(y * a.log_softmax(dim=1)).sum(),
    "binary-cross-entropy": lambda a, y: functional.binary_cross_entropy_with_logits(
        a, y, reduction="sum"
    ),
    "squared-error": lambda a, y: ((y - a) ** 2).sum() / 2,
}


@contextmanager
def _without_denormals() -> Iterator[None]:
    """The tiniest floats slow a processor down many times. Other jobs keep their exact ones."""
    torch.set_flush_denormal(True)
    try:
        yield
    finally:
        torch.set_flush_denormal(False)


def _optimiser(rule: str, parameters: list[Tensor]) -> torch.optim.Optimizer:
    if rule == "adam":
        return torch.optim.Adam(parameters, fused=True)
    return torch.optim.SGD(parameters, momentum=MOMENTUM if rule == "momentum" else 0)


def warm_up() -> None:
    """The first optimiser costs seconds of imports."""
    _optimiser("adam", [torch.zeros(1)])


class Learner:
    converged = False

    @_without_denormals()  # torch starts its threads here, and they inherit it
    def __init__(self, settings: MlpSettings, examples: Examples, rng: np.random.Generator) -> None:
        self.settings = settings
        self.images, self.y = examples.images, one_hot(examples.labels)
        self.rng = rng
        self.parameters = {
            name: torch.tensor(array, requires_grad=True)
            for name, array in random_weights(settings, rng).items()
        }
        self.optimiser = _optimiser(settings.optimizer, list(self.parameters.values()))
        self.t, self.steps = 0, settings.steps(len(examples))

    def scores(self, x: Tensor) -> Tensor:
        h = x
        for layer, activation in enumerate(self.settings.activations, start=1):
            h = self._drop(ACTIVATIONS[activation](self._weighted_sums(layer, h)))
        return self._weighted_sums(len(self.settings.layers), h)

    def _weighted_sums(self, layer: int, h: Tensor) -> Tensor:
        return functional.linear(h, self.parameters[f"W{layer}"], self.parameters[f"b{layer}"])

    def _drop(self, h: Tensor) -> Tensor:
        """Scaling the survivors up now means that answering needs no scaling."""
        keep = 1 - self.settings.dropout
        if keep == 1:
            return h
        # The run's own generator: with torch's global one, other jobs would change the result.
        kept = self.rng.random(tuple(h.shape), np.float32) < keep
        return h * torch.from_numpy(kept / np.float32(keep))

    def objective(self, x: Tensor, y: Tensor) -> Tensor:
        """The batch's mean loss + λ‖W‖²"""
        loss = LOSSES[self.settings.loss](self.scores(x), y) / len(x)
        if self.settings.l2:
            squares = [(W**2).sum() for name, W in self.parameters.items() if name.startswith("W")]
            loss = loss + self.settings.l2 * sum(squares)
        return loss

    @_without_denormals()
    def learn(self, rows: Integers) -> None:
        self.t += 1
        self.optimiser.param_groups[0]["lr"] = rate_at(self.t, self.steps, self.settings)
        x, y = torch.from_numpy(as_vectors(self.images[rows])), torch.from_numpy(self.y[rows])
        self.optimiser.zero_grad()
        self.objective(x, y).backward()
        self.optimiser.step()

    def model(self) -> Mlp:
        arrays = {name: tensor.detach().numpy().copy() for name, tensor in self.parameters.items()}
        return Mlp(self.settings, arrays)
