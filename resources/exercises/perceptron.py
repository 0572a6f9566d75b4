"""Exercise: the multi-class perceptron.

Write the two functions below with numpy. To check them, open this file in digitpad's window, or run

    digitpad check perceptron perceptron.py

Once they pass, the window trains your perceptron on MNIST, and it reads the pad.

    W    (classes, inputs)    row k holds w_k, the weights of class k
    x    (inputs,)            one example; an image has 784 values from 0 to 1
    y    an integer           the true class, counted from 0

The checks use several numbers of classes and inputs, so take them from the shapes.
"""

import numpy as np


def predict(W, x):
    """Return the class with the largest score. A tie goes to the smaller class.

        score_k = sum over i of W[k, i] * x[i]
        answer  = the k with the largest score_k

    Here the scores are 1*1 + 0*2 = 1 and 0*1 + 1*2 = 2:

    >>> int(predict(np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([1.0, 2.0])))
    1
    """
    raise NotImplementedError


def update(W, x, y):
    """Return the weights after seeing x. You may change W itself and return it.

    If the answer is right, nothing changes. If it is wrong, two rows do:

        w_y       becomes  w_y + x
        w_answer  becomes  w_answer - x

    Here the answer is 1, as above, but the true class is 0:

    >>> update(np.array([[1.0, 0.0], [0.0, 1.0]]), np.array([1.0, 2.0]), 0).tolist()
    [[2.0, 2.0], [-1.0, -1.0]]
    """
    raise NotImplementedError
