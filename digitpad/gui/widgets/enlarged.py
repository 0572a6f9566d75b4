"""A plot on the whole screen, and the button in a plot's corner that puts it there."""

import time
from collections.abc import Callable
from typing import NamedTuple

import shiboken6
from PySide6.QtCore import QEvent, QObject, QPoint, QRect, QSize, Qt, QTimer
from PySide6.QtGui import QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPixmap
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QPushButton,
    QTableView,
    QToolButton,
    QWidget,
)

from digitpad.gui import theme
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.icons import icon
from digitpad.gui.widgets.painter import blank_like

PROJECTOR = QSize(1280, 720)
ZOOM = 1.5  # on a screen of that size, where it makes a chart's smallest type 18 px
FRAME_MILLISECONDS = 16
CLOSING_KEYS = (Qt.Key.Key_Escape, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)
CONTROLS = (QAbstractButton, QAbstractSlider, QAbstractSpinBox, QComboBox)
# Looked up once, since the button sees every event of its plot.
_ENTER, _RESIZE, _HIDING = (
    QEvent.Type.Enter,
    QEvent.Type.Resize,
    (QEvent.Type.Leave, QEvent.Type.Hide),
)


class LargeCopy(NamedTuple):
    widget: QWidget
    follow: Callable[[], str]  # brings the widget up to date with its source, and returns a title


class EnlargedPlot(QDialog):
    """A window of its own, so that the keys that close it do not reach the main window."""

    def __init__(self, source: QWidget, make_copy: Callable[[float], LargeCopy]) -> None:
        super().__init__(source.window(), Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Enlarged plot")
        screen = source.window().screen()
        size = screen.size()
        zoom = ZOOM * min(size.width() / PROJECTOR.width(), size.height() / PROJECTOR.height())
        self._source, self._opened = source, time.monotonic()
        self.plot, self._follow_source = make_copy(zoom)
        self.plot.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.title = Label(wrap=True).yielding()
        self.title.setFont(theme.font(round(17 * zoom), bold=True))
        self.close_button = QPushButton("Close")
        self.close_button.setFont(theme.font(round(12 * zoom)))
        self.close_button.setToolTip("Esc, Page Up and Page Down also close it.")
        self.close_button.setAutoDefault(False)
        self.close_button.clicked.connect(self.close)
        layout = column(row((self.title, 1), self.close_button), (self.plot, 1), gap=4)
        layout.setContentsMargins(*(round(margin * zoom) for margin in (14, 8, 14, 8)))
        self.setLayout(layout)
        # Asking, and not waiting for signals, costs the source nothing while it is not enlarged.
        self._timer = QTimer(self, singleShot=True)
        self._timer.timeout.connect(self._follow)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        layout.activate()
        self._follow()
        self.showFullScreen()
        self.activateWindow()
        is_draggable = self.plot.focusPolicy() != Qt.FocusPolicy.NoFocus
        (self.plot if is_draggable else self).setFocus()

    def _follow(self) -> None:
        if not (shiboken6.isValid(self._source) and self._source.isVisible()):
            self.close()
            return
        started = time.perf_counter()
        self.title.setText(self._follow_source())
        taken = 1000 * (time.perf_counter() - started)
        self._timer.start(max(FRAME_MILLISECONDS, min(round(8 * taken), 200)))  # slow ones rest

    def done(self, result: int) -> None:
        """The clicker's next key must reach the main window."""
        self._timer.stop()
        had_keys = self.isActiveWindow()
        super().done(result)
        if had_keys and (window := self.parentWidget()):
            window.activateWindow()

    def close_by_click(self) -> None:
        """The second half of a double click on the source must not close it again."""
        if 1000 * (time.monotonic() - self._opened) > QApplication.doubleClickInterval():
            self.close()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        is_draggable = self.plot.focusPolicy() != Qt.FocusPolicy.NoFocus
        if event.button() == Qt.MouseButton.LeftButton and not is_draggable:
            self.close_by_click()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in CLOSING_KEYS:
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.CARD)


class ScaledCopy(QWidget):
    """Any widget, painted larger. Its text and lines stay sharp."""

    def __init__(self, source: QWidget) -> None:
        super().__init__()
        self.setAccessibleName(source.accessibleName())
        self._source, self._picture = source, QPixmap()

    def refresh(self) -> None:
        size = self._source.size().expandedTo(QSize(1, 1))
        scale = min(self.width() / size.width(), self.height() / size.height())
        spare = (self.size() - size * scale) / 2
        self._picture = blank_like(self, theme.CARD)
        with QPainter(self._picture) as painter:
            painter.translate(spare.width(), spare.height())
            painter.scale(scale, scale)
            paint_without_buttons(self._source, painter)
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.drawPixmap(0, 0, self._picture)


class EnlargeButton(QToolButton):
    """In the corner of a plot, while the pointer is over that plot."""

    def __init__(self, plot: QWidget) -> None:
        super().__init__(plot)
        self.hide()
        self.setAccessibleName("Enlarge")
        self.setToolTip("Enlarge this to the full screen.")
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the Export menu has it for the keyboard
        self.setCursor(Qt.CursorShape.ArrowCursor)
        plot.installEventFilter(self)

    def eventFilter(self, plot: QObject, event: QEvent) -> bool:
        kind = event.type()
        if kind in _HIDING:
            self.hide()
        elif kind == _ENTER or (kind == _RESIZE and self.isVisible()):
            assert isinstance(plot, QWidget)
            self._show_on(plot)
        return False

    def _show_on(self, plot: QWidget) -> None:
        if isinstance(plot.window(), EnlargedPlot):
            return
        if self.icon().isNull():  # most plots are never pointed at
            self.setIcon(icon("enlarge"))
            self.setIconSize(QSize(14, 14) * theme.ZOOM)
            self.setStyleSheet("QToolButton { padding: 0 }")
        self.setGeometry(self._free_place(plot))
        self.raise_()
        self.show()

    def _free_place(self, plot: QWidget) -> QRect:
        """The top right corner, or the top left one if that avoids a control or a heading."""
        controls = [
            QRect(each.mapTo(plot, QPoint()), each.size())
            for each in plot.findChildren(QWidget)
            if isinstance(each, CONTROLS) and each.isVisible() and each is not self
        ]
        side = theme.px(24)
        left, right = QRect(0, 0, side, side), QRect(plot.width() - side, 0, side, side)
        if isinstance(plot, QTableView) and plot.verticalHeader().isVisible():
            return left
        is_right_taken, is_left_taken = (any(map(x.intersects, controls)) for x in (right, left))
        return left if is_right_taken and not is_left_taken else right


def paint_without_buttons(widget: QWidget, painter: QPainter) -> None:
    shown = [button for button in widget.findChildren(EnlargeButton) if button.isVisible()]
    for button in shown:
        button.hide()
    widget.render(painter, QPoint(), renderFlags=QWidget.RenderFlag.DrawChildren)
    for button in shown:
        button.show()
