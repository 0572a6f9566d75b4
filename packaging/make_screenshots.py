"""Take the docs' screenshots. Run it with the Python in .venv."""

import math
import runpy
from collections.abc import Callable
from io import BytesIO
from pathlib import Path

import numpy as np

DOCS = Path(__file__).resolve().parent.parent / "docs"


def curled_nine() -> list[tuple[float, float]]:
    def arc(
        x: float, y: float, rx: float, ry: float, start: int, end: int
    ) -> list[tuple[float, float]]:
        angles = map(math.radians, range(start, end, 10 if end > start else -10))
        return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]

    return arc(14, 9, 5.2, 4.8, -20, -390) + arc(13, 14, 6.4, 10, -20, 140)


def made_up_photo(text: str, height: int) -> bytes:
    photos = runpy.run_path(str(DOCS.parent / "tests" / "photos.py"))
    rows, columns = np.indices((400, 480))
    shadow = 0.75 + 0.25 * np.tanh((columns + 0.4 * rows - 300) / 40)
    at = (240 - 0.42 * height * len(text.split()[0]), 70)
    file = BytesIO()
    photos["photo"](photos["ink"](text, height=height, at=at, pen=5), light=shadow).save(
        file, "PNG"
    )
    return file.getvalue()


def take_screenshots() -> None:
    from PySide6.QtCore import QEventLoop, QTimer
    from PySide6.QtWidgets import QApplication

    from digitpad.gui.app import open_window
    from digitpad.lessons.course import LESSONS
    from digitpad.models.registry import KINDS

    app = QApplication([])
    window = open_window(resume=False)
    workspace = window.workspace

    def wait(milliseconds: int) -> None:
        loop = QEventLoop()  # QTest.qWait keeps the interpreter's lock from the reading threads
        QTimer.singleShot(milliseconds, loop.quit)
        loop.exec()

    def shoot(name: str, ready: Callable[[], object]) -> None:
        while not (ready() and workspace.reader.is_current):
            wait(20)
        wait(700)
        window.grab().save(str(DOCS / "images" / f"{name}.png"))

    first, *rest = curled_nine()
    workspace.pad.press(first, "pen")
    for point in rest:
        workspace.pad.move(point)
    workspace.pad.release()
    shoot("predict", lambda: workspace.reader.answers)
    explainer, teacher, modes = workspace.explainer, workspace.teacher, window.explain.modes.buttons
    window.tabs.setCurrentWidget(window.explain)
    views = {"softmax": "evidence", "mlp": "network", "knn": "neighbours", "cnn": "maps"}
    for kind, name in views.items():
        workspace.shelf.select(kind)
        wait(100)
        shoot(
            f"explain-{name}",
            lambda: (
                explainer.inside.is_current
                and (explainer.census or workspace.shelf.selected != "mlp")
            ),
        )
    modes["ink"].click()
    explainer.wanted = 3
    shoot("explain-ink", lambda: explainer.change.is_current and explainer.covered.is_current)
    workspace.shelf.select("softmax")
    modes["teach"].click()
    teacher.teach_pad(9)
    shoot("explain-teach", lambda: teacher.now.steps and teacher.now.scores[-1].confusion)
    workspace.shelf.select("knn")
    window.tabs.setCurrentWidget(window.evaluate)
    shoot("evaluate", lambda: workspace.evaluator.current and workspace.evaluator.current.complete)
    workspace.shelf.select("softmax")
    window.evaluate.set_mode("Threshold")
    wait(100)
    shoot("threshold", lambda: not workspace.evaluator.unread)
    window.tabs.setCurrentWidget(window.train)
    window.train.set_mode("runs")
    for changes in ({"learning_rate": 0.0005}, {"l2": 0.01}, {}):
        window.train.set_up("softmax", KINDS["softmax"].preset("quick", changes))
        window.train.sidebar.button.click()
        shoot("train", lambda: not workspace.trainer.active)
    workspace.shelf.select("knn")
    window.train.set_mode("sweep")
    window.train.views["sweep"].start.click()
    shoot("sweep", lambda: not workspace.sweeper.running)
    window.open_lesson(LESSONS["activations"], {})
    window.presenting.action.toggle()
    window.lessons.toggle_takeaway()
    shoot("lesson", lambda: workspace.classroom.is_finished)
    window.presenting.action.toggle()
    window.tabs.setCurrentWidget(window.predict)
    workspace.use(workspace.shelf.versions("softmax")[-1])
    workspace.shelf.select("cnn")
    for name, text, height in ("picture", "7", 260), ("number", "2026\n1457", 90):
        workspace.pad.clear()
        workspace.pictures.open(made_up_photo(text, height), f"{name}.png")
        shoot(name, lambda: workspace.pad.steps)
    window.close()
    app.quit()


if __name__ == "__main__":
    take_screenshots()
