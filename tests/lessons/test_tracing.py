import inspect
import sys

import numpy as np
import pytest

from digitpad.algorithms import knn, metrics, mlp, perceptron, softmax
from digitpad.lessons.listing import listing
from digitpad.lessons.tracing import trace

SHOWN = [
    *(perceptron.predict, perceptron.update, softmax.softmax, softmax.gradient, mlp.gradients),
    *(knn.distances, knn.nearest, knn.vote, metrics.confusion, metrics.f_score),
]


@pytest.mark.parametrize("function", SHOWN)
def test_a_listing_is_the_functions_own_code(function):
    text = "\n".join(line.text for line in listing(function))
    names = {}
    exec(text, names)
    copy = names[function.__name__]
    assert copy.__code__.co_varnames == function.__code__.co_varnames
    assert copy.__defaults__ == function.__defaults__
    assert all(line in inspect.getsource(function) for line in text.splitlines()[1:])
    assert not any(sign in text for sign in ("#", '"""', "Array"))


def test_a_trace_has_the_lines_that_ran_and_the_values_at_that_time():
    W, x, earlier = np.zeros((2, 2)), np.array([1.0, 2]), sys.gettrace()
    right, wrong = (
        {line.name: line for line in trace(perceptron.update, W, x, y, inside=[perceptron.predict])}
        for y in (0, 1)
    )
    assert [name for name in wrong if name not in right] == ["update: W[y]", "update: W[y_hat]"]
    assert list(wrong)[2:5] == ["predict: scores", "predict: return", "update: y_hat"]
    assert wrong["update: W[y]"].variables["W"].tolist() == [[0, 0], [1, 2]]
    assert wrong["update: return"].variables["return"].tolist() == [[-1, -2], [1, 2]]
    code = wrong["update: W[y]"].marked_in(perceptron.predict, perceptron.update)
    assert code.lines[code.marked].strip() == "W[y] += x"
    assert sys.gettrace() is earlier
