"""The panel beside the network: one unit's weights, values and favourite digits."""

from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from PySide6.QtCore import QPointF, QRectF

from digitpad.gui import theme
from digitpad.gui.widgets.figure import number
from digitpad.gui.widgets.images import as_square, digit_image, limit_of, weight_image
from digitpad.gui.widgets.painter import LEFT, WRAPPED, Painter
from digitpad.models.insides import Unit, Units

if TYPE_CHECKING:
    from digitpad.gui.explain.network import NetworkView

X, WIDTH = 592, 216


def paint_unit(
    view: "NetworkView", painter: Painter, inside: Units, unit: Unit, on_show: frozenset[Unit]
) -> None:
    layer, place = unit
    painter.line(QPointF(X - 11.5, 0), QPointF(X - 11.5, 500), theme.LINE)
    title = view.said("unit", f"Layer {layer + 1}, unit {place + 1}")
    painter.text(QRectF(X, 0, WIDTH, 26), title, theme.font(19, True), view.colour, LEFT)
    weights, box = inside.weights[layer][place], QRectF(X, 32, 140, 140)
    painter.drawImage(box, weight_image(as_square(weights), limit_of(weights)))
    view.spot("weights", box, "Blue inputs raise this unit's sum, and orange ones lower it.")
    source = f"layer {layer}" if layer else "the pixels"
    painter.text(
        QRectF(X + 146, 32, 70, 140),
        f"Its weights on {source}",
        theme.font(14),
        theme.MUTED,
        WRAPPED,
    )
    z, h = inside.z[layer][place], inside.h[layer][place]
    after = "switched off" if unit in view.off else f"{inside.activations[layer]}(z)"
    for top, name, text in (
        (178, "z", f"sum z = {number(z)}"),
        (202, "h", f"{after} = {number(h)}"),
    ):
        painter.text(QRectF(X, top, WIDTH, 24), view.said(name, text), theme.font(17), align=LEFT)
    _paint_favourites(view, painter, unit)
    switch = view.switch_off
    buttons: list[tuple[str, str, Callable[[], None]]] = [
        (
            "Switch it on" if unit in view.off else "Switch it off",
            "Hold this unit at 0, in this diagram only, and see what the answer does.",
            partial(view.toggle, unit),
        ),
        (
            "Switch off all on show",
            "The next strongest take their places.",
            partial(switch, view.off | on_show),
        ),
        ("Switch all on", "Go back to the whole network.", partial(switch, frozenset())),
    ]
    for row, button in enumerate(buttons):
        view.chip(painter, QRectF(X + 0.5, 398.5 + 34 * row, WIDTH - 1, 30), *button)


def _paint_favourites(view: "NetworkView", painter: Painter, unit: Unit) -> None:
    (layer, place), statistics, box = unit, view.statistics, QRectF(X, 236, WIDTH, 150)
    if statistics is None:
        training = view.workspace.models.current.in_training
        text = (
            "Its favourite digits follow when training ends."
            if training
            else "Trying every training digit…"
        )
        painter.text(box, text, theme.font(15), theme.MUTED, WRAPPED)
    elif statistics.dead[layer][place]:
        text = f"Dead: all {statistics.count:,} training examples give it the same value."
        painter.text(box, view.said("dead", text), theme.font(16, True), theme.ERROR, WRAPPED)
    else:
        painter.text(box, "The training digits that excite it most", theme.font(15), align=WRAPPED)
        assert view.workspace.explainer.statistics_set is not None
        images = view.workspace.explainer.statistics_set.images
        for rank, row in enumerate(statistics.favourites[layer][place].tolist()):
            image, at = (
                images[row],
                QRectF(X + rank % 4 * 55, 280 + rank // 4 * 55, 51, 51),
            )
            painter.drawImage(at, digit_image(image))
            show = partial(view.workspace.pad.show_digit, image, f"Training {row}")
            view.spot(("favourite", rank), at, "Click to put it on the pad.", show)
