"""A progress bar for a terminal or a notebook. Anywhere else, such as in a pipe, there is none."""

import html
import sys
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

Update = Callable[[float, str], object]  # the share that is done, and what is being done
NOTEBOOK_SECONDS = 0.2  # between updates, and before work counts as slow enough for a bar


def progress_bar(at_once: bool = False) -> AbstractContextManager[Update]:
    """Unless `at_once`, a notebook shows it only for slow work."""
    shell = sys.modules["IPython"].get_ipython() if "IPython" in sys.modules else None
    if hasattr(shell, "kernel"):
        return _in_a_notebook(at_once)
    if sys.stderr and sys.stderr.isatty():
        return _in_a_terminal()
    return no_progress_bar()


def no_progress_bar() -> AbstractContextManager[Update]:
    return nullcontext(lambda share, text: None)


@contextmanager
def _in_a_terminal() -> Iterator[Update]:
    from rich.console import Console
    from rich.progress import BarColumn, Progress, TextColumn, TimeRemainingColumn

    columns = TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
    with Progress(*columns, console=Console(stderr=True), transient=True) as bar:
        task = bar.add_task("", total=1)
        yield lambda share, text: bar.update(task, completed=share, description=text)


@contextmanager
def _in_a_notebook(at_once: bool) -> Iterator[Update]:
    """Plain HTML, since rich's bar would need the ipywidgets extension."""
    display: Any = sys.modules["IPython"].display.display
    handle, due = None, time.monotonic() + (0 if at_once else NOTEBOOK_SECONDS)

    def update(share: float, text: str) -> None:
        nonlocal handle, due
        if time.monotonic() < due:
            return
        due = time.monotonic() + NOTEBOOK_SECONDS
        bar = {
            "text/html": f'<progress value="{share:.3f}"></progress> {html.escape(text)}',
            "text/plain": f"{text}: {share:.0%}",
        }
        if handle is None:
            handle = display(bar, raw=True, display_id=True)
        else:
            handle.update(bar, raw=True)

    try:
        yield update
    finally:
        if handle is not None:
            handle.update({"text/html": "", "text/plain": ""}, raw=True)
