"""Where everything on a slide goes. The type is as large as lets it all fit."""

from collections.abc import Callable, Sequence
from functools import partial
from html import escape
from string import ascii_uppercase

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QImage

from digitpad.gui import theme
from digitpad.gui.slides.materials import Materials
from digitpad.gui.slides.rich_text import LEAST_LEGIBLE, RichText
from digitpad.gui.widgets.painter import RIGHT, Painter
from digitpad.lectures.step import Pages, Question

PAGE = QRectF(0, 0, 1280, 720)
MARGIN, GAP = 64, 28
SIZES = (36, 34, 32, 30, 28, 26, 25, 22, 20, 18, 16, 14, 12, 10, 8)
TITLE_SIZES = (46, 42, 38, 34, 30, 26)
LONGEST_SUBTITLE = 110
MOST_ENLARGEMENT = 16  # of a small picture
SHARP_FROM = 3  # a picture that is enlarged this much keeps its square pixels
CHOICE_PADDING, LETTER_WIDTH, VERDICT_WIDTH = 0.3, 1.8, 5.8  # in units of the type's size

Draw = Callable[[Painter], object]


class SlideLayout:
    def __init__(self, materials: Materials) -> None:
        self.step, self._images = materials.step, [image for image, _ in materials.images]
        self._image_pauses = [pauses for _, pauses in materials.images]
        self.size = SIZES[0]  # of its smallest text
        self._draws: list[tuple[int, Draw]] = []  # each shows once so many pauses have passed
        self._choices: list[tuple[QRectF, bool]] = []  # each with whether it is right
        step, room = self.step, PAGE.adjusted(MARGIN, 40, -MARGIN, -44)
        has_words = any(step.parts) or isinstance(step.content, Question)
        is_page = isinstance(step.content, Pages)  # its heading only names it in the list
        if step.problem:
            room.setBottom(self._add_problem(step.problem))
        self._on_top, self._revealed = len(self._draws), 0  # nothing may cover the mistake
        self._is_one_picture = len(self._images) == 1 and not (
            has_words or step.problem or step.pauses
        )
        self._is_one_picture &= is_page or not step.heading
        if self._is_one_picture:
            return
        if self._is_title_slide():
            self._add_title_slide(room)
        else:
            if step.heading:
                room.setTop(self._add_title(room))
            self._add_body(room, has_words)

    @property
    def is_legible(self) -> bool:
        return self.size >= LEAST_LEGIBLE

    def paint(
        self, painter: Painter, room: QRectF, revealed: int, votes: Sequence[int] = ()
    ) -> None:
        """A picture or a PDF's page that stands alone fills the room, whatever its shape."""
        if self._is_one_picture:
            _paint_image(self._images[0], _fitted(self._images[0], room), painter)
            return
        scale = min(room.width() / PAGE.width(), room.height() / PAGE.height())
        painter.translate(room.center())
        painter.scale(scale, scale)
        painter.translate(-PAGE.center())
        self._revealed = revealed
        for pauses, draw in [*self._draws[self._on_top :], *self._draws[: self._on_top]]:
            if pauses <= revealed:
                draw(painter)
        for place, (box, is_right) in enumerate(self._choices if revealed else ()):
            self._paint_verdict(painter, box, is_right, votes[place] if votes else None, sum(votes))

    def _paint_verdict(
        self, painter: Painter, box: QRectF, is_right: bool, votes: int | None, total: int
    ) -> None:
        """The votes are a bar across the choice, and a count at its end."""
        colour, text = (theme.GOOD, "✓ Correct") if is_right else (theme.MUTED, "")
        if votes is not None:
            text = f"{'✓ ' if is_right else ''}{votes:,} ({votes / total:.0%})"
            bar = QRectF(box.left(), box.top(), box.width() * votes / total, box.height())
            fill = QColor(theme.GOOD if is_right else theme.POSITIVE)
            fill.setAlphaF(0.25)
            painter.box(bar, fill, 10)
        font = theme.number_font(min(self.size, 30), bold=True)
        painter.text(box.adjusted(0, 0, -self.size / 2, 0), text, font, colour, RIGHT)

    def _add_text(self, text: RichText, at: QPointF, pauses: int = 0, colour: str = "") -> None:
        def draw(painter: Painter) -> None:
            text.paint(painter, at, colour, self._revealed - pauses)

        self._draws.append((pauses, draw))

    def _add_box(self, box: QRectF, fill: str, outline: str = "", pauses: int = 0) -> None:
        self._draws.append((pauses, lambda painter: painter.box(box, fill, 10, outline, 3)))

    def _add_problem(self, problem: str) -> float:
        text = RichText(escape(problem), 26, PAGE.width() - 2 * MARGIN)
        top = PAGE.bottom() - text.height - 44
        self._add_box(QRectF(40, top, PAGE.width() - 80, text.height + 24), theme.ERROR_FILL)
        self._add_text(text, QPointF(MARGIN, top + 12), colour=theme.ERROR)
        return top - 12

    def _is_title_slide(self) -> bool:
        step, body = self.step, "".join(self.step.parts)
        is_plain = body.count("<") == body.count("<p>") + body.count("</p>") and not step.pauses
        is_short = len(step.text) <= LONGEST_SUBTITLE and len(step.title) <= LONGEST_SUBTITLE
        return (
            bool(step.heading)
            and is_plain
            and body.count("<p>") <= 1
            and is_short
            and not (self._images or step.content)
        )

    def _add_title_slide(self, room: QRectF) -> None:
        title = self._title_in(room, (62, 56, 50), 56, is_centred=True)
        words = RichText("".join(self.step.parts), 34, room.width(), is_centred=True)
        top = room.center().y() - (title.height + 52 + words.height) / 2
        self._add_text(title, QPointF(room.left(), top))
        self._add_rule(room.center().x() - 48, top + title.height + 20)
        self._add_text(words, QPointF(room.left(), top + title.height + 52), colour=theme.MUTED)

    def _title_in(
        self, room: QRectF, sizes: tuple[int, ...], wrapped_size: int, is_centred: bool = False
    ) -> RichText:
        """On one line if one of those sizes allows it, and otherwise on several."""
        make = partial(
            RichText, self.step.heading, width=room.width(), is_bold=True, is_centred=is_centred
        )
        fitting = (title for title in map(make, sizes) if title.height < 1.9 * title.size)
        return next(fitting, None) or make(wrapped_size)

    def _add_rule(self, left: float, top: float) -> None:
        box = QRectF(left, top, 96, 5)
        self._draws.append((0, lambda painter: painter.box(box, theme.POSITIVE, 2)))

    def _add_title(self, room: QRectF) -> float:
        title = self._title_in(room, TITLE_SIZES, 34)
        self._add_text(title, room.topLeft())
        self._add_rule(room.left(), room.top() + title.height + 8)
        return room.top() + title.height + 13 + GAP

    def _add_body(self, room: QRectF, has_words: bool) -> None:
        words = room
        if self._images and has_words:
            words, pictures = self._shared(room)
            self._add_images(pictures)
        elif self._images:
            self._add_images(room)
        fixed = self._draws
        for self.size in SIZES if has_words else ():
            self._draws = [*fixed]
            if self._add_words(words):
                break

    def _shared(self, room: QRectF) -> tuple[QRectF, QRectF]:
        """Pictures stand beside the text, or under it if it is short or they are wide."""
        parts = [RichText(part, 30, room.width()) for part in self.step.parts]
        height = sum(part.height + 15 for part in parts)
        aspect = sum(image.width() / image.height() for image in self._images)
        is_short = height < 100 or (aspect > 2.5 and height < room.height() / 2)
        if is_short and not isinstance(self.step.content, Question):
            return room.adjusted(0, 0, 0, height - room.height()), room.adjusted(0, height, 0, 0)
        width = min(0.48 * room.width(), max(0.25 * room.width(), aspect * room.height()))
        return room.adjusted(0, 0, -width - GAP, 0), room.adjusted(room.width() - width, 0, 0, 0)

    def _add_words(self, room: QRectF) -> bool:
        """Returns whether they fit."""
        top, texts, gap = room.top(), [], 0.5 * self.size
        for pauses, part in enumerate(self.step.parts):
            if part:
                texts.append(RichText(part, self.size, room.width()))
                self._add_text(texts[-1], QPointF(room.left(), top), pauses)
                top += texts[-1].height + gap
        if isinstance(question := self.step.content, Question):
            top = self._add_choices(question, room.adjusted(0, top - room.top(), 0, 0), texts)
            if question.explanation:
                texts.append(RichText(question.explanation, self.size, room.width()))
                self._add_text(texts[-1], QPointF(room.left(), top + gap / 2), 1)
                top += texts[-1].height + 1.5 * gap
        # A broken word or a smaller formula is better than type that nobody can read.
        is_wide = self.size > SIZES[6] and any(text.is_too_wide for text in texts)
        return top - gap <= room.bottom() and not is_wide

    def _add_choices(self, question: Question, room: QRectF, texts: list[RichText]) -> float:
        size, top, self._choices = self.size, room.top(), []
        padding, width = CHOICE_PADDING * size, room.width() - (LETTER_WIDTH + VERDICT_WIDTH) * size
        for letter, choice in zip(ascii_uppercase, question.choices, strict=False):
            texts.append(RichText(choice.html, size, max(width, 4 * size)))
            box = QRectF(room.left(), top, room.width(), texts[-1].height + 2 * padding)
            self._add_box(box, theme.TRACK)
            if choice.is_right:
                self._add_box(box, theme.GOOD_FILL, theme.GOOD, pauses=1)
            self._choices.append((box, choice.is_right))
            self._add_letter(QRectF(box.left(), top, LETTER_WIDTH * size, box.height()), letter)
            self._add_text(texts[-1], QPointF(box.left() + LETTER_WIDTH * size, top + padding))
            top = box.bottom() + 0.3 * size
        return top

    def _add_letter(self, box: QRectF, letter: str) -> None:
        font = theme.font(min(self.size, 30), bold=True)
        self._draws.append((0, lambda painter: painter.text(box, letter, font, theme.MUTED)))

    def _add_images(self, room: QRectF) -> None:
        """In the grid that shows them largest."""
        count = len(self._images)

        def boxes(columns: int) -> list[QRectF]:
            rows = -(-count // columns)
            width, height = (room.width() + 16) / columns, (room.height() + 16) / rows
            cells = [
                QRectF(place % columns * width, place // columns * height, width - 16, height - 16)
                for place in range(count)
            ]
            pairs = zip(self._images, cells, strict=True)
            return [_fitted(image, cell.translated(room.topLeft())) for image, cell in pairs]

        grids = map(boxes, range(1, count + 1))
        best = max(grids, key=lambda grid: sum(box.width() * box.height() for box in grid))
        for image, box, pauses in zip(self._images, best, self._image_pauses, strict=True):
            self._draws.append((pauses, partial(_paint_image, image, box)))


def _fitted(image: QImage, cell: QRectF) -> QRectF:
    size = QSizeF(image.size())
    fitting = size.scaled(cell.size(), Qt.AspectRatioMode.KeepAspectRatio)
    box = QRectF(QPointF(), fitting.boundedTo(size * MOST_ENLARGEMENT))
    box.moveCenter(cell.center())
    return box


def _paint_image(image: QImage, box: QRectF, painter: Painter) -> None:
    """On white, since a figure with no background is nearly always drawn in black."""
    is_smooth = box.width() < SHARP_FROM * image.width()
    painter.setRenderHint(Painter.RenderHint.SmoothPixmapTransform, is_smooth)
    painter.fillRect(box, theme.INK)
    painter.drawImage(box, image)
