"""A lesson's picture: a widget for each of its panels."""

from functools import partial
from typing import Any

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.charts.chart import Chart, Dots
from digitpad.gui.lessons.code import CodeView
from digitpad.gui.lessons.derivation import DerivationView
from digitpad.gui.lessons.formulas import FormulasView
from digitpad.gui.lessons.network import NetworkView
from digitpad.gui.lessons.sentence import SentenceView
from digitpad.gui.lessons.table import TableView
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.gallery import Gallery
from digitpad.gui.widgets.key import KeyView
from digitpad.gui.widgets.two_by_two import TwoByTwo
from digitpad.lessons.network import Network
from digitpad.lessons.scene import (
    Box,
    Code,
    Derivation,
    Formulas,
    Legend,
    Panel,
    Sentence,
    Split,
    Table,
    Touchable,
    TwoByTwoTable,
    placed,
)
from digitpad.models.base import Pictures

GAP, STEPS = 14, 28
ROOM = (640, 270)  # with less than this, its type is smaller
VIEWS: dict[type, type[QWidget]] = {
    Chart: ChartView,
    Touchable: ChartView,
    Pictures: Gallery,
    Derivation: DerivationView,
    TwoByTwoTable: TwoByTwo,
    Legend: KeyView,
    Formulas: FormulasView,
    Code: CodeView,
    Sentence: SentenceView,
    Table: TableView,
    Network: NetworkView,
}


class SceneView(QWidget):
    """Widgets are slow to make, so they pass from scene to scene, and from lesson to lesson."""

    changed = Signal(object)  # new values for some controls
    digit_clicked = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.shown: dict[Any, tuple[Panel, Box]] = {}  # by widget
        self._made: list[Any] = []
        self._zoom = 1.0
        self._markers: dict[ChartView, tuple[float, float]] = {}

    def _make(self, kind: type[QWidget]) -> QWidget:
        view = kind()
        view.setParent(self)
        view.setMinimumSize(1, 1)
        if isinstance(view, ChartView):
            view.dragged.connect(partial(self._touch, view, False))
            view.hovered.connect(partial(self._touch, view, True))
            view.nudged.connect(partial(self._nudge, view))
        elif isinstance(view, Gallery):
            view.digit_clicked.connect(self.digit_clicked)
        elif isinstance(view, DerivationView):
            view.step_chosen.connect(lambda step: self.changed.emit({"step": step}))
        self._made.append(view)
        self._zoom_in(view)
        return view

    def _touch(self, view: ChartView, by_hovering: bool, x: float, y: float) -> None:
        panel, _ = self.shown.get(view, (None, None))
        if isinstance(panel, Touchable) and (panel.on_hover or not by_hovering):
            self.changed.emit(panel.touch(x, y))

    def _nudge(self, view: ChartView, across: int, up: int) -> None:
        """The arrow keys drag a marker, which starts in the middle."""
        frame, step = view.frame, view.height() / STEPS
        at = frame.point(*self._markers[view]) if view in self._markers else frame.box.center()
        x, y = self._markers[view] = frame.values_at(at + QPointF(across, -up) * step)
        view.show_moving([Dots([x], [y], "positive", size=24, hollow=True)])
        self._touch(view, False, x, y)

    def forget_markers(self) -> None:
        while self._markers:
            self._markers.popitem()[0].show_moving([])

    def show_picture(self, picture: Panel | Split | None) -> None:
        self.shown = {}
        for panel, box in placed(picture) if picture else ():
            kind = VIEWS[type(panel)]
            spare = (view for view in self._made if type(view) is kind and view not in self.shown)
            self.shown[next(spare, None) or self._make(kind)] = panel, box
        self._place()
        for view, (panel, _) in self.shown.items():
            _fill(view, panel)
        for view in self._made:
            view.setVisible(view in self.shown)

    def _place(self) -> None:
        width, height = self.width() + GAP, self.height() + GAP
        for view, (_, (left, top, across, down)) in self.shown.items():
            box = QRectF(left * width, top * height, across * width - GAP, down * height - GAP)
            view.setGeometry(box.toRect())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._place()
        self.set_zoom(self._zoom)

    def set_zoom(self, zoom: float) -> None:
        self._zoom = zoom
        for view in self._made:
            self._zoom_in(view)

    def _zoom_in(self, view: Any) -> None:
        if not isinstance(view, TwoByTwo):  # which fits itself to its room
            room = min(self.width() / ROOM[0], self.height() / ROOM[1])
            view.set_zoom(max(0.75 * self._zoom, min(self._zoom, round(room, 2))))


def _fill(view: Any, panel: Panel) -> None:
    match panel:
        case Chart():
            view.set_draggable(False)
            view.show_chart(panel)
        case Touchable():
            view.set_draggable(True)
            view.show_chart(panel.chart)
        case Pictures():
            view.show_pictures(panel)
        case TwoByTwoTable():
            view.show_counts(panel.counts, panel.positive, panel.beta)
        case Legend():
            view.show_series(panel.series, panel.title)
        case _:
            view.show_panel(panel)
