"""The settings and the command that make a run again, or take it further."""

import shlex

from digitpad.data import mnist, styles
from digitpad.data.training_data import SetRecord
from digitpad.errors import InputError
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.settings import MOST_BY_HAND, EpochSettings, Settings
from digitpad.models.specs import as_text
from digitpad.runs.run import Run


def _check_settings_made(run: Run, set_record: SetRecord | None) -> None:
    settings, history = run.model.settings, run.history
    if set_record or history.data_text == mnist.NAME:
        real = settings.part_sizes(set_record.available if set_record else mnist.TRAIN_COUNT)[0]
        more = settings.styles * styles.count_for(real) + history.mixed_count
        if history.train_count == real + more:
            return
    raise InputError("This model was taught by hand, or learnt from data that is not here.")


def settings_to_repeat(run: Run, set_record: SetRecord | None = None) -> Settings:
    _check_settings_made(run, set_record)
    stopped = run.history.outcome == "unfinished"
    return run.model.settings.changed(stop_after=run.history.seen if stopped else "never")


def settings_to_go_on(run: Run, set_record: SetRecord | None = None) -> Settings:
    _check_settings_made(run, set_record)
    settings = run.model.settings
    if not isinstance(settings, EpochSettings):
        raise InputError(f"{run.model.title} has no epochs, so it cannot be trained further.")
    resumed_at = [at for at in settings.resumed_at if at < run.history.seen]
    if len(resumed_at) == MOST_BY_HAND:
        raise InputError(f"A run can be trained further {MOST_BY_HAND} times at most.")
    return settings.changed(resumed_at=(*resumed_at, run.history.seen), stop_after="never")


def command_for(run: Run, set_record: SetRecord | None = None) -> str:
    """From whichever preset needs the fewest changes."""
    settings, model = settings_to_repeat(run, set_record), run.model

    def changes_to(preset: str) -> list[str]:
        usual = model.preset(preset)
        return [
            f"--set {name}={as_text(value)}"
            for name, value in settings
            if value != getattr(usual, name)
        ]

    preset = min(model.presets, key=lambda name: (len(changes_to(name)), name != DEFAULT_PRESET))
    data = [shlex.join(set_record.arguments)] if set_record else []
    return " ".join(["digitpad train", model.kind, "--preset", preset, *changes_to(preset), *data])
