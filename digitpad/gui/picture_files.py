"""Opening, dropping and pasting pictures."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QWidget

from digitpad.gui.widgets.dialogs import ask_to_open
from digitpad.ink.picture import SUFFIXES, WORKING_SIDE
from digitpad.state.pictures import PictureOpener


def local_files(data: QMimeData) -> list[Path]:
    return [Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()]


class PictureFiles:
    def __init__(self, opener: PictureOpener, window: QWidget) -> None:
        self._opener, self._window = opener, window

    def ask_to_open(self) -> None:
        ask_to_open(self._window, "Open a picture", "Pictures", SUFFIXES, lambda p: self.open(*p))

    def open(self, path: Path) -> None:
        self._opener.open(path, path.name)

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def take(self, data: QMimeData) -> None:
        if paths := local_files(data):
            self.open(paths[0])
        elif data.hasImage():
            image, side = QImage(data.imageData()), 2 * WORKING_SIDE
            if max(image.width(), image.height()) > side:
                image = image.scaled(side, side, Qt.AspectRatioMode.KeepAspectRatio)
            buffer = QBuffer()
            # PNG keeps transparency; BMP is far quicker to write.
            image.save(buffer, "PNG" if image.hasAlphaChannel() else "BMP", 100)  # type: ignore[call-overload]
            self._opener.open(bytes(buffer.data().data()), "the picture")
        else:
            self._opener.failed.emit("There is no picture to paste; copy one first.")
