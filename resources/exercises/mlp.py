"""Exercise: a multi-layer perceptron with one hidden layer, and backpropagation.

Write the two functions below with numpy. To check them, open this file in digitpad's window, or run

    digitpad check mlp mlp.py

Once they pass, the window trains your network on MNIST, and it reads the pad.

    W1   (hidden, inputs)     b1   (hidden,)
    W2   (classes, hidden)    b2   (classes,)
    X    (n, inputs)          an example in each row; an image has 784 values from 0 to 1
    y    (n,) integers        each example's true class, counted from 0

The checks use several sizes of each layer, so take them from the shapes.
"""

import numpy as np


def forward(W1, b1, W2, b2, X):
    """Return the probabilities, with the shape (n, classes). For one example x:

        z   = W1 x + b1
        h   = ReLU(z), which is max(z, 0) for each unit
        a   = W2 h + b2
        p_k = exp(a_k) / (sum over j of exp(a_j))

    It must also work for scores such as 1000, although exp(1000) overflows.

    Here z is (2, -2), h is (2, 0) and a is (2, 2):

    >>> W1, b1 = np.array([[1.0], [-1.0]]), np.zeros(2)
    >>> W2, b2 = np.array([[1.0, 1.0], [0.0, 3.0]]), np.array([0.0, 2.0])
    >>> forward(W1, b1, W2, b2, np.array([[2.0]])).tolist()
    [[0.5, 0.5]]
    """
    raise NotImplementedError


def gradients(W1, b1, W2, b2, X, y):
    """Return dW1, db1, dW2 and db2, each with the shape of its weights.

    They are the gradients of L, the mean over the examples of -log(p_y). For one example, with a
    target t_k that is 1 for the true class and 0 for the others, the chain rule gives:

        dL/da_k = p_k - t_k
        dL/dh_j = sum over k of W2[k, j] * dL/da_k
        dL/dz_j = dL/dh_j where z_j > 0, and 0 elsewhere

        dW2[k, j] = dL/da_k * h_j        db2[k] = dL/da_k
        dW1[j, i] = dL/dz_j * x_i        db1[j] = dL/dz_j

    In the same example, with the true class 0, dL/da is (-0.5, 0.5), dL/dh is (-0.5, 1) and
    dL/dz is (-0.5, 0):

    >>> W1, b1 = np.array([[1.0], [-1.0]]), np.zeros(2)
    >>> W2, b2 = np.array([[1.0, 1.0], [0.0, 3.0]]), np.array([0.0, 2.0])
    >>> dW1, db1, dW2, db2 = gradients(W1, b1, W2, b2, np.array([[2.0]]), np.array([0]))
    >>> dW1.tolist(), db1.tolist()
    ([[-1.0], [0.0]], [-0.5, 0.0])
    >>> dW2.tolist(), db2.tolist()
    ([[-1.0, 0.0], [1.0, 0.0]], [-0.5, 0.5])
    """
    raise NotImplementedError
