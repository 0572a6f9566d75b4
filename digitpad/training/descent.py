"""Gradient descent on a network, with torch's automatic differentiation."""

from abc import abstractmethod
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from digitpad.data.examples import Examples, Integers, as_vectors, one_hot
from digitpad.ink import Pixels
from digitpad.models.arrays import Arrays
from digitpad.models.base import Learner
from digitpad.models.optimisers import scheduled
from digitpad.models.settings import GradientSettings
from digitpad.training.optimiser import Optimiser

_AT_ONCE = 2048
# In multiplications. In a smaller step, a second thread saves less than waiting for it costs.
_SMALL_STEP = 20_000_000

# Summed over the batch and the classes.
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


@contextmanager
def _on_one_thread() -> Iterator[None]:
    threads = torch.get_num_threads()
    torch.set_num_threads(1)
    try:
        yield
    finally:
        torch.set_num_threads(threads)


class Descent(Learner):
    """A subclass says how its parameters W1, b1, W2, … turn an input into scores."""

    @_without_denormals()  # torch starts its threads here, and they inherit it
    def __init__(
        self,
        settings: GradientSettings,
        examples: Examples,
        rng: np.random.Generator,
        start: Arrays,
        loss: str,
    ) -> None:
        self._descent = settings
        self._loss = LOSSES[loss]
        self.y = one_hot(examples.labels, examples.class_count)
        self.rng = rng
        self.parameters = {name: torch.tensor(a, requires_grad=True) for name, a in start.items()}
        self.optimiser = Optimiser(settings.optimizer, list(self.parameters.values()))
        self.learning_rate = settings.learning_rate
        self.steps = settings.steps(len(examples))
        is_dense = all(a.ndim <= 2 for a in start.values())  # so each weight is used once
        self._products = sum(a.size for a in start.values()) if is_dense else np.inf

    @abstractmethod
    def scores(self, x: Tensor) -> Tensor: ...

    def weighted_sums(self, layer: int, h: Tensor) -> Tensor:
        return functional.linear(h, self.parameters[f"W{layer}"], self.parameters[f"b{layer}"])

    def drop(self, h: Tensor, chance: float) -> Tensor:
        """Scaling the survivors up now means that answering needs no scaling."""
        if chance == 0:
            return h
        # The run's own generator: with torch's global one, other jobs would change the result.
        kept = self.rng.random(tuple(h.shape), np.float32) < 1 - chance
        return h * torch.from_numpy(kept / np.float32(1 - chance))

    def objective(self, x: Tensor, y: Tensor) -> Tensor:
        """The batch's mean loss + λ‖W‖²"""
        loss = self._loss(self.scores(x), y) / len(x)
        if self._descent.l2:
            squares = [(W**2).sum() for name, W in self.parameters.items() if name.startswith("W")]
            loss = loss + self._descent.l2 * sum(squares)
        return loss

    @_without_denormals()
    def learn(self, rows: Integers, images: Pixels) -> None:
        with _on_one_thread() if len(rows) * self._products < _SMALL_STEP else nullcontext():
            self._step(rows, images)

    def _step(self, rows: Integers, images: Pixels) -> None:
        self.updates += 1
        parameters = self.parameters.values()
        for parameter in parameters:
            parameter.grad = None
        # A huge batch goes through in parts, whose gradients add up, so that memory is bounded.
        for start in range(0, len(rows), _AT_ONCE):
            x = torch.from_numpy(as_vectors(images[start : start + _AT_ONCE]))
            y = torch.from_numpy(self.y[rows[start : start + _AT_ONCE]])
            (self.objective(x, y) * (len(x) / len(rows))).backward()
        gradients = [parameter.grad for parameter in parameters if parameter.grad is not None]
        eta = scheduled(self.learning_rate, self._descent.schedule, self.updates, self.steps)
        self.optimiser.step(gradients, eta)

    def resume(self, arrays: Arrays) -> None:
        for name, parameter in self.parameters.items():
            parameter.detach().numpy()[:] = arrays[name]

    def gradient_sizes(self) -> list[float]:
        gradients = [W.grad for name, W in self.parameters.items() if name.startswith("W")]
        return [float(g.double().norm()) for g in gradients if g is not None]

    def arrays(self) -> Arrays:
        return {name: tensor.detach().numpy().copy() for name, tensor in self.parameters.items()}
