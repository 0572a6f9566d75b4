"""A QR code."""

import numpy as np
from PySide6.QtCore import QRect, Qt
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from digitpad.phones.codes import qr_rows


class QrView(QWidget):
    """It is black on white in every theme, since not every camera reads the reverse."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("QR code of the address")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.url, self._image = "", QImage()

    def show_url(self, url: str) -> None:
        if url != self.url:
            self.url, self._image = url, QImage()
            if url:
                greys = np.where(qr_rows(url), 0, 255).astype(np.uint8)
                side = len(greys)
                image = QImage(greys.tobytes(), side, side, side, QImage.Format.Format_Grayscale8)
                self._image = image.copy()
            self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self._image.isNull():
            side = min(self.width(), self.height())
            side -= side % self._image.width()  # so that all its squares are equally large
            box = QRect(0, 0, side, side)
            box.moveCenter(self.rect().center())
            with QPainter(self) as painter:
                painter.fillRect(box, Qt.GlobalColor.white)
                painter.drawImage(box, self._image)
