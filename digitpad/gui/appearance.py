"""Which theme and zoom to use: as the user chose, as the system asks, and as the screen allows."""

from PySide6.QtCore import QObject, QSize, Qt, Signal
from PySide6.QtGui import QGuiApplication, QScreen

from digitpad.gui import theme
from digitpad.gui.palettes import PALETTES
from digitpad.storage import preferences
from digitpad.storage.preferences import Preferences

LEAST_SIZE = QSize(1000, 600)  # of the window, before it is zoomed
FRAME = QSize(4, 30)
ZOOMS = (0.5, 0.6, 0.7, 0.8, 0.9, 1, 1.1, 1.25, 1.5, 1.75, 2, 2.5, 3, 3.5)


def system_theme() -> str:
    hints = QGuiApplication.styleHints()
    if hints.accessibility().contrastPreference() == Qt.ContrastPreference.HighContrast:
        return "high-contrast"
    return "dark" if hints.colorScheme() == Qt.ColorScheme.Dark else "light"


def room_on(screen: QScreen) -> QSize:
    if screen.name() == "" and QGuiApplication.platformName() == "offscreen":
        return QSize(10_000, 10_000)  # there is no screen, whatever size Qt makes up
    return screen.availableSize() - FRAME


class Appearance(QObject):
    changed = Signal()

    def __init__(self, is_the_users: bool) -> None:
        """Unless it is the user's, it is always the same, and is not saved."""
        super().__init__()
        self._is_the_users = is_the_users
        self.chosen = preferences.read() if is_the_users else Preferences(theme="light")
        hints = QGuiApplication.styleHints()
        hints.colorSchemeChanged.connect(self.changed)
        hints.accessibility().contrastPreferenceChanged.connect(self.changed)

    def choose(self, **changes: object) -> None:
        self.chosen = self.chosen.model_copy(update=changes)
        if self._is_the_users:
            preferences.change(**changes)
        self.changed.emit()

    def zoom_by(self, steps: int, screen: QScreen) -> bool:
        """False if it can go no further."""
        further = [zoom for zoom in ZOOMS[::steps] if (zoom - theme.ZOOM) * steps > 0.01]
        if not further or (steps > 0 and _largest_zoom(screen) <= theme.ZOOM):
            return False
        self.choose(zoom=further[0])
        return True

    def wanted_on(self, screen: QScreen) -> tuple[str, float]:
        name = self.chosen.theme if self.chosen.theme in PALETTES else system_theme()
        return name, min(self.chosen.zoom, _largest_zoom(screen))


def _largest_zoom(screen: QScreen) -> float:
    room = room_on(screen)
    fits = min(room.width() / LEAST_SIZE.width(), room.height() / LEAST_SIZE.height())
    return max(0.25, int(100 * fits) / 100)
