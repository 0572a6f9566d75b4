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
from digitpad.metrics.uncertainty import in_full, with_interval
from digitpad.models.settings import Settings
from digitpad.models.specs import Spec, as_text
from digitpad.runs.differences import IN_EXAMPLES, differing, setting_value
from digitpad.runs.run import Measure
from digitpad.state.active_models import ActiveModels
from digitpad.state.run_list import MOST_RUNS, ListedRun

NAN = float("nan")
RESULTS = {
    "Run": "Tick a run to plot it. The runs in bold are in use on the pad.",
    "Validation": (
        "The validation accuracy at the end of the run. For a small validation set, its size and "
        "the 95% interval are also shown."
    ),
}
LAST_RESULTS = {
    "Training": "The training accuracy at the end of the run.",
    "Time (s)": "The training time, in seconds.",
}


_as_typed = lru_cache(MOST_RUNS)(Settings.as_typed)


@cache
def _icon(colour: str, shape: int) -> QIcon:
    pixmap = QPixmap(48, 48)
    pixmap.fill(Qt.GlobalColor.transparent)
    with Painter(pixmap) as painter:
        paint_dot(painter, 24, 24, Dots([], [], colour, size=32, shape=shape), 1)
    return QIcon(pixmap)


def _accuracy(measure: Measure | None, count: int, part: str) -> Cell:
    if measure is None:
        return Cell(NAN, "n/a")
    share = measure.accuracy
    return Cell(share, with_interval(share, count), tip=in_full(share, count, part))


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


class _RunCells(Cells):
    def __init__(self, models: ActiveModels) -> None:
        super().__init__()
        self.size, self._run_list = 14, models.run_list
        self.runs: list[ListedRun] = []

    def flags(self, index: Index) -> Qt.ItemFlag:
        own = Qt.ItemFlag.ItemIsEditable | Qt.ItemFlag.ItemIsUserCheckable
        return super().flags(index) if index.column() else super().flags(index) | own

    def setData(self, index: Index, value: Any, role: int = Role.EditRole) -> bool:
        listed = self.runs[index.row()]
        if role == Role.CheckStateRole:
            self._run_list.show(listed, not listed.shown)
        else:
            self._run_list.rename(listed, value)
        return True


class RunTable(Table):
    def __init__(self, models: ActiveModels) -> None:
        self._model = _RunCells(models)
        super().__init__("Runs", "", self._model)
        self._models = models
        self.chosen: ListedRun | None = None
        self.sorted_by: tuple[str, bool] | None = None  # a heading, and whether it falls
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
    def runs(self) -> list[ListedRun]:
        return self._model.runs

    def _sort(self, column: int) -> None:
        """Falling, then rising, then the newest first again."""
        heading = [*self.cells.headings][column]
        following = {(heading, True): (heading, False), (heading, False): None}
        self.sorted_by = following.get(self.sorted_by or ("", False), (heading, True))
        self.refresh()

    def _cells(self, listed: ListedRun, specs: dict[str, Spec], by_data: bool) -> list[Cell]:
        run, chosen = listed.entry.run, self.chosen
        last = run.history.curve[-1] if run.history.curve else None
        tip = f"{listed.entry.origin}: {_as_typed(run.model.settings)}"
        icon = _icon(*theme.run_look(listed.entry.kind, listed.look)) if listed.shown else None
        cells = [
            Cell(
                listed.name,
                listed.name,
                self._models.is_in_use(listed),
                "",
                tip,
                listed.shown,
                icon,
            ),
            _accuracy(run.last_validation, run.history.measured_on[1], "validation"),
        ]
        if by_data:
            cells.append(Cell(run.history.data_text, run.history.data_text))
        for name in specs:
            value = setting_value(run, name)
            alike = chosen and chosen.entry.kind == listed.entry.kind
            odd = chosen and alike and value != setting_value(chosen.entry.run, name)
            plain = value if type(value) in (int, float) else as_text(value)
            cells.append(Cell(plain, as_text(value), bool(odd), theme.WARNING_FILL if odd else ""))
        seconds = Cell(run.history.seconds, f"{run.history.seconds:.1f}")
        training = _accuracy(last.train if last else None, run.history.measured_on[0], "training")
        return [*cells, training, seconds]

    def refresh(self) -> None:
        if self.state() == QTableView.State.EditingState:  # rows must not move under the editor
            return
        runs = self._models.run_list.runs[::-1]
        if self.chosen not in runs:
            self.chosen = self._models.listed_run or next(iter(runs), None)
        specs = differing([listed.entry.run for listed in runs])
        by_data = len({listed.entry.run.history.data_text for listed in runs}) > 1
        headings = RESULTS | (
            {"Data": "The dataset that the run was trained on."} if by_data else {}
        )
        for name, spec in specs.items():
            if name in IN_EXAMPLES:
                headings[f"{spec.label} epoch"] = "A change that was made by hand during the run."
            else:
                headings[spec.label] = spec.help
        headings |= LAST_RESULTS
        rows = [(listed, self._cells(listed, specs, by_data)) for listed in runs]
        heading, falling = self.sorted_by or ("", False)
        column = [*headings].index(heading) if heading in headings else -1
        if column >= 0:
            rows.sort(key=lambda row: _sort_key(row[1][column].value), reverse=falling)
        self._model.runs = [listed for listed, _ in rows]
        self.cells.arrow = (column, " ↓" if falling else " ↑")
        with QSignalBlocker(self.selectionModel()):
            self.cells.fill(headings, [cells for _, cells in rows])
            if self.chosen:
                self.selectRow(self.runs.index(self.chosen))
        self._fit_columns()
        self.viewport().update()
        self.horizontalHeader().viewport().update()

    def _fit_columns(self) -> None:
        """Qt would ask the model about every cell, several times."""
        width = self.fontMetrics().horizontalAdvance
        for column, heading in enumerate(self.cells.headings):
            longest = max((row[column].text for row in self.cells.cells), key=len, default="")
            cells = min(theme.px(200), 1.1 * width(longest)) + theme.px(14 if column else 58)
            self.setColumnWidth(column, round(max(width(heading) + theme.px(22), cells)))
