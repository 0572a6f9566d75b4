"""A model's answers in the terms of a set, whose classes may differ in order or in number."""

from dataclasses import replace

import numpy as np

from digitpad.data.classes import Classes
from digitpad.data.examples import Examples, Floats, Integers
from digitpad.errors import InputError, excerpt
from digitpad.metrics.results import Results
from digitpad.models.answers import results_from
from digitpad.models.base import AnyModel


def as_the_models(examples: Examples, classes: Classes, own: Classes) -> Classes:
    """Where a file has only numbers and the model only names, a number is the index of a class."""
    has_numbers = any(name.isdecimal() for name in own)
    fits = examples.labels.max(initial=0) < len(own) < len(classes)
    return own if fits and not (classes.are_named or has_numbers) else classes


def check_classes_known(
    labels: Integers, classes: Classes, source: str, own: Classes, model: str = "the model"
) -> None:
    """Refuse a set whose labels include a class that a model with the classes `own` lacks."""
    if classes.go_by_number and len(classes) == len(own):
        return
    for label in np.unique(labels).tolist():
        if classes[label] not in own.names:
            raise InputError(
                f"{source} has a class '{classes[label]}', which {model} lacks; its classes are "
                f"{excerpt(', '.join(own))}."
            )


def joint_classes(of_the_set: Classes, *of_models: Classes) -> Classes:
    """The set's classes, followed by the models' classes that none of them is paired with."""
    if all(
        len(own) == len(of_the_set) and -1 not in own.order_for(of_the_set) for own in of_models
    ):
        return of_the_set
    names = dict.fromkeys(name for each in (of_the_set, *of_models) for name in each.names)
    return replace(of_the_set, names=tuple(names))


def answer_names(own: Classes, classes: Classes) -> Classes:
    """What a model with the classes `own` calls each of `classes`."""
    pairs = zip(own.order_for(classes), classes.names, strict=True)
    return replace(own, names=tuple(own[label] if label >= 0 else name for label, name in pairs))


def matched_answers(scores: Floats, own: Classes, classes: Classes) -> Integers:
    """As labels of `classes`, which must include the model's: see `joint_classes`."""
    order = own.order_for(classes)
    return np.array([order.index(label) for label in range(len(own))])[scores.argmax(axis=1)]


def matched_results(
    model: AnyModel, scores: Floats, labels: Integers, own: Classes, classes: Classes
) -> Results:
    """A class that the model lacks has probability 0."""
    order = np.array(own.order_for(classes))
    probabilities = results_from(model, scores, labels).probabilities[:, order]
    probabilities[:, order < 0] = 0
    return Results(labels, matched_answers(scores, own, classes), probabilities)
