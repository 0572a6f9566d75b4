"""A lesson from start to end, with no window."""

from digitpad.lessons.lab import sample_digit
from digitpad.lessons.lesson import Lesson, Values, arguments_for
from digitpad.lessons.scene import Scene


def with_results(lesson: Lesson, changes: Values) -> Values:
    """The controls' values, and what every experiment finds with them."""
    values = lesson.defaults | {"digit": sample_digit(), "raw": sample_digit()} | changes
    for experiment in lesson.experiments:
        for results in experiment(*arguments_for(experiment, values)):
            if results is not None:
                values[experiment.__name__] = results
    return values


def scene_of(lesson: Lesson, values: Values) -> Scene:
    """An experiment that has found nothing yet counts as an empty list."""
    nothing: Values = {experiment.__name__: [] for experiment in lesson.experiments}
    return lesson.show(*arguments_for(lesson.show, nothing | values))
