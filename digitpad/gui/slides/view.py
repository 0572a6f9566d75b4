"""A slide on screen, and a few words from a lecture among other widgets."""

from collections.abc import Mapping, Sequence
from math import ceil

from PySide6.QtCore import QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.slides.layout import MARGIN, PAGE, SlideLayout
from digitpad.gui.slides.materials import Materials, Room, materials_for
from digitpad.gui.slides.rich_text import RichText
from digitpad.gui.widgets.background import Background
from digitpad.gui.widgets.painter import LEFT, Painter
from digitpad.lectures.attachments import Attachment
from digitpad.lectures.step import Question, Step

Files = Mapping[str, Attachment]


def _prepare(steps: Sequence[Step], files: Files, room: Room) -> None:
    for step in steps:
        materials_for(step, files, room)


class SlideView(QWidget):
    clicked = Signal()
    pointed = Signal()
    laid_out = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.setMouseTracking(True)
        self.setAccessibleName("Slide")
        self.slide: SlideLayout | None = None
        self.is_framed = True  # or else it fills the screen
        self.least_room: Room = (0, 0)
        self._step: Step | None = None
        self._revealed = 0
        self._votes: Sequence[int] = ()
        self.footer = ""
        self._materials = Background[Materials](self, materials_for, self._lay_out)
        self._ahead = Background[None](self, _prepare)

    @property
    def is_current(self) -> bool:
        return self._materials.is_current

    @property
    def is_ready_ahead(self) -> bool:
        return self._ahead.is_current

    @property
    def _room(self) -> Room:
        size = self.screen().size() * self.devicePixelRatio()
        return max(self.least_room, (size.width(), size.height()))

    def show_step(self, step: Step, files: Files, revealed: int) -> None:
        self._revealed = revealed
        if step is not self._step:
            self._step, self.slide = step, None
            self._materials.ask(step, files, self._room)
        self._describe(step)
        self.update()

    def show_room(self, footer: str, votes: Sequence[int]) -> None:
        """The votes show only with the answer."""
        if (footer, votes) != (self.footer, self._votes):
            self.footer, self._votes = footer, votes
            self.update()

    def prepare(self, steps: Sequence[Step], files: Files) -> None:
        self._ahead.ask(steps, files, self._room)

    def _lay_out(self, materials: Materials) -> None:
        self.slide = SlideLayout(materials)
        self.laid_out.emit()
        self.update()

    def _describe(self, step: Step) -> None:
        words = [step.title, step.text, *(each.description for each in step.pictures), step.problem]
        choices = step.content.choices if isinstance(step.content, Question) else ()
        for place, choice in enumerate(choices):
            words.append(choice.text)
            if self._revealed and choice.is_right:
                words[-1] += " (correct)"
            if self._revealed and len(self._votes) == len(choices):
                words[-1] += f": {counted(self._votes[place], 'vote')}"
        self.setAccessibleDescription("\n".join(filter(None, words)))

    @property
    def page(self) -> QRectF:
        page = QRectF(self.rect())
        if self.is_framed:
            page.setHeight(min(page.height(), page.width() * PAGE.height() / PAGE.width()))
        return page

    def paintEvent(self, event: QPaintEvent) -> None:
        page = self.page
        with Painter(self) as painter:
            if self.is_framed:
                painter.box(page.adjusted(0.5, 0.5, -0.5, -0.5), theme.CARD, 0, theme.LINE)
            else:
                painter.fillRect(self.rect(), theme.CARD)
            if self.slide and not page.isEmpty():
                painter.setClipRect(page.adjusted(1, 1, -1, -1) if self.is_framed else page)
                painter.save()
                self.slide.paint(painter, page, self._revealed, self._votes)
                painter.restore()
                scale = min(page.width() / PAGE.width(), page.height() / PAGE.height())
                foot = page.adjusted(MARGIN * scale, page.height() - 44 * scale, 0, -8 * scale)
                painter.text(
                    foot,
                    self.footer,
                    theme.number_font(max(1, round(24 * scale))),
                    theme.GOOD,
                    LEFT,
                )

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self.pointed.emit()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self.clicked.emit()


class Words(QWidget):
    """A step's own text, where a lesson or a view has room for a line or two of it."""

    def __init__(self) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._html, self._size = "", theme.TEXT_SIZE

    def show_words(self, html: str, plain: str, size: int) -> None:
        self._html, self._size = html, size
        self.setAccessibleName(plain)
        self.update()

    def _text(self, width: int, most: float) -> RichText:
        sizes = [round(self._size * share) for share in (1, 0.85, 0.7, 0.55)]
        texts = (RichText(self._html, size, width) for size in sizes)
        return next((text for text in texts if text.height <= most), None) or RichText(
            self._html, sizes[-1], width
        )

    def height_at(self, width: int) -> int:
        return min(ceil(self._text(width, 6 * self._size).height), 6 * self._size)

    def paintEvent(self, event: QPaintEvent) -> None:
        text = self._text(self.width(), self.height())
        with Painter(self) as painter:
            text.paint(painter, QPointF(0, max(0, (self.height() - text.height) / 2)))
