"""The size of the gradient at each layer, as bars."""

from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.widgets.basic import column
from digitpad.gui.widgets.figure import caption
from digitpad.gui.widgets.numbers import significant
from digitpad.gui.widgets.painter import CENTRE
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import Span, TileTable

MOST_NUMBERED = 7  # with more layers, the bars are too narrow for their numbers


class GradientBars(QWidget):
    def __init__(self) -> None:
        super().__init__()
        title = caption("Gradient norm, ‖∂L/∂W‖", bold=True)
        flow = caption("input  ←  backpropagation  ←  loss", 14, colour=theme.MUTED)
        for label in (title, flow):
            label.setAlignment(CENTRE)
        self.table = TileTable("The norm of the gradient at each layer")
        self.table.set_spans([Span()], [Span(20, share=0), Span(), Span(20, share=0)])
        self.setLayout(column(title, (self.table, 1), flow, gap=0))

    def show_sizes(self, sizes: list[float], colour: str) -> None:
        numbers, bars, names = [], [], []
        has_room = len(sizes) <= MOST_NUMBERED
        for layer, size in enumerate(sizes, start=1):
            text = f"Layer {layer}: {significant(size)}"
            numbers.append(Tile(significant(size) if has_room else "", 14))
            bars.append(Tile(bar=size / (max(sizes) or 1), fill=colour, spoken=text, tip=text))
            names.append(Tile(f"W{layer}" if has_room else "", 14))
        self.table.show_tiles([numbers, bars, names])
