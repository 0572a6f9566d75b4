"""Exercise: softmax regression.

Write the three functions below with numpy. To check them, open this file in digitpad's window, or
run

    digitpad check softmax softmax.py

Once they pass, the window trains your model on MNIST by gradient descent, and it reads the pad.

    W    (classes, inputs)    row k holds w_k, the weights of class k; there is no bias
    X    (n, inputs)          an example in each row; an image has 784 values from 0 to 1
    y    (n,) integers        each example's true class, counted from 0
    A    (n, classes)         the scores: an example x has the score a_k = w_k . x for class k

The checks use several numbers of classes and inputs, so take them from the shapes.
"""

import numpy as np


def softmax(A):
    """Return each row's probabilities, with the shape of A.

        p_k = exp(a_k) / (sum over j of exp(a_j))

    It must also work for scores such as 1000, although exp(1000) overflows.

    In the first row here, the exponentials are 1 and 3:

    >>> np.round(softmax(np.array([[0.0, np.log(3)], [5.0, 5.0]])), 2).tolist()
    [[0.25, 0.75], [0.5, 0.5]]
    """
    raise NotImplementedError


def loss(W, X, y):
    """Return the mean cross-entropy, as one number. The logarithm is the natural one.

        L = the mean, over the examples, of -log(p_y)

    Here p_y is the probability that the model gives to the example's true class. With zero
    weights and two classes it is 1/2, so the loss is log(2):

    >>> round(float(loss(np.zeros((2, 2)), np.array([[1.0, 2.0]]), np.array([0]))), 3)
    0.693
    """
    raise NotImplementedError


def gradient(W, X, y):
    """Return the gradient of that loss, with the shape of W.

        dL/dw_k = the mean, over the examples, of (p_k - t_k) * x

    The target t_k is 1 if k is the example's true class, and 0 otherwise. In the same example,
    p is (1/2, 1/2) and t is (1, 0), so the rows are -x/2 and x/2:

    >>> gradient(np.zeros((2, 2)), np.array([[1.0, 2.0]]), np.array([0])).tolist()
    [[-0.5, -1.0], [0.5, 1.0]]
    """
    raise NotImplementedError
