"""Write the docs' settings tables and take their screenshots. Run it with the Python in .venv."""

import math
from collections.abc import Callable
from pathlib import Path

from digitpad.files import write_atomically
from digitpad.models.registry import MODELS

DOCS = Path(__file__).resolve().parent.parent / "docs"
MARK = "<!-- From here on, this page is written by packaging/make_docs.py. -->\n"


def settings_tables() -> str:
    specs = {name: spec for model in MODELS for name, spec in model.settings_type.specs().items()}
    lines = ["", "| name | meaning | values |", "| --- | --- | --- |"]
    lines += [f"| `{name}` | {spec.help} | {spec.allowed} |" for name, spec in specs.items()]
    lines += ["", "| kind | preset | its settings |", "| --- | --- | --- |"]
    for model in MODELS:
        for preset in model.presets:
            lines.append(f"| `{model.kind}` | `{preset}` | `{model.preset(preset).as_typed()}` |")
    return "\n".join(lines) + "\n"


def curled_nine() -> list[tuple[float, float]]:
    def arc(
        x: float, y: float, rx: float, ry: float, start: int, end: int
    ) -> list[tuple[float, float]]:
        angles = map(math.radians, range(start, end, 10 if end > start else -10))
        return [(x + rx * math.cos(angle), y + ry * math.sin(angle)) for angle in angles]

    return arc(14, 9, 5.2, 4.8, -20, -390) + arc(13, 14, 6.4, 10, -20, 140)


def take_screenshots() -> None:
    from PySide6.QtTest import QTest
    from PySide6.QtWidgets import QApplication

    from digitpad.gui.app import open_window

    app = QApplication([])
    window = open_window()
    workspace = window.workspace

    def shoot(name: str, ready: Callable[[], object]) -> None:
        while not (ready() and workspace.reader.is_current):
            QTest.qWait(20)
        QTest.qWait(200)
        window.grab().save(str(DOCS / "images" / f"{name}.png"))

    first, *rest = curled_nine()
    workspace.pad.press(first, "pen")
    for point in rest:
        workspace.pad.move(point)
    workspace.pad.release()
    shoot("predict", lambda: workspace.reader.answers)
    window.tabs.setCurrentWidget(window.evaluate)
    shoot("evaluate", lambda: workspace.evaluator.current and workspace.evaluator.current.complete)
    window.tabs.setCurrentWidget(window.train)
    workspace.shelf.select("softmax")
    window.train.button.click()
    shoot("train", lambda: not workspace.trainer.active)
    window.close()
    app.quit()


if __name__ == "__main__":
    page = DOCS / "models.md"
    prose = page.read_text("utf-8").partition(MARK)[0]
    write_atomically(page, (prose + MARK + settings_tables()).encode())
    take_screenshots()
