"""digitpad train"""

from dataclasses import replace
from pathlib import Path

import numpy as np

from digitpad.cli.common import name_and_value, print_json, progress_bar, scores_with_progress
from digitpad.cli.data import for_training, order_for
from digitpad.data.sources import Options
from digitpad.errors import InputError
from digitpad.files import check_writable
from digitpad.metrics.confusion import Confusion
from digitpad.metrics.counts import percent
from digitpad.models.registry import model_type
from digitpad.runs import model_file
from digitpad.training import loop


def train(
    kind: str,
    preset: str,
    changes: list[str],
    source: str,
    options: Options,
    mix: str | None,
    out: Path | None,
    as_json: bool,
) -> None:
    model = model_type(kind)
    settings = model.preset(preset.lower(), dict(map(name_and_value, changes)))
    if out:
        check_writable(out)
        if out.resolve() in (Path(name).resolve() for name in (source, mix) if name):
            raise InputError(f"--out {out} would overwrite the data; choose another name.")
    data = for_training(
        source, replace(options, transpose=False) if mix else options, settings.seed
    )
    if mix:
        own = for_training(mix, options, settings.seed)
        labels = np.array(order_for(own.train, own.classes, mix, data.classes))[own.train.labels]
        data = replace(data, mixed_in=replace(own, train=replace(own.train, labels=labels)))
    with progress_bar() as bar:
        task = bar.add_task(f"Training {model.title}", total=1)
        for run in loop.train(model, settings, data):
            bar.update(task, completed=run.share_done, description=run.progress_text)
    if out:
        model_file.save(run, out)
    answers = scores_with_progress(run.model, data.test.images).argmax(axis=1)
    accuracy = Confusion.of(data.test.labels, answers, len(data.classes)).accuracy
    history = run.history
    if as_json:
        print_json(
            kind=model.kind,
            settings=run.model.settings.model_dump(),
            accuracy=accuracy,
            seconds=history.seconds,
            epochs=history.epoch,
            train_count=history.train_count,
            validation_count=history.validation_count,
            test_count=len(data.test),
        )
        return
    print(model.title, run.model.settings.as_typed())
    print(" ".join(filter(None, [run.outcome_text, settings.remark()])))
    print(f"Test accuracy: {percent(accuracy, 2)} of {len(data.test):,} digits.")
    if out:
        print(f"Saved to {out}")
