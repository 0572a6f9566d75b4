"""Opens the installed digitpad, draws a 7, trains a model and opens the manual, as a user does."""

import sys
from collections.abc import Iterator
from typing import Any

from PySide6.QtCore import QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QLabel, QMainWindow, QTextBrowser, QWidget

from digitpad.__main__ import main

LEFT = Qt.MouseButton.LeftButton


def steps() -> Iterator[None]:
    """It yields while it waits."""
    [window] = [each for each in QApplication.topLevelWidgets() if isinstance(each, QMainWindow)]

    def find(name: str) -> Any:
        return window.findChild(QWidget, name)

    while not window.isActiveWindow():
        yield
    QTest.mousePress(find("canvas"), LEFT, pos=QPoint(60, 50))
    QTest.mouseMove(find("canvas"), QPoint(170, 50))
    QTest.mouseRelease(find("canvas"), LEFT, pos=QPoint(100, 190))
    while find("verdict").text() != "7":
        yield
    QTest.keyClick(window, Qt.Key.Key_3, Qt.KeyboardModifier.ControlModifier)
    QTest.mouseClick(find("train"), LEFT)
    while not any(" trained on " in label.text() for label in window.findChildren(QLabel)):
        yield
    QTest.keyClick(window, Qt.Key.Key_F1)
    while not any("MNIST" in page.toPlainText() for page in window.findChildren(QTextBrowser)):
        yield
    print("It read the 7, trained a model and opened the manual.")
    window.close()


if __name__ == "__main__":
    app, timer, script = QApplication([]), QTimer(interval=100), steps()
    timer.timeout.connect(lambda: next(script, None))
    timer.start()
    sys.exit(main([]))
