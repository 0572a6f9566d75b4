"""When a window is first painted, and when it first answers. Imports little, as it is timed."""

import json
import sys
import time

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, QTimer
from PySide6.QtWidgets import QApplication, QWidget

times = {}


class FirstPaint(QObject):
    def __init__(self, widget, then):
        super().__init__(widget)
        self.then = then
        widget.installEventFilter(self)

    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            watched.removeEventFilter(self)
            QTimer.singleShot(0, self.painted)  # once the whole frame is done
        return False

    def painted(self):
        times["painted"] = time.time()
        self.then()


def bare(app):
    import pyqtgraph

    plot = pyqtgraph.PlotWidget()
    plot.plot([1, 3, 2])
    plot.resize(1270, 684)
    plot.show()
    FirstPaint(plot.viewport(), app.quit)
    app.exec()


def ours(app):
    from digitpad.__main__ import main

    def find(name):
        return next(filter(None, (w.findChild(QWidget, name) for w in app.topLevelWidgets())))

    def draw():
        from PySide6.QtTest import QTest

        QTest.mousePress(find("canvas"), Qt.MouseButton.LeftButton, pos=QPoint(80, 60))
        QTest.mouseMove(find("canvas"), QPoint(230, 60))
        QTest.mouseRelease(find("canvas"), Qt.MouseButton.LeftButton, pos=QPoint(130, 260))
        wait()

    def wait():
        window = find("verdict").window()
        if find("verdict").text():
            times.setdefault("answered", time.time())
        if "answered" in times and "knn" in window.workspace.predictions.answers:
            times["knn"] = time.time()
            window.close()
        else:
            QTimer.singleShot(2, wait)

    def watch():
        FirstPaint(find("canvas"), draw)
        find("canvas").update()

    QTimer.singleShot(0, watch)
    main([])


if __name__ == "__main__":
    globals()[sys.argv[1]](QApplication([]))
    print(json.dumps(times))
