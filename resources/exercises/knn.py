"""Exercise: k-nearest neighbours.

Write the two functions below with numpy. To check them, open this file in digitpad's window, or run

    digitpad check knn knn.py

Once they pass, the window stores digits from MNIST, and your functions read the pad.

    X         (n, inputs)      a stored example in each row
    x         (inputs,)        the example to classify
    labels    (n,) integers    each stored example's class, from 0 to 9
"""

import numpy as np


def distances(X, x, p):
    """Return the L_p distance from x to each row e of X, with the shape (n,).

        d = (sum over i of |e_i - x_i| ** p) ** (1 / p)

    For p = np.inf, it is the largest |e_i - x_i|. X and x may be floats, or pixels of type uint8.

    The differences for the second row here are 3 and 4:

    >>> X, x = np.array([[1.0, 1.0], [4.0, 5.0]]), np.array([1.0, 1.0])
    >>> [distances(X, x, p).tolist() for p in (1, 2, np.inf)]
    [[0.0, 7.0], [0.0, 5.0], [0.0, 4.0]]
    """
    raise NotImplementedError


def vote(distances, labels, k, weights):
    """Return the probabilities of the ten classes, with the shape (10,).

    The k nearest examples vote. Of two at the same distance, the earlier counts as nearer. A
    class's probability is its share of the voters' weight, and a voter at distance d has the weight

        1          if weights is "uniform"
        1 / d      if it is "inverse"; but any voters at distance 0 share all the weight equally
        exp(-d)    if it is "softmax"; this must also work for d = 1000, where exp(-d) underflows

    Here the two nearest have the classes 2 and 0, and the weights 1 and 1/3:

    >>> np.round(vote(np.array([3.0, 1.0, 9.0]), np.array([0, 2, 1]), 2, "inverse"), 2).tolist()
    [0.25, 0.0, 0.75, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0, 0.0]
    """
    raise NotImplementedError
