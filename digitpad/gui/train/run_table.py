"""The runs as a table, with a column for each setting in which runs of one kind differ."""

from functools import cache, lru_cache
from typing import Any

import numpy as np
from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtGui import QIcon, QPixmap
from PySide6.QtWidgets import QHeaderView, QTableView

from digitpad.charts.chart import Dots
from digitpad.gui import theme
from digitpad.gui.widgets.key import paint_dot
from digitpad.gui.widgets.painter import Painter
from digitpad.gui.widgets.table import Cell, Cells, Index, Role, Table
from digitpad.metrics.counts import percent
from digitpad.models.run import Measure, Run
from digitpad.models.settings import Settings
from digitpad.models.specs import Spec, as_text
from digitpad.project.logbook import MOST_RUNS, Page
from digitpad.project.shelf import Shelf

NAN = float("nan")
IN_EXAMPLES = ("resumed_at", "rate_at")
RESULTS = {
    "Run": "Tick a run to plot it. The bold ones read the pad.",
    "Validation": "The accuracy at the last point of the curve, on validation digits.",
}
LAST_RESULTS = {
    "Training": "The accuracy at the last point, on digits that it learnt from.",
    "Seconds": "The time that training took.",
}


def _value(run: Run, name: str) -> Any:
    """Epochs count those before it was trained further."""
    value: Any = getattr(run.model.settings, name, "")
    if name in IN_EXAMPLES and value:
        return tuple(round(seen / max(1, run.history.train_count), 2) for seen in value)
    if name == "epochs" and len(run.model.settings.beginnings()) > 1:
        return round(run.planned_epochs, 2)
    return value


def differing(pages: list[Page]) -> dict[str, Spec]:
    values: dict[tuple[str, str], set[object]] = {}
    specs: dict[str, Spec] = {}
    for page in pages:
        for name, spec in page.entry.run.model.settings.specs().items():
            values.setdefault((page.entry.kind, name), set()).add(_value(page.entry.run, name))
            if len(values[page.entry.kind, name]) > 1:
                specs[name] = spec
    return specs


_as_typed = lru_cache(MOST_RUNS)(Settings.as_typed)


@cache
def _icon(colour: str, shape: int) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with Painter(pixmap) as painter:
        paint_dot(painter, 24, 24, Dots([], [], colour, size=32, shape=shape), 1)
    return QIcon(pixmap)


def _accuracy(measure: Measure | None) -> Cell:
    return Cell(measure.accuracy, percent(measure.accuracy)) if measure else Cell(NAN, "n/a")


def _sort_key(value: object) -> tuple[int, Any]:
    """Nothing, then numbers, then lists of them, then words."""
    if value == "" or (isinstance(value, float) and np.isnan(value)):
        return 0, 0
    if not isinstance(value, str):
        return 1, value
    try:
        return 2, [float(word) for word in value.split(",")]
    except ValueError:
        return 3, value.lower()


class _Runs(Cells):
    def __init__(self, shelf: Shelf) -> None:
        super().__init__()
        self.size, self._logbook = 14, shelf.logbook
        self.pages: list[Page] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) if index.column() else super().flags(index) | own

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        page = self.pages[index.row()]
        if role == Role.CheckStateRole:
            self._logbook.show(page, not page.shown)
        else:
            self._logbook.rename(page, value)
        return True


class RunTable(Table):
    def __init__(self, shelf: Shelf) -> None:
        self._runs = _Runs(shelf)
        super().__init__("Runs", "", self._runs)
        self._shelf = shelf
        self.chosen: Page | None = None
        self._sorted_by: tuple[str, bool] | None = None  # a heading, and whether it falls
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setHorizontalScrollMode(QTableView.ScrollMode.ScrollPerPixel)
        self.setEditTriggers(QTableView.EditTrigger.EditKeyPressed)
        self.setTabKeyNavigation(False)
        self.verticalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        self.verticalHeader().setDefaultSectionSize(theme.px(24))
        header = self.horizontalHeader()
        header.setSectionResizeMode(QHeaderView.ResizeMode.Fixed)
        header.sectionClicked.connect(self._sort)

    @property
    def pages(self) -> list[Page]:
        return self._runs.pages

    def _sort(self, column: int) -> None:
        """Falling, then rising, then the newest first again."""
        heading = [*self.cells.headings][column]
        following = {(heading, True): (heading, False), (heading, False): None}
        self._sorted_by = following.get(self._sorted_by or ("", False), (heading, True))
        self.refresh()

    def _cells(self, page: Page, specs: dict[str, Spec], by_data: bool) -> list[Cell]:
        run, chosen = page.entry.run, self.chosen
        last, settings = run.history.curve[-1] if run.history.curve else None, run.model.settings
        tip = f"{page.entry.origin}: {_as_typed(settings)}"
        icon = _icon(*theme.run_look(page.entry.kind, page.look)) if page.shown else None
        cells = [
            Cell(page.name, page.name, self._shelf.is_in_use(page), "", tip, page.shown, icon),
            _accuracy(last.validation if last else None),
        ]  # fmt: skip
        cells += [Cell(run.history.data_text, run.history.data_text)] * by_data
        for name in specs:
            value = _value(run, name)
            alike = chosen and chosen.entry.kind == page.entry.kind
            odd = chosen and alike and value != _value(chosen.entry.run, name)
            plain = value if type(value) in (int, float) else as_text(value)
            cells.append(Cell(plain, as_text(value), bool(odd), theme.WARNING_FILL if odd else ""))
        seconds = Cell(run.history.seconds, f"{run.history.seconds:.1f}")
        return [*cells, _accuracy(last.train if last else None), seconds]

    def refresh(self) -> None:
        if self.state() == QTableView.State.EditingState:  # rows must not move under the editor
            return
        pages = self._shelf.logbook.pages[::-1]
        if self.chosen not in pages:
            self.chosen = self._shelf.page or next(iter(pages), None)
        specs = differing(pages)
        by_data = len({page.entry.run.history.data_text for page in pages}) > 1
        headings = RESULTS | ({"Data": "What it learnt from."} if by_data else {})
        for name, spec in specs.items():
            in_epochs = name in IN_EXAMPLES
            headings[spec.label + " epoch" * in_epochs] = (
                "Done by hand." if in_epochs else spec.help
            )
        headings |= LAST_RESULTS
        rows = [(page, self._cells(page, specs, by_data)) for page in pages]
        heading, falling = self._sorted_by or ("", False)
        column = [*headings].index(heading) if heading in headings else -1
        if column >= 0:
            rows.sort(key=lambda row: _sort_key(row[1][column].value), reverse=falling)
        self._runs.pages = [page for page, _ in rows]
        self.cells.arrow = (column, " ↓" if falling else " ↑")
        with QSignalBlocker(self.selectionModel()):
            self.cells.fill(headings, [cells for _, cells in rows])
            if self.chosen:
                self.selectRow(self.pages.index(self.chosen))
        self._fit_columns()
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _fit_columns(self) -> None:
        """Qt would ask the model about every cell, several times."""
        width = self.fontMetrics().horizontalAdvance
        for column, heading in enumerate(self.cells.headings):
            longest = max((row[column].text for row in self.cells.cells), key=len, default="")
            cells = min(theme.px(170), 1.1 * width(longest)) + theme.px(14 if column else 58)
            self.setColumnWidth(column, round(max(width(heading) + theme.px(22), cells)))
