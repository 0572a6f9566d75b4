"""Exercise: the confusion matrix and F-scores.

Write the two functions below with numpy. To check them, open this file in digitpad's window, or run

    digitpad check metrics metrics.py

    y          (n,) integers    each example's true class, from 0 to 9
    answers    (n,) integers    the class that a model gave to each example
    C          (10, 10)         a confusion matrix, with at least one example in it
"""

import numpy as np


def confusion(y, answers):
    """Return the 10 by 10 confusion matrix, which has a row for each true class.

        C[i, j] = the number of examples of the true class i that were given the answer j

    Here two of the three 0s are read as 1s:

    >>> C = confusion(np.array([0, 0, 0, 1]), np.array([0, 1, 1, 1]))
    >>> C[:2, :2].astype(int).tolist()
    [[1, 2], [0, 1]]
    """
    raise NotImplementedError


def f_score(C, beta, average):
    """Return the F-score of all the classes together, as one number.

    For one class, TP counts its examples that were given it, FN its examples that were given
    another class, and FP the other classes' examples that were given it.

        precision  P = TP / (TP + FP)
        recall     R = TP / (TP + FN)
        F = (1 + beta**2) * P * R / (beta**2 * P + R), or 0 if TP is 0

    If average is "micro", sum TP, FP and FN over the classes, and compute one F from the sums.
    If it is "macro", take the mean of the classes' F, and leave out any class that is neither a
    true class nor an answer.

    Here class 0 has P = 1 and R = 1/2, so its F is 2/3. Class 1 has P = 2/3 and R = 1, so its F
    is 4/5. The sums give P = R = 3/4.

    >>> C = np.zeros((10, 10), int)
    >>> C[:2, :2] = [[1, 1], [0, 2]]
    >>> [round(float(f_score(C, 1, average)), 3) for average in ("macro", "micro")]
    [0.733, 0.75]
    """
    raise NotImplementedError
