"""The settings in which runs differ, for a table's columns and a legend's entries."""

from collections.abc import Sequence
from typing import Any

from digitpad.errors import counted, excerpt
from digitpad.models.settings import Settings
from digitpad.models.specs import Spec, as_text
from digitpad.runs.run import Run

IN_EXAMPLES = ("resumed_at", "rate_at")  # stored as counts of examples, and shown as epochs
MOST_NAMED, MOST_CHARACTERS = 4, 64  # so that an entry fits one line of a legend
DATA = "data"  # not a setting, but runs may differ in it too


def setting_value(run: Run, name: str) -> Any:
    """Epochs count those before it was trained further."""
    value: Any = getattr(run.model.settings, name, "")
    if name in IN_EXAMPLES and value:
        return tuple(round(seen / max(1, run.history.train_count), 2) for seen in value)
    if name == "epochs" and len(run.model.settings.beginnings()) > 1:
        return round(run.planned_epochs, 2)
    return value


def differing(runs: Sequence[Run]) -> dict[str, Spec]:
    """The settings in which runs of one kind differ."""
    values: dict[tuple[str, str], set[object]] = {}
    specs: dict[str, Spec] = {}
    for run in runs:
        for name, spec in run.model.settings.specs().items():
            seen = values.setdefault((run.model.kind, name), set())
            seen.add(setting_value(run, name))
            if len(seen) > 1:
                specs[name] = spec
    return specs


def _phrase(run: Run, name: str) -> str:
    if name == DATA:
        return f"trained on {excerpt(run.history.data_text, 24)}"
    spec, value = run.model.settings.specs()[name], setting_value(run, name)
    label = spec.label if spec.label[1:2].isdigit() else spec.label[0].lower() + spec.label[1:]
    if spec.switch:
        return f"{label} {'on' if value else 'off'}"
    if name in IN_EXAMPLES and value:
        label += " epoch"
    return f"{label} {excerpt(as_text(value), 24)}"


def _names_to_tell(alike: Sequence[Run], runs: Sequence[Run]) -> list[str]:
    """For the runs of one kind. Those that tell most of them apart come first."""
    specs = differing(alike)
    names = sorted(specs, key=lambda name: not specs[name].main)
    if len({run.history.data_text for run in runs}) > 1:
        names.insert(0, DATA)
    # Other kinds can be compared only in the settings that every kind has.
    shared = (name for name in Settings.specs() if name not in names)
    names += [name for name in shared if len({setting_value(run, name) for run in runs}) > 1]
    phrases = [{name: _phrase(run, name) for name in names} for run in alike]
    ordered: list[str] = []

    def told_apart_with(name: str) -> int:
        return len({tuple(own[each] for each in (*ordered, name)) for own in phrases})

    while names:
        ordered.append(max(names, key=told_apart_with))
        names.remove(ordered[-1])
    return ordered


def differences_text(run: Run, runs: Sequence[Run]) -> str:
    """Such as "learning rate 0.01, dropout 0.5". Empty if the runs do not differ."""
    alike = [each for each in runs if each.model.kind == run.model.kind]
    names = _names_to_tell(alike, runs)
    count = min(len(names), MOST_NAMED)

    def text_of(each: Run) -> str:
        return ", ".join(_phrase(each, name) for name in names[:count])

    # Every run of a kind names the same settings, so that the entries can be compared.
    while count > 1 and max(len(text_of(each)) for each in alike) > MOST_CHARACTERS:
        count -= 1
    others = len(names) - count
    return f"{text_of(run)} and {counted(others, 'other setting')}" if others else text_of(run)
