"""A model's card: its answer, and a bar for each digit."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QAbstractButton, QSizePolicy

from digitpad.data.examples import CLASSES
from digitpad.gui import theme
from digitpad.gui.widgets.basic import LEFT, RIGHT, Painter, plain_tip
from digitpad.metrics.confusion import percent
from digitpad.models.base import Answer
from digitpad.models.registry import KINDS
from digitpad.project.workspace import Workspace

MARGIN, HEAD, FOOT = 10, 118, 64


class ModelCard(QAbstractButton):
    def __init__(self, kind: str, workspace: Workspace) -> None:
        super().__init__()
        self._model, self._workspace = KINDS[kind], workspace
        self._colour = theme.model_colour(kind)
        self.setText(self._model.title)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the list under the pad does the same
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self.clicked.connect(lambda: workspace.shelf.select(kind))
        workspace.reader.changed.connect(self.update)
        workspace.shelf.changed.connect(lambda _: self._describe())
        self._describe()

    def minimumSizeHint(self) -> QSize:
        return QSize(140, 380)

    def _describe(self) -> None:
        run = self._workspace.shelf[self._model.kind].run
        learnt = (
            f"It learnt from {run.history.train_count:,} digits ({run.history.data}), "
            f"with {run.model.settings.as_typed()}."
        )
        self.setToolTip(plain_tip(f"{self._model.summary} {learnt}"))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        kind, reader = self._model.kind, self._workspace.reader
        answer, entry = reader.answers.get(kind), self._workspace.shelf[kind]
        differs = kind in reader.dissenters()
        inner = self.width() - 2 * MARGIN
        small = theme.font(12 if inner >= 140 else 9)

        def line(top: float, height: float) -> QRectF:
            return QRectF(MARGIN, top, inner, height)

        with Painter(self) as painter:
            outline = (theme.STROKE, 3) if differs else (theme.LINE, 1)
            inset = outline[1] / 2
            frame = QRectF(self.rect()).adjusted(inset, inset, -inset, -inset)
            painter.box(frame, theme.CARD, 8, *outline)
            painter.text(line(10, 24), self._model.title, theme.font(19, True), self._colour, LEFT)
            if answer:
                painter.text(
                    line(34, 60), str(answer.digit), theme.font(56, True), self._colour, LEFT
                )
                painter.text(
                    line(62, 26),
                    answer.support,
                    theme.font(17 if inner >= 140 else 13),
                    align=RIGHT,
                )
            else:
                wrapped = LEFT | Qt.TextFlag.TextWordWrap
                painter.text(line(36, 56), self._model.summary, small, theme.TEXT, wrapped)
            if differs:
                badge = QRectF(MARGIN + inner - 64, 38, 64, 22)
                painter.box(badge, theme.WARNING_FILL, 11)
                painter.text(badge, "differs", theme.font(13, True), theme.WARNING)
            painter.text(line(96, 18), self._model.bars, small, theme.MUTED, LEFT)
            self._paint_bars(painter, line(HEAD, self.height() - HEAD - FOOT - 4), answer)
            for top, text in (
                (0, entry.origin),
                (18, entry.run.recipe),
                (36, entry.run.validation_text),
            ):
                text = QFontMetrics(small).elidedText(text, Qt.TextElideMode.ElideMiddle, inner)
                painter.text(line(self.height() - FOOT + top, 18), text, small, theme.MUTED, LEFT)

    def _paint_bars(self, painter: Painter, area: QRectF, answer: Answer | None) -> None:
        pitch = area.height() / CLASSES
        for digit in range(CLASSES):
            line = QRectF(area.left(), area.top() + digit * pitch, area.width(), pitch)
            wins = answer is not None and answer.digit == digit
            painter.text(line, str(digit), theme.number_font(17, wins), align=LEFT)
            track = QRectF(line.adjusted(16, pitch * 0.16, -57, -pitch * 0.16).toRect())
            painter.fillRect(track, theme.TRACK)
            if answer is None:
                continue
            start, end, text = self._bar(answer, digit)
            bar = track.adjusted(start * track.width(), 0, (end - 1) * track.width(), 0)
            painter.fillRect(bar, theme.mix(theme.CARD, self._colour, 1 if wins else 0.5))
            if self._model.shows_scores:  # the line of zero
                painter.fillRect(QRectF(int(track.center().x()), line.top(), 1, pitch), theme.MUTED)
            colour = theme.TEXT if wins else theme.MUTED
            painter.text(line, text, theme.number_font(13, wins), colour, RIGHT)

    def _bar(self, answer: Answer, digit: int) -> tuple[float, float, str]:
        """Where the bar starts and ends along its track, and its number."""
        if not self._model.shows_scores:
            probability = float(answer.probabilities[digit])
            return 0, probability, percent(probability)
        score = float(answer.scores[digit])
        tip = 0.5 + score / (2 * float(abs(answer.scores).max()) or 1)
        return min(0.5, tip), max(0.5, tip), f"{score:.1f}".replace("-", "−")
