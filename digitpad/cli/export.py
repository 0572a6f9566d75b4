"""digitpad export"""

from pathlib import Path

from digitpad.api.model import run_of
from digitpad.cli.common import print_json
from digitpad.errors import InputError
from digitpad.export.formats import format_of, write


def export(name: str, out: Path, as_json: bool) -> None:
    chosen = format_of(out)
    run = run_of(name)
    if out.resolve() == Path(name).resolve():
        raise InputError(f"--out {out} would overwrite the model; choose another name.")
    write(run, out)
    if as_json:
        print_json(
            file=str(out), format=chosen, kind=run.model.kind, classes=run.history.classes.names
        )
    else:
        print(f"Saved to {out}")
