"""digitpad lecture"""

from pathlib import Path

from digitpad.cli.common import print_json
from digitpad.errors import InputError, counted, excerpt
from digitpad.lectures.built_in import NAMES, built_in
from digitpad.lectures.files import check_handout_target, read_faultless


def lecture(name: str | None, handout: Path | None, as_json: bool) -> int:
    if name is None:
        if handout:
            raise InputError(
                "--handout needs a lecture's FILE.md or NAME; digitpad lecture lists them."
            )
        _list(as_json)
        return 0
    path = None if name.lower() in NAMES else Path(name)
    if path and not (path.suffix or path.exists()):
        raise InputError(
            f"'{excerpt(name)}' is neither a file nor a built-in lecture ({', '.join(NAMES)})."
        )
    chosen = read_faultless(path) if path else built_in(name.lower())
    if handout:
        check_handout_target(handout, chosen)
        from digitpad.gui.app import print_handout

        print_handout(chosen, handout)
    elif not as_json:
        from digitpad.gui.app import show_lecture

        return show_lecture(path or chosen.key)
    if as_json:
        for index, step in enumerate(chosen.steps):
            print_json(index=index, kind=step.kind, title=step.title)
    else:
        print(f"Saved {counted(len(chosen.steps), 'page')} to {handout}")
    return 0


def _list(as_json: bool) -> None:
    for name in NAMES:
        each = built_in(name)
        if as_json:
            print_json(name=name, title=each.title)
        else:
            print(f"{name}  {each.title} ({len(each.steps)} steps)")
