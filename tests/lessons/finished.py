"""The results of the lessons' experiments, which take a minute to compute and so are shared."""

from digitpad.lessons.lab import sample_digit
from digitpad.lessons.running import with_results
from digitpad.state.experiments import Call

_results = {}


def keep_results_of(player):
    """Keep what the worker has found for the lesson on show."""
    for call in player._calls.values():
        _results[call] = player._experiments[call].results


def default_values(lesson):
    """What `with_results` gives. It computes only if no lecture has shown these results."""
    values = lesson.defaults | dict.fromkeys(("digit", "raw"), sample_digit())
    for experiment in lesson.experiments:
        call = Call.of(experiment, values)
        if call not in _results:
            return with_results(lesson, {})
        values[experiment.__name__] = _results[call]
    return values
