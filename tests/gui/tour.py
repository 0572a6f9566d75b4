"""Going through every view of the window, and finding what is cut off in it."""

from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QLabel,
    QSizePolicy,
    QWidget,
)

from digitpad.gui.tabs import TABS
from digitpad.gui.widgets.enlarged import EnlargeButton
from digitpad.lessons.course import LESSONS


def views(window, lessons=LESSONS):
    """Shows each in turn, and yields its name."""
    for name in TABS:
        window.tabs.open(name)
        modes = getattr(window.tabs[name], "modes", None)
        for mode, button in modes.buttons.items() if modes else [("", None)]:
            if button:
                button.click()
            yield f"{name} {mode}".strip()
    for name in lessons:
        window.open_lesson(LESSONS[name], {})
        yield name
    window.workspace.lecture_player.go_to(0, "lecture-1")


def cut_off(window):
    """Each widget that lies outside its parent, covers a sibling or is too small for its text."""
    # A layout's change reaches its parent in the next round. No timer may fire in between.
    for _ in range(5):
        QApplication.sendPostedEvents()
    for widget in window.findChildren(QWidget):
        parent = widget.parentWidget()
        if not widget.isVisible() or widget.isWindow() or widget.size().isEmpty():
            continue
        if widget.objectName() == "qt_toolbar_ext_button":  # Qt lays it over the toolbar's edge
            continue
        if isinstance(widget, EnlargeButton):  # it lies over the corner of its plot
            continue
        if isinstance(parent.parentWidget(), QAbstractScrollArea):  # it scrolls up and down
            fits = widget.width() <= parent.width()
        else:
            fits = parent.rect().contains(widget.geometry())
        if isinstance(widget, QLabel) and widget.wordWrap() and widget.text():
            fits &= widget.heightForWidth(widget.width()) <= widget.height() + 2
        elif isinstance(widget, QLabel | QAbstractButton) and widget.text():
            # A label that yields ends in an ellipsis.
            yields = widget.sizePolicy().horizontalPolicy() == QSizePolicy.Policy.Ignored
            if getattr(widget, "icon", None) is None or widget.icon().isNull():
                width = max(map(widget.fontMetrics().horizontalAdvance, widget.text().split("\n")))
                fits &= (yields and isinstance(widget, QLabel)) or width <= widget.width()
            fits &= widget.fontMetrics().capHeight() <= widget.height()
        if parent.layout():
            others = [w for w in parent.children() if isinstance(w, QWidget) and w is not widget]
            others = [w for w in others if not isinstance(w, EnlargeButton)]
            inner = widget.geometry().adjusted(1, 1, -1, -1)
            fits &= not any(
                w.isVisible() and not w.isWindow() and w.geometry().intersects(inner)
                for w in others
            )
        if not fits:
            text = widget.text() if isinstance(widget, QLabel | QAbstractButton) else ""
            yield f"{type(widget).__name__} {widget.accessibleName() or text[:30]!r}"
