"""Asking a model about many images, a few at a time, so that the work can be dropped."""

from collections.abc import Callable, Generator

import numpy as np

from digitpad.data.examples import Floats
from digitpad.ink import Pixels

_AT_ONCE = 16


def asked(question: Callable[[Pixels], Floats], images: Pixels) -> Generator[None, None, Floats]:
    replies = []
    for start in range(0, len(images), _AT_ONCE):
        replies.append(question(images[start : start + _AT_ONCE]))
        yield
    return np.concatenate(replies)


def lead_of(digit: int, scores: Floats) -> Floats:
    """How far the digit is ahead of the best other one, in each row."""
    return scores[:, digit] - np.delete(scores, digit, axis=1).max(axis=1)


def rival_of(digit: int, scores: Floats) -> int:
    """The best other digit, of one row."""
    return int(np.where(np.arange(len(scores)) == digit, -np.inf, scores).argmax())
