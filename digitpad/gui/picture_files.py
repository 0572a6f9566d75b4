"""Opening, dropping and pasting pictures."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QMimeData, Qt
from PySide6.QtGui import QGuiApplication, QImage
from PySide6.QtWidgets import QFileDialog, QWidget

from digitpad.ink.picture import SUFFIXES, WORKING_SIDE
from digitpad.project.pictures import PictureOpener


def local_file(data: QMimeData) -> Path | None:
    return next((Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), None)


class PictureFiles:
    def __init__(self, opener: PictureOpener, window: QWidget) -> None:
        self._opener, self._window = opener, window

    def ask_to_open(self) -> None:
        dialog = QFileDialog(self._window, "Open a picture")
        patterns = " ".join(f"*{suffix} *{suffix.upper()}" for suffix in SUFFIXES)
        dialog.setNameFilters([f"Pictures ({patterns})", "All files (*)"])
        dialog.setOption(QFileDialog.Option.HideNameFilterDetails)
        dialog.setFileMode(QFileDialog.FileMode.ExistingFile)
        dialog.fileSelected.connect(lambda name: self.open(Path(name)))
        dialog.finished.connect(dialog.deleteLater)
        dialog.open()

    def open(self, path: Path) -> None:
        self._opener.open(path, path.name)

    def paste(self) -> None:
        self.take(QGuiApplication.clipboard().mimeData() or QMimeData())

    def take(self, data: QMimeData) -> None:
        if path := local_file(data):
            self.open(path)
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
