"""File dialogs. They do not block, so training and saving go on behind them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QFileDialog, QWidget

Mode = QFileDialog.FileMode


def _dialog(parent: QWidget, title: str, what: str, suffixes: Sequence[str]) -> QFileDialog:
    dialog = QFileDialog(parent.window(), title)
    if suffixes:
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in suffixes)
        dialog.setNameFilters([f"{what} ({patterns})", "All files (*)"])
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
    dialog.finished.connect(dialog.deleteLater)
    return dialog


def ask_to_open(
    parent: QWidget,
    title: str,
    what: str,
    suffixes: Sequence[str],
    then: Callable[[list[Path]], object],
    mode: Mode = Mode.ExistingFile,
) -> None:
    dialog = _dialog(parent, title, what, suffixes)
    dialog.setFileMode(mode)
    dialog.filesSelected.connect(lambda names: then([*map(Path, names)]))
    dialog.open()


def ask_to_save(
    parent: QWidget, title: str, name: str, suffix: str, then: Callable[[Path], object]
) -> None:
    dialog = _dialog(parent, title, f"{suffix} files", [suffix] if suffix else [])
    dialog.setAcceptMode(QFileDialog.AcceptMode.AcceptSave)
    dialog.setDefaultSuffix(suffix)
    dialog.selectFile(name + suffix)

    def finish(chosen: str) -> None:
        """Qt takes the ".1" of "Lecture 3.1" for a suffix."""
        if chosen.lower().endswith(suffix):
            then(Path(chosen))
        elif Path(chosen + suffix).exists():  # so that replacing it is asked about
            ask_to_save(parent, title, chosen, suffix, then)
        else:
            then(Path(chosen + suffix))

    dialog.fileSelected.connect(finish)
    dialog.open()
