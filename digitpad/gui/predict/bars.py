"""A model's card: its answer, and a bar for each digit."""

from typing import NamedTuple

from PySide6.QtCore import QRect, QRectF, QSize, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPaintEvent, QPixmap
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from digitpad.data import mnist
from digitpad.data.examples import CLASSES
from digitpad.gui import theme
from digitpad.gui.widgets.basic import plain_tip
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT, RIGHT, Painter, blank_like, room_of
from digitpad.metrics.counts import percent
from digitpad.models.answers import Answer, display_of
from digitpad.models.registry import KINDS
from digitpad.state.workspace import Workspace

MARGIN, HEAD, FOOT = 10, 118, 64


class Bar(NamedTuple):
    start: float  # along its track, from 0 to 1
    end: float
    text: str
    wins: bool


def _bars(answer: Answer, shows_scores: bool) -> list[Bar]:
    if not shows_scores:
        shares = enumerate(answer.probabilities.tolist())
        return [Bar(0, round(p, 3), percent(p), digit == answer.digit) for digit, p in shares]
    tips = 0.5 + answer.scores / (2 * float(abs(answer.scores).max()) or 1)
    return [
        Bar(min(0.5, tip), max(0.5, tip), f"{score:.1f}".replace("-", "−"), digit == answer.digit)
        for digit, (tip, score) in enumerate(zip(tips.tolist(), answer.scores, strict=True))
    ]


class ModelCard(QAbstractButton):
    """It is redrawn at every move of the pen, so what stays the same is kept as a picture."""

    def __init__(self, kind: str, workspace: Workspace) -> None:
        super().__init__()
        self._model, self._workspace = KINDS[kind], workspace
        self._display = display_of(KINDS[kind])
        self._colour = theme.model_colour(kind)
        self._said: tuple[str, str, bool] | None = None  # the digit, its support, and dissent
        self._bars: list[Bar] = []
        self._footer: tuple[str, ...] = ()
        self._backdrop: tuple[object, QPixmap] | None = None
        self.setText(self._model.title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the list under the pad does the same
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.clicked.connect(lambda: workspace.models.select(kind))
        listen(self, workspace.predictions.changed, self._show_answer)
        listen(self, workspace.datasets.changed, self._describe)
        listen(
            self,
            workspace.models.changed,
            lambda which: self._describe() if which == kind else None,
        )
        self._describe()
        self._show_answer()

    def minimumSizeHint(self) -> QSize:
        return QSize(100, 340) * theme.ZOOM

    def _describe(self) -> None:
        entry = self._workspace.models[self._model.kind]
        run, self._classes = entry.run, self._workspace.classes_of(entry.kind)
        learnt = (
            f"It learnt from {run.history.train_count:,} examples ({run.history.data_text}), "
            f"with {run.model.settings.as_typed()}."
        )
        self.setToolTip(plain_tip(f"{self._model.summary} {learnt}"))
        is_usual = run.history.data_text == mnist.NAME or entry.in_training or entry.is_past
        self._footer = (
            entry.origin if is_usual else run.history.data_text,
            run.recipe,
            run.validation_text,
        )
        self.update()

    def _show_answer(self) -> None:
        kind, predictions = self._model.kind, self._workspace.predictions
        answer = predictions.answers.get(kind)
        said = (
            (predictions.said(kind), answer.support, kind in predictions.dissenters())
            if answer
            else None
        )
        bars = _bars(answer, self._display.shows_scores) if answer else []
        if (said, bars) != (self._said, self._bars):
            self._said, self._bars = said, bars
            self.update()

    def _line(self, top: float, height: float) -> QRectF:
        return QRectF(MARGIN, top, self._room.width() - 2 * MARGIN, height)

    def _bar_line(self, digit: int) -> tuple[QRectF, QRect]:
        """The whole line, and the bar's track in it."""
        pitch = (self._room.height() - HEAD - FOOT - 4) / CLASSES
        line = self._line(HEAD + digit * pitch, pitch)
        top = 0.52 if self._classes.are_named else 0.16
        return line, line.adjusted(16, pitch * top, -57, -pitch * 0.16).toRect()

    def _font(self, size: int, narrow_size: int) -> QFont:
        return theme.font(size if self._room.width() >= 150 else narrow_size)

    def paintEvent(self, event: QPaintEvent) -> None:
        self._room = room_of(self)
        differs = bool(self._said and self._said[2])
        looks = (
            self.size(),
            self.devicePixelRatio(),
            self._footer,
            self._said and differs,
            self._classes,
        )
        if not self._backdrop or self._backdrop[0] != looks:
            self._backdrop = looks, blank_like(self, theme.BACKGROUND)
            with Painter(self._backdrop[1], theme.ZOOM) as painter:
                self._paint_backdrop(painter, differs)
        with Painter(self) as painter:
            painter.drawPixmap(0, 0, self._backdrop[1])
            painter.scale(theme.ZOOM, theme.ZOOM)
            if self._said:
                digit, support, _ = self._said
                box = self._line(34, 60) if len(digit) == 1 else self._line(34, 28)
                box.setWidth(box.width() - 66 * differs)
                size = 56 if len(digit) == 1 else 24
                painter.name(box, digit, theme.font(size, True), self._colour, LEFT)
                painter.text(self._line(62, 26), support, self._font(17, 13), align=RIGHT)
            for place, bar in enumerate(self._bars):
                self._paint_bar(painter, place, bar)

    def _paint_backdrop(self, painter: Painter, differs: bool) -> None:
        line, small = self._line, self._font(12, 10)
        outline = (theme.STROKE, 3) if differs else (theme.LINE, 1)
        inset = outline[1] / 2
        frame = self._room.adjusted(inset, inset, -inset, -inset)
        painter.box(frame, theme.CARD, 8, *outline)
        painter.name(line(10, 24), self._model.title, theme.font(19, True), self._colour, LEFT)
        if not self._said:
            wrapped = LEFT | Qt.TextFlag.TextWordWrap
            painter.text(line(36, 56), self._model.summary, small, theme.TEXT, wrapped)
        if differs:
            badge = QRectF(self._room.width() - MARGIN - 64, 38, 64, 22)
            painter.box(badge, theme.WARNING_FILL, 11)
            painter.text(badge, "differs", theme.font(13, True), theme.WARNING)
        painter.name(line(96, 18), self._display.bars, small, theme.MUTED, LEFT)
        for digit in range(CLASSES):
            whole, track = self._bar_line(digit)
            painter.text(whole, str(digit), theme.number_font(17), align=LEFT)
            painter.fillRect(track, theme.TRACK)
            if self._classes.are_named:
                above = QRectF(
                    track.left(), whole.top(), whole.width() - 16, track.top() - whole.top()
                )
                painter.name(
                    above,
                    self._classes[digit],
                    theme.font(min(13, int(above.height()))),
                    align=LEFT,
                )
        for place, text in enumerate(self._footer):
            box = line(self._room.height() - FOOT + 18 * place, 18)
            fits = QFontMetrics(small).horizontalAdvance(text) <= box.width()
            font = small if fits else theme.font(small.pixelSize() - 1)
            short = QFontMetrics(font).elidedText(
                text, Qt.TextElideMode.ElideRight, int(box.width()) + 6
            )
            painter.text(box.adjusted(0, 0, 6, 0), short, font, theme.MUTED, LEFT)

    def _paint_bar(self, painter: Painter, digit: int, bar: Bar) -> None:
        line, track = self._bar_line(digit)
        if bar.end > bar.start:
            width, fill = track.width(), theme.mix(theme.CARD, self._colour, 1 if bar.wins else 0.5)
            painter.fillRect(
                QRectF(track).adjusted(bar.start * width, 0, (bar.end - 1) * width, 0), fill
            )
        if self._display.shows_scores:  # the line of zero
            span = QRectF(track) if self._classes.are_named else line
            zero = QRectF(track.center().x(), span.top(), 1, span.height())
            painter.fillRect(zero, theme.MUTED)
        colour = theme.TEXT if bar.wins else theme.MUTED
        beside = QRectF(line.left(), track.center().y() - 9, line.width(), 20)
        painter.text(beside, bar.text, theme.number_font(13, bar.wins), colour, RIGHT)
