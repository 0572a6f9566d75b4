"""The pad with its tools, what the models see, and the large answer."""

from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QCheckBox, QSizePolicy, QToolButton, QWidget

from digitpad.gui import theme
from digitpad.gui.pad.answers import AnswerRow
from digitpad.gui.pad.canvas import Canvas
from digitpad.gui.pad.reading import reading_of
from digitpad.gui.pad.tools import PadActions
from digitpad.gui.widgets.basic import STRETCH, Button, Label, card, column, row
from digitpad.gui.widgets.for_each_kind import match_views
from digitpad.gui.widgets.images import DigitView
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE, fitted
from digitpad.gui.widgets.slider import slider
from digitpad.ink import SIDE
from digitpad.ink.drawing import PEN_WIDTHS
from digitpad.models.registry import KINDS
from digitpad.state.workspace import Workspace

TOOL_SIZE, GAP, VERDICT_WIDTH = 38, 6, 104
SEEN_SIZE = 3 * SIDE
HEIGHT_UNDER_CANVAS, ROW_HEIGHT = 152, 20  # without the models' rows, and of each
LEAST_WIDTH = 324


def _button(action: QAction) -> QToolButton:
    button = QToolButton()
    button.setDefaultAction(action)
    button.setIconSize(QSize(22, 22) * theme.ZOOM)
    button.setFixedWidth(theme.px(TOOL_SIZE))
    button.setMaximumHeight(theme.px(TOOL_SIZE))
    button.setMinimumHeight(theme.px(TOOL_SIZE * 0.7))
    return button


class PadPanel(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, pad = workspace, workspace.pad
        self.commands = commands = PadActions(workspace, self)
        self.canvas = Canvas(pad, workspace.predictions)
        self.seen = DigitView(SEEN_SIZE)
        self.seen.setToolTip("The 28×28 image that every model is given.")
        self.normalise = QCheckBox("Normalise")
        self.normalise.setToolTip(
            "Scale the ink to fit 20×20 pixels and centre it, as was done for MNIST."
        )
        self.normalise.setChecked(pad.normalise)
        self.normalise.toggled.connect(pad.set_normalise)
        self.as_number = QCheckBox("Multi-digit")
        self.as_number.setToolTip(
            "Split the drawing into several digits. Click a digit's box to inspect it."
        )
        self.as_number.toggled.connect(self._set_as_number)
        self.offer = Button("", "This looks like several digits. Click to read it as a number.")
        self.offer.setFont(theme.zoomed(theme.font(13, bold=True)))
        self.offer.setStyleSheet(
            f"QPushButton {{ padding: 0; color: {theme.CARD}; background: {theme.ACCENT}; }}"
        )
        self.offer.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.offer.clicked.connect(lambda: pad.set_as_number(True))
        self._origin = Label("", 12, colour=theme.MUTED).yielding()
        self.speaker = Label(bold=True)
        self.speaker.setAlignment(CENTRE)
        self.verdict = Label("", 76, bold=True, tip="The selected model's prediction.")
        self.verdict.setObjectName("verdict")
        self.verdict.setAlignment(CENTRE)
        self.verdict.setFixedSize(QSize(VERDICT_WIDTH, SEEN_SIZE - 18) * theme.ZOOM)
        self.rows: dict[str, AnswerRow] = {}
        self._row_column = column(gap=0)
        self._match_rows()

        tools = [*map(_button, commands.tools.actions()), STRETCH]
        tools += map(_button, [commands.undo, commands.redo, commands.clear])
        switches = Label("Model input", bold=True), self.normalise, self.as_number
        about_seen = column(*switches, (self._origin, 1), (self.offer, 1), gap=0)
        reading = row(self.seen, (about_seen, 1), column(self.speaker, self.verdict, gap=0), gap=10)
        answers = card(column(reading, (self._row_column, 1), gap=6), margin=8)
        drawing = row(STRETCH, self.canvas, column(*tools, gap=2), STRETCH, gap=0)
        drawing.insertSpacing(2, theme.px(GAP))
        self._extras, self._spacers = (self._pen_row(), answers), (QWidget(), QWidget())
        top, foot = self._spacers
        self.setLayout(column((top, 1), drawing, self._extras[0], (answers, 1), (foot, 1), gap=GAP))
        self.set_bare(False)
        listen(self, workspace.predictions.changed, self._refresh)
        listen(self, workspace.models.kinds_changed, self._match_rows)
        self._refresh()

    def _match_rows(self) -> None:
        make = partial(AnswerRow, workspace=self._workspace)
        match_views(self.rows, self._workspace.models.kinds, make, self._row_column)

    def _pen_row(self) -> QWidget:
        pad = self._workspace.pad
        self.pen_width = slider(
            "Pen width", "The width of the next strokes, in pixels of the 28×28 image."
        )
        self.pen_width.setRange(*(10 * width for width in PEN_WIDTHS))  # tenths of a cell
        reading = Label()
        reading.setFont(theme.zoomed(theme.number_font()))

        def set_width(tenths: int) -> None:
            pad.pen_width = tenths / 10
            reading.setText(f"{pad.pen_width:.1f}")

        self.pen_width.valueChanged.connect(set_width)
        self.pen_width.setValue(round(pad.pen_width * 10))
        random = QToolButton()
        random.setIconSize(QSize(16, 16) * theme.ZOOM)
        random.setDefaultAction(self.commands.random)
        random.setToolButtonStyle(Qt.ToolButtonStyle.ToolButtonTextBesideIcon)
        holder = QWidget()
        holder.setLayout(row(Label("Pen"), (self.pen_width, 1), reading, random))
        return holder

    def set_bare(self, bare: bool) -> None:
        """Only the canvas and its tools."""
        for widget in self._extras:
            widget.setVisible(not bare)
        for widget in self._spacers:
            widget.setVisible(bare)

    def fit_into(self, width: int, height: int) -> int:
        """Make the canvas as large as it can be. Returns the width that the panel takes."""
        tools = theme.px(TOOL_SIZE) + theme.px(GAP)
        under = theme.px(HEIGHT_UNDER_CANVAS + ROW_HEIGHT * len(self.rows))
        side = self._set_side(min(width - tools, height - under))
        self.setFixedWidth(max(side + tools, theme.px(LEAST_WIDTH)))
        return self.width()

    def fit_canvas(self, room: int, is_alone: bool) -> None:
        """For a bare panel. Alone in its column, it is no wider than it must be."""
        side = self._set_side(room)
        if is_alone:
            self.setFixedWidth(side + theme.px(TOOL_SIZE) + theme.px(GAP))

    def _set_side(self, room: int) -> int:
        side = SIDE * max(1, room // SIDE)  # a whole number of pixels for each cell
        self.canvas.setFixedSize(side, side)
        return side

    def _set_as_number(self, on: bool) -> None:
        if on != self._workspace.pad.as_number:  # or the box is only following the pad
            self._workspace.pad.set_as_number(on)

    def _refresh(self) -> None:
        predictions, pad = self._workspace.predictions, self._workspace.pad
        shown = self._workspace.datasets.get(self._workspace.datasets.choices.shown)
        of_digits = self._workspace.classes.are_digits and (
            shown is None or shown.classes.are_digits
        )
        hint = "Draw a digit here" if of_digits else "Draw here"
        self.canvas.set_hint(hint, "Draw anywhere, at any size. Right-drag to erase.")
        reads_digits = self._workspace.classes.are_digits
        self.commands.random.setText("Random test digit" if reads_digits else "Random example")
        self.seen.show_digit(predictions.seen)
        self.normalise.setChecked(pad.normalise)
        self.pen_width.setValue(round(pad.pen_width * 10))
        self.as_number.setChecked(pad.as_number)
        offered = predictions.digits_offered
        self.offer.setText(f"Read {offered} digits")
        self.offer.setVisible(bool(offered))
        self._origin.setVisible(not offered)
        fits = self._origin.fontMetrics().horizontalAdvance(pad.origin) <= self._origin.width()
        self._origin.setText(pad.origin if fits else pad.origin.replace(", label", ":"))
        self._show_verdict(self._workspace.models.selected)

    def _show_verdict(self, kind: str) -> None:
        reading, title = reading_of(self._workspace, kind), self._workspace.models.title(kind)
        title = title if kind in KINDS else "Your code"
        if reading.failure:
            speaker, colour = f"{title} failed", theme.ERROR
        elif reading.name and self._workspace.predictions.digits_offered:
            speaker, colour = "A number?", theme.WARNING
        elif reading.name and self._workspace.predictions.unfamiliar:
            speaker = "Not a digit?" if self._workspace.classes.are_digits else "None of these?"
            colour = theme.ERROR
        else:
            speaker, colour = f"{title} says" if reading.name else "", theme.model_colour(kind)
        self.speaker.setText(speaker)
        self.speaker.set_colour(colour)
        size = 76 if len(reading.name) < 2 else 44
        text, font = fitted(reading.name, size, True, VERDICT_WIDTH - 6)
        self.verdict.setText(text)
        if theme.px(font.pixelSize()) != self.verdict.font().pixelSize():  # a new font is slow
            self.verdict.setFont(theme.zoomed(font))
        self.verdict.set_colour(theme.model_colour(kind))
