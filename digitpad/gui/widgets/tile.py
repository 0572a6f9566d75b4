"""One cell of a TileTable, and how it is painted."""

from dataclasses import dataclass

from PySide6.QtCore import QMarginsF, QRectF, Qt
from PySide6.QtGui import QColor, QImage

from digitpad.gui import theme
from digitpad.gui.widgets.painter import CENTRE, RIGHT, Painter, fitted
from digitpad.gui.widgets.picture import Pixel, pixel_box

GAP = 2  # around a picture or a bar
CAPTION = 18  # the room for a text under a picture, or beside it
INSET = 0.42  # of the picture's side
BADGE = 30
_AS_ZEROS = str.maketrans("123456789", "0" * 9)


@dataclass(slots=True)
class Tile:
    text: str = ""
    size: int = 15
    bold: bool = False
    colour: str = ""
    align: Qt.AlignmentFlag = CENTRE  # with a picture, RIGHT puts the text beside it
    brief: str = ""  # shown in place of the text if that would be cut short
    note: str = ""  # a smaller line above the text
    spoken: str = ""  # what a screen reader says, if not the text
    tip: str = ""
    is_clickable: bool = False
    fill: str | QColor = ""
    image: QImage | None = None
    inset: QImage | None = None  # a small picture to the left of the image
    marked: Pixel | None = None  # of the image
    mark_colour: str = theme.STROKE
    frame: str = ""  # around the image; with no image, the text becomes a round badge
    frame_width: int = 3
    bar: float | None = None  # the share of the height that `fill` reaches
    bar_mark: float | None = None


def image_box(tile: Tile, cell: QRectF, zoom: float) -> QRectF:
    """The largest square that leaves room for the tile's text and inset."""
    gap = round(GAP * zoom)
    width = cell.width() - 2 * gap
    height = cell.height() - 2 * gap
    beside = under = 0.0
    if tile.text and tile.align == RIGHT:
        beside = CAPTION * zoom
    elif tile.text:
        under = CAPTION * zoom
    elif tile.inset is not None:
        beside = min(height, width / (1 + INSET)) * INSET
    side = max(1, int(min(width - beside, height - under)))
    left = cell.left() + (cell.width() - side + beside) // 2
    top = cell.top() + (cell.height() - side - under) // 2
    return QRectF(int(left), int(top), side, side)


def paint_tile(painter: Painter, tile: Tile, cell: QRectF, zoom: float) -> None:
    if tile.bar is not None:
        _paint_bar(painter, tile, tile.bar, cell, zoom)
    elif tile.frame and tile.image is None:
        height = min(BADGE * zoom, cell.height() - 2)
        width = cell.width() - 2 if len(tile.text) > 2 else height
        cell = QRectF(cell.left() + 1, cell.center().y() - height / 2, width, height)
        painter.box(cell, tile.fill, height / 2, tile.frame, 1.5)
        cell.adjust(3 * zoom, 0, -3 * zoom, 0)
    elif tile.fill:
        painter.fillRect(cell, tile.fill)
    if tile.image is not None:
        cell = _paint_image(painter, tile, tile.image, cell, zoom)
    if tile.note:
        middle = cell.center().y() - (tile.size - 14) * zoom / 2
        above = QRectF(cell.left(), middle - 20 * zoom, cell.width(), 20 * zoom)
        painter.name(above, tile.note, theme.font(round(14 * zoom)), tile.colour, tile.align)
        cell = QRectF(cell.left(), middle, cell.width(), (tile.size + 4) * zoom)
    if tile.text:
        if tile.align == RIGHT:
            cell = cell.adjusted(0, 0, -3 * zoom, 0)
        _paint_text(painter, tile, cell, round(tile.size * zoom))


def _paint_text(painter: Painter, tile: Tile, box: QRectF, size: int) -> None:
    # All digits are equally wide, so one cached measurement serves many numbers.
    text, width = tile.text, int(box.width())
    pattern = text.translate(_AS_ZEROS)
    shown, font = fitted(pattern, size, tile.bold, width)
    if shown != pattern:
        text, font = fitted(tile.brief or text, size, tile.bold, width)
    painter.text(box, text, font, tile.colour, tile.align)


def _paint_image(painter: Painter, tile: Tile, image: QImage, cell: QRectF, zoom: float) -> QRectF:
    """Returns the room that is left for the text."""
    box = image_box(tile, cell, zoom)
    painter.drawImage(box, image)
    if tile.inset is not None:
        side = int(box.width() * INSET) - 1
        painter.drawImage(QRectF(box.left() - side - 1, box.top(), side, side), tile.inset)
    if tile.marked:
        width = min(2, round(GAP * zoom))
        painter.frame(pixel_box(box, tile.marked, image.width()), tile.mark_colour, width)
    if tile.frame:
        # A wide frame reaches into the picture, so as to stay within its cell.
        inward = max(0, tile.frame_width - round(GAP * zoom))
        painter.frame(box - QMarginsF(inward, inward, inward, inward), tile.frame, tile.frame_width)
    if not tile.text:
        return cell
    room = CAPTION * zoom
    if tile.align == RIGHT:
        return QRectF(box.left() - room, box.top(), room, box.height())
    return QRectF(cell.left(), box.bottom() + 1, cell.width(), room)


def _paint_bar(painter: Painter, tile: Tile, share: float, cell: QRectF, zoom: float) -> None:
    gap = round(GAP * zoom)
    track = cell.adjusted(gap, gap, -gap, -gap)
    painter.fillRect(track, theme.TRACK)
    painter.fillRect(track.adjusted(0, (1 - share) * track.height(), 0, 0), tile.fill)
    if tile.bar_mark is not None:
        top = track.bottom() - tile.bar_mark * track.height() - 1.5 * zoom
        for left in (track.left(), track.right() - 8 * zoom):
            painter.fillRect(QRectF(left, top, 8 * zoom, 3 * zoom), theme.TEXT)
