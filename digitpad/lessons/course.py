"""Every lesson, in the order in which it is taught."""

from digitpad.errors import InputError, excerpt
from digitpad.lessons import (
    activations,
    averaging,
    backpropagation,
    batches,
    cross_entropy,
    dropout,
    few_examples,
    gradient,
    knn_code,
    knn_regression,
    lagrange,
    layers,
    likelihood,
    linear,
    losses,
    max_entropy,
    metrics_code,
    mlp_code,
    model_size,
    moment_matching,
    neighbours,
    perceptron,
    perceptron_code,
    pixels,
    regularisation,
    search_trees,
    shift,
    softmax,
    softmax_code,
    threshold,
)
from digitpad.lessons.lesson import Lesson

LECTURES = {
    "Lecture 1: Feedforward networks": {
        "Linear classifiers": [pixels, linear, perceptron, perceptron_code],
        "Probabilities and gradients": [
            softmax,
            likelihood,
            cross_entropy,
            gradient,
            softmax_code,
            batches,
            regularisation,
        ],
        "Networks": [layers, backpropagation, mlp_code, losses, activations, dropout],
    },
    "Lecture 2: Softmax, F-scores and k-NN": {
        "Where softmax comes from": [lagrange, max_entropy, moment_matching],
        "Measuring a classifier": [threshold, averaging, metrics_code],
        "Nearest neighbours": [neighbours, knn_code, knn_regression, model_size, search_trees],
        "Beyond the test set": [shift, few_examples],
    },
}

LESSONS: dict[str, Lesson] = {
    file.LESSON.name: file.LESSON
    for chapters in LECTURES.values()
    for files in chapters.values()
    for file in files
}


def lesson_called(name: str) -> Lesson:
    if lesson := LESSONS.get(name.lower().replace("_", "-")):
        return lesson
    raise InputError(f"There is no lesson '{excerpt(name)}'; digitpad lesson lists them.")
