"""The settings and the command that make a run again, or take it further."""

from digitpad.data import mnist, styles
from digitpad.errors import InputError
from digitpad.models.base import DEFAULT_PRESET
from digitpad.models.run import Run
from digitpad.models.settings import MOST_BY_HAND, EpochSettings, Settings
from digitpad.models.specs import as_text


def _check_settings_made(run: Run) -> None:
    settings = run.model.settings
    if run.history.data == mnist.NAME:
        real = settings.part_sizes(mnist.TRAIN_COUNT)[0]
        if run.history.train_count == real + settings.styles * styles.count_for(real):
            return
    raise InputError("This model was taught by hand, or learnt from other data than MNIST.")


def settings_to_repeat(run: Run) -> Settings:
    _check_settings_made(run)
    stopped = run.history.outcome == "unfinished"
    return run.model.settings.changed(stop_after=run.history.seen if stopped else "never")


def settings_to_go_on(run: Run) -> Settings:
    _check_settings_made(run)
    settings = run.model.settings
    if not isinstance(settings, EpochSettings):
        raise InputError(f"{run.model.title} has no epochs, so it cannot be trained further.")
    resumed_at = [at for at in settings.resumed_at if at < run.history.seen]
    if len(resumed_at) == MOST_BY_HAND:
        raise InputError(f"A run can be trained further {MOST_BY_HAND} times at most.")
    return settings.changed(resumed_at=(*resumed_at, run.history.seen), stop_after="never")


def command_for(run: Run) -> str:
    """From whichever preset needs the fewest changes."""
    settings, model = settings_to_repeat(run), run.model

    def changes_to(preset: str) -> list[str]:
        usual = model.preset(preset)
        return [
            f"--set {name}={as_text(value)}"
            for name, value in settings
            if value != getattr(usual, name)
        ]

    preset = min(model.presets, key=lambda name: (len(changes_to(name)), name != DEFAULT_PRESET))
    return " ".join(["digitpad train", model.kind, "--preset", preset, *changes_to(preset)])
