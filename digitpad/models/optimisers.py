"""Learning-rate schedules, and the rules that turn a gradient into a step."""

import numpy as np

from digitpad.data.examples import Floats

MOMENTUM = 0.9
# Adam's constants, from Kingma and Ba (2015).
BETA1 = 0.9
BETA2 = 0.999
EPSILON = 1e-8
WARM_UP = 0.2  # the share of one-cycle's steps in which the rate rises


def scheduled(rate: float, schedule: str, t: int, steps: int) -> float:
    """η for step t, counted from 1."""
    if schedule == "1/t":
        return rate / t
    if schedule == "one-cycle":
        done = (t - 0.5) / steps
        return rate * min(done / WARM_UP, (1 - done) / (1 - WARM_UP))
    return rate


class Optimiser:
    """Moves one array of parameters, in place."""

    def __init__(self, rule: str, parameters: Floats) -> None:
        self.rule = rule
        self.parameters = parameters
        self.m = np.zeros_like(parameters)  # remembers the gradients
        self.v = np.zeros_like(parameters)  # remembers their squares

    def step(self, g: Floats, eta: float, t: int) -> None:
        if self.rule == "sgd":
            self.parameters -= eta * g
        elif self.rule == "momentum":
            self.m = MOMENTUM * self.m + g
            self.parameters -= eta * self.m
        else:
            self.m = BETA1 * self.m + (1 - BETA1) * g
            self.v = BETA2 * self.v + (1 - BETA2) * g**2
            m_hat, v_hat = self.m / (1 - BETA1**t), self.v / (1 - BETA2**t)
            self.parameters -= eta * m_hat / (np.sqrt(v_hat) + EPSILON)
