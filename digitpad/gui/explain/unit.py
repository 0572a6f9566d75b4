"""The panel beside the network: one unit's weights, its value, and what excites it most."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import QSpinBox, QStackedWidget, QWidget

from digitpad.explain.unit_statistics import UnitStatistics
from digitpad.gui import theme
from digitpad.gui.widgets.basic import Button, Label, column, row
from digitpad.gui.widgets.figure import caption
from digitpad.gui.widgets.images import as_square, digit_image, limit_of, weight_image
from digitpad.gui.widgets.numbers import number
from digitpad.gui.widgets.painter import LEFT, RIGHT
from digitpad.gui.widgets.picture import Picture
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_grid import TileGrid
from digitpad.gui.widgets.tile_table import Span, TileTable
from digitpad.models.insides import Unit, Units
from digitpad.state.workspace import Workspace

WEIGHTS_TIP = (
    "Ink or activity on a blue weight raises this unit's weighted sum; on an orange weight, it "
    "lowers the sum."
)
SWITCH_TIP = (
    "Set this unit's output to 0, in this diagram only, and see how the prediction changes."
)


def _spin_box(name: str) -> QSpinBox:
    box = QSpinBox()
    box.setAccessibleName(name)
    box.setToolTip(f"The {name.lower()} to inspect. You can also click one in the diagram.")
    box.setMinimum(1)
    box.setKeyboardTracking(False)
    box.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
    return box


class UnitPanel(QWidget):
    unit_chosen = Signal(int, int)

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._favourite_rows: list[int] = []
        self._weights_of: tuple[object, Unit] | None = None  # what the picture shows
        self._favourites_of: tuple[UnitStatistics, Unit] | None = None
        self.layer_box, self.unit_box = _spin_box("Layer"), _spin_box("Unit")
        for box in (self.layer_box, self.unit_box):
            box.valueChanged.connect(self._choose)
        self.weights = Picture("The unit's weights", WEIGHTS_TIP, is_centred=False)
        self.about_weights = Label("", 13, colour=theme.MUTED, wrap=True)
        self.about_weights.setFixedWidth(theme.px(56))
        self.about_weights.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.values = TileTable("The unit's weighted sum and activation")
        self.values.set_spans([Span(share=3), Span(share=2)], [Span()])
        self.values.setFixedHeight(theme.px(44))
        self.favourites = TileGrid("The training examples that activate this unit most")
        self.favourites.place_chosen.connect(self._put_on_pad)
        self.about_favourites = caption(size=14)
        self.note = Label("", 15, wrap=True).yielding()
        self._pages = QStackedWidget()
        self._pages.addWidget(self.favourites)
        self._pages.addWidget(self.note)
        self.switch = Button("Switch unit off", SWITCH_TIP)
        self.shown_off = Button(
            "Switch shown units off",
            "Switch off every unit in the diagram. The next strongest units take their places.",
        )
        self.all_on = Button("Switch all units on", "Restore the whole network.")
        layer, unit = Label("Layer", bold=True), Label("unit", bold=True)
        self.setLayout(
            column(
                row(layer, (self.layer_box, 2), unit, (self.unit_box, 3), gap=4),
                (row((self.weights, 1), self.about_weights, gap=6), 4),
                self.values,
                self.about_favourites,
                (self._pages, 3),
                self.switch,
                self.shown_off,
                self.all_on,
                gap=4,
            )
        )

    def _choose(self) -> None:
        self.unit_chosen.emit(self.layer_box.value() - 1, self.unit_box.value() - 1)

    def _put_on_pad(self, place: int) -> None:
        if (examples := self._workspace.explainer.statistics_set) is not None:
            index = self._favourite_rows[place]
            self._workspace.pad.show_digit(examples.images[index], f"Training {index}")

    def show_unit(
        self, inside: Units, unit: Unit, is_off: bool, statistics: UnitStatistics | None
    ) -> None:
        layer, place = unit
        _show_number(self.layer_box, layer + 1, len(inside.h))
        _show_number(self.unit_box, place + 1, len(inside.h[layer]))
        shown = self._weights_of
        if not (shown and shown[0] is inside.weights[layer] and shown[1] == unit):
            self._weights_of = inside.weights[layer], unit
            weights = inside.weights[layer][place]
            self.weights.show_image(weight_image(as_square(weights), limit_of(weights)))
            source = f"layer {layer}" if layer else "the pixels"
            self.about_weights.setText(f"Weights from {source}")
        after = "switched off" if is_off else f"{inside.activations[layer]}(z)"
        values = {"sum z": inside.z[layer][place], after: inside.h[layer][place]}
        self.values.show_tiles(
            [
                [Tile(name, 16, align=LEFT), Tile(number(value), 16, True, align=RIGHT)]
                for name, value in values.items()
            ]
        )
        self.switch.setText("Switch unit on" if is_off else "Switch unit off")
        if statistics is None:
            text = "Computing activations on the training set…"
            if self._workspace.models.current.in_training:
                text = "The examples that activate this unit most are shown when training ends."
            elif not self._workspace.datasets.training_set_of(self._workspace.models.current):
                text = "This model's training set is not in this project."
            self._show_note(text, theme.MUTED)
        elif statistics.dead[layer][place]:
            text = (
                f"This unit is dead: its output is the same for all {statistics.count:,} training "
                "examples."
            )
            self._show_note(text, theme.ERROR)
        else:
            self._show_favourites(statistics, unit)

    def _show_note(self, text: str, colour: str) -> None:
        self.about_favourites.setText("")
        self.note.setText(text)
        self.note.set_colour(colour)
        self._pages.setCurrentWidget(self.note)

    def _show_favourites(self, statistics: UnitStatistics, unit: Unit) -> None:
        self.about_favourites.setText("Highest activations:")
        self._pages.setCurrentWidget(self.favourites)
        examples = self._workspace.explainer.statistics_set
        if self._favourites_of == (statistics, unit) or examples is None:
            return
        self._favourites_of = statistics, unit
        self._favourite_rows = statistics.favourites[unit[0]][unit[1]].tolist()
        tip = "A training example. Click to put it on the pad."
        tiles = []
        for index in self._favourite_rows:
            image, name = digit_image(examples.images[index]), f"Training example {index}"
            tiles.append(Tile(image=image, spoken=name, tip=tip, is_clickable=True))
        self.favourites.show_list(tiles, columns=4)


def _show_number(box: QSpinBox, value: int, most: int) -> None:
    """Only if it has changed, so that what is being typed stays."""
    with QSignalBlocker(box):
        if box.maximum() != most:
            box.setMaximum(most)
        if box.value() != value:
            box.setValue(value)
