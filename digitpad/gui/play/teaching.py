"""Naming some things, and then drawing each of them a few times."""

from collections.abc import Callable
from functools import partial

import numpy as np
from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QHideEvent, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from digitpad.data.classes import FEWEST_CLASSES, LONGEST_NAME
from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.play.page import BUTTON_HEIGHT, Page, Sizes
from digitpad.gui.widgets.basic import STRETCH, column, plain_caption, row, text_field
from digitpad.gui.widgets.images import digit_image
from digitpad.gui.widgets.painter import RIGHT, Painter, fitted
from digitpad.state.play.teaching import EACH, MOST_THINGS
from digitpad.state.play.visit import Play

# A touch screen may have no keyboard.
SUGGESTIONS = ("cat", "house", "star", "fish", "sun", "tree", "heart", "boat", "flower", "moon")
ACROSS = 5


class NamingPage(Page):
    def __init__(self, play: Play, sizes: Sizes) -> None:
        super().__init__(play, sizes)
        self.suggestions = {
            name: sizes.button(name, partial(self._toggle, name)) for name in SUGGESTIONS
        }
        grid = QGridLayout()
        grid.setSpacing(sizes.px(12))
        for place, button in enumerate(self.suggestions.values()):
            button.setCheckable(True)
            grid.addWidget(button, *divmod(place, ACROSS))
        self.field = text_field("A name of your own", "", LONGEST_NAME)
        self.field.setPlaceholderText("or type a name of your own")
        self.field.setFont(theme.font(sizes.px(26)))
        self.field.setFixedHeight(sizes.px(BUTTON_HEIGHT))
        self.field.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.field.textEdited.connect(play.touch)
        self.field.returnPressed.connect(self._enter)
        self.add = sizes.button("Add", self._add_typed)
        self.chosen = [sizes.button("", partial(self._put_back, n)) for n in range(MOST_THINGS)]
        for button in self.chosen:
            button.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.note = sizes.label(24, bold=True, colour=theme.MUTED)
        self.go = sizes.button("Now draw them", self._go, main=True)
        heading = sizes.label(40, "What shall I learn? Pick two or more things.", bold=True)
        typing = row((self.field, 4), (self.add, 1), gap=sizes.gap(12))
        chosen = row(STRETCH, *self.chosen, STRETCH)
        parts = heading, grid, typing, STRETCH, self.note, chosen, STRETCH, self.go
        self.setLayout(column(*parts, gap=sizes.gap(16)))
        self._refusal = ""

    def _attempt(self, change: Callable[[], None]) -> None:
        self._refusal = ""
        try:
            change()
        except InputError as error:
            self._refusal = str(error)
        self.play.touch()
        self.refresh()

    def _toggle(self, name: str) -> None:
        self._attempt(partial(self.play.teaching.toggle, name))

    def _put_back(self, place: int) -> None:
        self._toggle(self.play.teaching.names[place])

    def _add_typed(self) -> None:
        if name := self.field.text().strip():
            self.field.clear()
            self._attempt(partial(self.play.teaching.add_name, name))

    def _enter(self) -> None:
        if self.field.text().strip():
            self._add_typed()
        else:
            self.go.click()

    def _go(self) -> None:
        self._add_typed()
        if len(self.play.teaching.names) >= FEWEST_CLASSES:
            self.play.begin_drawing()

    def hideEvent(self, event: QHideEvent) -> None:
        self.field.clear()
        self._refusal = ""

    def refresh(self) -> None:
        names = self.play.teaching.names
        for name, button in self.suggestions.items():
            button.setChecked(name in names)
        width = self.width() // MOST_THINGS - self.sizes.px(10)
        room = width - self.sizes.px(40)
        for place, button in enumerate(self.chosen):
            button.setVisible(place < len(names))
            if place < len(names):
                text, font = fitted(names[place], self.sizes.px(24), True, room)
                button.setText(f"{plain_caption(text)}  ×")
                button.setFixedWidth(width)
                button.setAccessibleName(f"Remove {names[place]}")
                button.setFont(font)
        self.note.setText(self._refusal or ("I will learn:" if names else ""))
        self.note.set_colour(theme.WARNING if self._refusal else theme.MUTED)
        self.go.setEnabled(len(names) + bool(self.field.text().strip()) >= FEWEST_CLASSES)


class DrawingsSoFar(QWidget):
    """A line for each thing, with a place for each drawing that is wanted."""

    def __init__(self, play: Play, scale: float) -> None:
        super().__init__()
        self._play, self._scale = play, scale
        self.setAccessibleName("Your drawings")

    def paintEvent(self, event: QPaintEvent) -> None:
        teaching = self._play.teaching
        drawings, width = teaching.drawings, self.width() / self._scale
        pitch = min(84, self.height() / self._scale / len(drawings.classes), width / (EACH + 2))
        left = (width - EACH * pitch) / 2 + 0.8 * pitch
        with Painter(self, self._scale) as painter:
            for label, name in enumerate(drawings.classes):
                top, rows = label * pitch, np.flatnonzero(drawings.labels == label)
                box = QRectF(0, top, left - 14, pitch - 8)
                painter.name(box, name, theme.font(26, True), align=RIGHT)
                for place in range(EACH):
                    square = QRectF(left + place * pitch, top + 2, pitch - 8, pitch - 8)
                    if place < len(rows):
                        painter.drawImage(square, digit_image(drawings.images[rows[place]]))
                    elif (label, place) == (teaching.asked, len(rows)):
                        painter.box(square, theme.WARNING_FILL, 6, theme.STROKE, 3)
                    else:
                        painter.box(square, theme.LINE, 6)


class DrawingPage(Page):
    def __init__(self, play: Play, sizes: Sizes) -> None:
        super().__init__(play, sizes)
        self.request = sizes.label(64, bold=True)
        self.request.setFixedHeight(sizes.px(90))
        self.so_far = DrawingsSoFar(play, sizes.scale)
        self._shown: object = None
        self.done = sizes.button("Done", play.save_drawing, main=True)
        self.clear = sizes.button("Clear", play.pad.clear)
        self.back = sizes.button("Undo last drawing", play.take_back)
        self.enough = sizes.button("Learn now", play.learn)
        buttons = row(self.back, self.enough), row((self.done, 2), (self.clear, 1))
        self.setLayout(column(self.request, (self.so_far, 1), *buttons, gap=sizes.gap(8)))

    def refresh(self) -> None:
        teaching = self.play.teaching
        drawings = teaching.drawings
        self.sizes.fit(self.request, f"Draw: {drawings.classes[teaching.asked]}", 64)
        self.done.setEnabled(not self.play.pad.drawing.is_blank)
        self.back.setEnabled(len(drawings) > 0)
        self.enough.setEnabled(teaching.can_learn)
        if drawings is not self._shown:
            self._shown = drawings
            counts = zip(drawings.classes, teaching.counts, strict=True)
            spoken = (f"{name}: {count} of {EACH}" for name, count in counts)
            self.so_far.setAccessibleDescription("; ".join(spoken))
            self.so_far.update()
