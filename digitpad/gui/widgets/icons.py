"""Line icons, as SVG paths on a 24×24 grid."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from digitpad.gui import theme

_DOT = "m-.6 0 a.6 .6 0 1 0 1.2 0 a.6 .6 0 1 0 -1.2 0"
_PATHS = {
    "pen": "M4 20 l1 -4.5 L16.5 4 L20 7.5 L8.5 19 z M14 6.5 l3.5 3.5",
    "eraser": "M8 20 l-5 -5 L14 4 l7 7 l-9 9 z M8 10 l7 7 M12 20 h8",
    "cells": "M4 4 h16 v16 h-16 z M9.3 4 v16 M14.7 4 v16 M4 9.3 h16 M4 14.7 h16 M11 12 h2",
    "undo": "M8 5 l-4 4 l4 4 M4 9 h11 a5 5 0 0 1 0 10 h-5",
    "redo": "M16 5 l4 4 l-4 4 M20 9 h-11 a5 5 0 0 0 0 10 h5",
    "bin": "M4 6 h16 M9 6 v-3 h6 v3 M6 6 l1 15 h10 l1 -15 M10 10 v7 M14 10 v7",
    "more": "M5 5 l7 7 l-7 7 M13 5 l7 7 l-7 7",
    "enlarge": "M14 3 h7 v7 M21 3 l-7 7 M10 21 h-7 v-7 M3 21 l7 -7",
    "slide": "M3 5 h18 v14 h-18 z M7 10 h10 M7 14 h6",
    "lesson": "M4 4 v16 h17 M7 16 l4 -6 l4 3 l5 -8",
    "pdf": "M6 3 h8 l5 5 v13 h-13 z M14 3 v5 h5",
    "question": f"M8 8 a4 4 0 1 1 6 3.5 q-2 1 -2 3.5 M12 20 {_DOT}",
    "view": "M6 3 h12 v18 l-6 -5 l-6 5 z",
    "die": f"M4 4 h16 v16 h-16 z M8.5 8.5 {_DOT} M12 12 {_DOT} M15.5 15.5 {_DOT}",
}
_SIDE = 88  # sharp on any screen


def _drawn(path: str, colour: str) -> QPixmap:
    line = 'fill="none" stroke-width="2" stroke-linecap="round" stroke-linejoin="round"'
    svg = f'<svg viewBox="0 0 24 24"><path d="{path}" stroke="{colour}" {line}/></svg>'
    pixmap = QPixmap(_SIDE, _SIDE)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(svg.encode()).render(painter)
    return pixmap


def icon(name: str) -> QIcon:
    path, faint = _PATHS[name], theme.mix(theme.MUTED, theme.CARD, 0.6).name()
    result = QIcon(_drawn(path, theme.ACCENT))
    result.addPixmap(_drawn(path, theme.CARD), state=QIcon.State.On)
    result.addPixmap(_drawn(path, faint), QIcon.Mode.Disabled)
    return result
