"""Whether a copied command or script still gives the set that its run learnt from."""

from collections.abc import Callable
from pathlib import Path

from digitpad.data.collection import Collection
from digitpad.data.training_data import SetRecord
from digitpad.data.writers import WRITERS
from digitpad.jobs import tasks
from digitpad.jobs.client import Listener, Worker
from digitpad.runs.run import Run
from digitpad.state.datasets import Datasets
from digitpad.state.entry import Entry


def tell_of_copy(
    entry: Entry, news: str, datasets: Datasets, worker: Worker, tell: Callable[[str], None]
) -> None:
    """Tell the news, after any warning. Only reading a file shows whether it has changed."""
    run, record = entry.run, entry.set_record
    if record is None:
        tell(news)
        return
    own, source = datasets.get(record.key), Path(record.arguments[1])
    if not source.is_absolute():
        tell(f"{_about_unsaved(record, own)} {news}")
        return

    def report(problem: str) -> None:
        warning = f"{problem} {_remedy(record, own)}" if problem else _about_edits(run, record, own)
        tell(f"{warning} {news}".lstrip())

    def fail(why: str) -> None:
        report(f"The copied code will not run: {why}")

    tell(f"Checking that {source.name} is unchanged… {news}")
    listener = Listener(piece=report, failed=fail)
    worker.submit(tasks.check_source, (record, run.history, run.model.settings.seed), listener)


def _about_unsaved(record: SetRecord, own: Collection | None) -> str:
    if own is None:
        return (
            "The set was removed and has no file, so the copied code cannot repeat this run. "
            "Restore the set, and copy again."
        )
    if not record.matches(own):
        return (
            "The set has changed since this run, so the copied code cannot repeat it. Undo the "
            "changes, or train again and copy the new run."
        )
    if own.has_test_part and record.groups:
        return (
            "No file format holds both this set's test part and its writers, so the copied code "
            "cannot repeat this run."
        )
    save = f"Save the set as {record.arguments[1]}, {_how_to_save(own)}"
    return f"The set was made or changed in this window, so it is not in a file yet. {save}."


def _remedy(record: SetRecord, own: Collection | None) -> str:
    if own is None or not record.matches(own):
        return "Restore that file, or train again and copy the new run."
    return f"Save the set {_how_to_save(own)}, and use that name in the copied code."


def _how_to_save(own: Collection) -> str:
    form = WRITERS["idx" if own.has_test_part else "drawings"].title
    return f"from the Data tab (Save as > {form})"


def _about_edits(run: Run, record: SetRecord, own: Collection | None) -> str:
    """For a run whose file is as it was."""
    if own is None:
        return "The set was removed, but the copied code repeats this run from the original file."
    if record.matches(own) and (record.is_mixed or own.classes == run.history.classes):
        return ""
    return (
        "The set has changed since this run, and the copied code reads the original file. To "
        "include the changes, train again and copy the new run."
    )
