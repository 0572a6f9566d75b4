"""Dialogs. They do not block, so training and saving go on behind them."""

from collections.abc import Callable, Sequence
from pathlib import Path

from PySide6.QtWidgets import QDialog, QDialogButtonBox, QFileDialog, QWidget

from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label, column, text_field

Mode = QFileDialog.FileMode
Standard = QDialogButtonBox.StandardButton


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


def ask_for_text(
    parent: QWidget,
    title: str,
    question: str,
    then: Callable[[str], object],
    text: str = "",
    hint: str = "",
    longest: int = 10_000,
) -> None:
    """If `then` raises InputError, the dialog stays open and shows why."""
    dialog = QDialog(parent.window())
    dialog.setWindowTitle(title)
    field = text_field(question, "", longest)
    field.setText(text)
    field.setPlaceholderText(hint)
    field.setMinimumWidth(theme.px(420))
    field.selectAll()
    problem = Label(colour=theme.ERROR, wrap=True)
    buttons = QDialogButtonBox(Standard.Ok | Standard.Cancel)

    def accept() -> None:
        try:
            then(field.text())
        except InputError as error:
            problem.setText(str(error))
        else:
            dialog.accept()

    buttons.accepted.connect(accept)
    buttons.rejected.connect(dialog.reject)
    layout = column(Label(question, 16, bold=True), field, problem, buttons)
    layout.setContentsMargins(*[theme.px(16)] * 4)
    dialog.setLayout(layout)
    dialog.finished.connect(dialog.deleteLater)
    dialog.open()
