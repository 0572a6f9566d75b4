"""Colours, type and the style sheet."""

from functools import cache, lru_cache

from PySide6.QtGui import QColor, QFont, QFontDatabase, QPalette
from PySide6.QtWidgets import QApplication

from digitpad.files import RESOURCES
from digitpad.models.registry import KINDS

BACKGROUND = "#f2f4f7"
CARD = "#ffffff"
TEXT = "#171c26"
MUTED = "#566072"
LINE = "#d5dae2"
TRACK = "#edf0f4"
ACCENT = "#25324d"
SELECTED = "#d9e5f6"
PAD = "#10141c"
PAD_GRID = "#262d3a"
STROKE = "#ffb000"
BOX = "#6ec1ff"
GOOD, GOOD_FILL = "#14573f", "#dff1e9"
WARNING, WARNING_FILL = "#7a4300", "#ffedc7"
ERROR, ERROR_FILL = "#a3231a", "#fde7e4"
POSITIVE, NEGATIVE = "#1f5fb0", "#c2410c"  # the sign of a weight
FAINT_INK = "#b4bac6"
GLOW = (PAD, "#5b3fa8", "#e0663f", "#ffe9a3")  # from dark to bright, so it reads without colour
MISTAKE = "#b3261e"
# After Okabe and Ito's colour-blind-safe hues, darkened so that they also serve as text.
MODEL_COLOURS = ("#b35400", "#00795a", "#0068b3", "#a8457f", "#5b4bb7", "#5c6212")
# For further runs of one kind. They also differ in the shape of their marks.
RUN_COLOURS = ("#c77c00", "#171c26", "#c1272d", "#2596be", "#6f7d00", "#8a5a44", "#7b8392")
# For the ten digits, wherever they are also named. After Paul Tol's "muted" scheme.
DIGIT_COLOURS = (
    "#332288", "#3f9fd0", "#117733", "#cc6677", "#999933",
    "#aa4499", "#44aa99", "#882255", "#c9951b", "#777777",
)  # fmt: skip

TEXT_SIZE = 14

STYLE = f"""
QFrame[card="true"] {{ background: {CARD}; border: 1px solid {LINE}; border-radius: 8px; }}
QPushButton, QToolButton {{
    background: {CARD}; border: 1px solid {LINE}; border-radius: 6px; padding: 5px 12px; }}
QToolButton {{ padding: 5px; }}
QPushButton[snug="true"] {{ padding: 5px 3px; }}
QPushButton:hover, QToolButton:hover {{ border-color: {MUTED}; }}
QPushButton:focus, QToolButton:focus {{ border-color: {POSITIVE}; }}
QPushButton:pressed, QToolButton:pressed {{ background: {LINE}; }}
QPushButton:disabled, QToolButton:disabled {{ color: {FAINT_INK}; }}
QPushButton:checked, QToolButton:checked, QPushButton[main="true"] {{
    background: {ACCENT}; border-color: {ACCENT}; color: {CARD}; }}
QPushButton#train {{ padding: 8px; }}
QPushButton[main="true"]:hover, QPushButton[main="true"]:focus {{ background: {POSITIVE}; }}
QPushButton[main="true"]:disabled {{ background: {LINE}; border-color: {LINE}; color: {MUTED}; }}
QPushButton[entry="true"] {{ border-color: transparent; text-align: left; padding: 4px 6px; }}
QPushButton[entry="true"]:hover, QPushButton[entry="true"]:focus {{ background: {SELECTED}; }}
QPushButton:flat {{ background: none; border-color: transparent; color: {MUTED}; padding: 3px 0;
    text-align: left; }}
QPushButton:flat:focus, QPushButton:flat:hover {{ color: {POSITIVE}; }}
QLineEdit {{ background: {CARD}; border: 1px solid {LINE}; border-radius: 4px; padding: 2px 4px; }}
QLineEdit:focus {{ border-color: {POSITIVE}; }}
QLineEdit[invalid="true"] {{ border-color: {ERROR}; background: {ERROR_FILL}; }}
QTabWidget::pane {{ border: none; border-top: 1px solid {LINE}; }}
QTabBar {{ font-size: 16px; font-weight: bold; }}
QTabBar::tab {{ padding: 6px 20px; color: {MUTED}; border-bottom: 3px solid transparent; }}
QTabBar::tab:selected {{ color: {TEXT}; border-color: {ACCENT}; }}
QTabBar::tab:hover {{ color: {TEXT}; }}
QToolBar {{ border: none; spacing: 3px; padding: 0; }}
QToolBar QToolButton {{ padding: 3px 1px; }}
QStatusBar {{ background: {CARD}; border-top: 1px solid {LINE}; }}
QStatusBar::item {{ border: none; }}
QStatusBar QPushButton {{ padding: 3px 12px; }}
QProgressBar {{ background: {LINE}; border: none; border-radius: 5px; max-height: 10px; }}
QProgressBar::chunk {{ background: {ACCENT}; border-radius: 5px; }}
QTableView {{ background: {CARD}; selection-background-color: {SELECTED}; selection-color: {TEXT};
    outline: none; }}
QHeaderView::section {{ background: {CARD}; color: {MUTED}; border: none; padding: 3px 4px;
    border-bottom: 1px solid {LINE}; }}
QHeaderView {{ background: {CARD}; }}
QToolTip {{ background: {ACCENT}; color: {CARD}; border: none; padding: 5px; }}
"""


def model_colour(kind: str) -> str:
    return MODEL_COLOURS[list(KINDS).index(kind) % len(MODEL_COLOURS)]


def run_look(kind: str, look: int) -> tuple[str, int]:
    """A run's colour, and the shape of its marks."""
    if look:
        return RUN_COLOURS[(look - 1) % len(RUN_COLOURS)], list(KINDS).index(kind) + look
    return model_colour(kind), list(KINDS).index(kind)


def layer_colour(layer: int, layers: int) -> str:
    return mix(NEGATIVE, POSITIVE, layer / max(1, layers - 1)).name()


@cache
def colour(name: str) -> str:
    """Of a role such as "muted", a kind of model or "run 2"; or else as it is."""
    roles = {"text": TEXT, "muted": MUTED, "faint": FAINT_INK, "line": LINE, "accent": ACCENT}
    roles |= {"positive": POSITIVE, "negative": NEGATIVE, "mistake": MISTAKE, "good": GOOD}
    roles |= {"highlight": STROKE}
    roles |= {kind: model_colour(kind) for kind in KINDS}
    roles |= {f"run {look}": each for look, each in enumerate(RUN_COLOURS, start=1)}
    return roles.get(name, name)


@lru_cache(maxsize=256)
def mix(start: str, end: str, share: float) -> QColor:
    a, b = QColor(start), QColor(end)
    pairs = (a.red(), b.red()), (a.green(), b.green()), (a.blue(), b.blue())
    red, green, blue = (round(x + (y - x) * share) for x, y in pairs)
    return QColor(red, green, blue)


@cache
def font(size: int = TEXT_SIZE, bold: bool = False) -> QFont:
    result = QFont("Inter")
    result.setPixelSize(size)
    result.setBold(bold)
    return result


@cache
def number_font(size: int = TEXT_SIZE, bold: bool = False) -> QFont:
    """All digits are equally wide, so a changing number does not jitter."""
    result = QFont(font(size, bold))
    result.setFeature(QFont.Tag("tnum"), 1)
    return result


def apply(app: QApplication) -> None:
    if app.styleSheet() == STYLE:
        return
    for path in (RESOURCES / "fonts").glob("*.otf"):
        QFontDatabase.addApplicationFont(str(path))
    app.setStyle("Fusion")
    app.setFont(font())
    palette = QPalette(QColor(CARD), QColor(BACKGROUND))
    role = QPalette.ColorRole
    for part in (role.WindowText, role.Text, role.ButtonText):
        palette.setColor(part, QColor(TEXT))
        palette.setColor(QPalette.ColorGroup.Disabled, part, mix(MUTED, CARD, 0.4))
    palette.setColor(role.Highlight, QColor(ACCENT))
    palette.setColor(role.HighlightedText, QColor(CARD))
    app.setPalette(palette)
    app.setStyleSheet(STYLE)
