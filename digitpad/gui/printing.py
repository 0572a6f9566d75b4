"""Finished steps, as a picture or as the pages of a handout. The window is never on a screen."""

from pathlib import Path

from PySide6.QtCore import QBuffer, QEventLoop, QMarginsF, QPoint, QRect, QSize, QTimer
from PySide6.QtGui import QPageSize, QPainter, QPdfWriter, QPicture
from PySide6.QtWidgets import QAbstractItemView, QGraphicsItem

from digitpad.errors import InputError
from digitpad.files import write_atomically
from digitpad.gui.widgets.chart import ChartView
from digitpad.gui.widgets.deferred import DeferredTasks
from digitpad.gui.widgets.export import as_png
from digitpad.gui.widgets.formula import Typesetter
from digitpad.gui.window import Window
from digitpad.lectures.attachments import joined_pages
from digitpad.lectures.lecture import Lecture
from digitpad.lectures.step import Pages, Step
from digitpad.lessons.scene import Takeaway

SIZE = QSize(1280, 720)
QUIET_LOOKS = 3  # in a row, since one finished piece of work may start another
QUIET_LOOKS_AT_A_VIEW = 25


def is_finished(window: Window) -> bool:
    """Whether the step on show has nothing more to compute or to draw."""
    workspace, kind = window.workspace, window.workspace.lecture_player.step.kind
    if any(each.is_awaited for each in window.findChildren(Typesetter)):
        return False
    if kind == "lesson":
        return workspace.lesson_player.is_finished or bool(workspace.lesson_player.problem)
    if kind != "view":
        return window.lessons.slides.slide.is_current
    explainer = workspace.explainer
    results = explainer.inside, explainer.covered, explainer.change, workspace.stepper.reading
    return (
        workspace.predictions.is_current
        and not workspace.evaluator.is_running
        and all(each.is_current for each in (*results, workspace.overview) if each.watched)
        and all(each.are_done for each in window.findChildren(DeferredTasks))
    )


def _wait_until_finished(window: Window) -> None:
    loop, timer, looks = QEventLoop(), QTimer(interval=10), 0
    is_view = window.workspace.lecture_player.step.kind == "view"

    def look() -> None:
        nonlocal looks
        looks = looks + 1 if is_finished(window) else 0
        if looks >= (QUIET_LOOKS_AT_A_VIEW if is_view else QUIET_LOOKS):
            loop.quit()

    timer.timeout.connect(look)
    timer.start()
    loop.exec()
    timer.stop()
    if problem := window.workspace.lesson_player.problem:
        raise InputError(problem)


def save_picture(window: Window, path: Path) -> Takeaway:
    """Of the lesson that is open, with its takeaway on show."""
    window.resize(SIZE)
    window.workspace.lecture_player.reveal(1)
    _wait_until_finished(window)
    write_atomically(path, as_png(window.grab().toImage()))
    assert window.workspace.lesson_player.takeaway
    return window.workspace.lesson_player.takeaway


def _is_bare_page(step: Step) -> bool:
    return isinstance(step.content, Pages) and not (step.parts or step.pictures)


def _paint_step(window: Window, index: int, painter: QPainter) -> None:
    workspace = window.workspace
    workspace.pad.clear()  # a lesson then reads its sample digit
    workspace.lecture_player.go_to_end_of(index)
    window.clicker.show_step()
    _wait_until_finished(window)
    for chart in window.findChildren(ChartView):  # a cached layer would be printed as pixels
        for item in chart.scene().items():
            item.setCacheMode(QGraphicsItem.CacheMode.NoCache)
    if focused := window.focusWidget():
        focused.clearFocus()
    # In a PDF, what is scrolled out of sight would not be cut off, so such a view is a picture.
    scrolled = [
        view.viewport()
        for view in window.findChildren(QAbstractItemView)
        if view.isVisible() and view.verticalScrollBar().maximum()
    ]
    pictures = [(each.mapTo(window, QPoint()), each.grab()) for each in scrolled]
    for each in scrolled:
        each.hide()
    window.render(painter, QPoint())
    for each, (corner, picture) in zip(scrolled, pictures, strict=True):
        painter.drawPixmap(corner, picture)
        each.show()


def save_handout(window: Window, lecture: Lecture, path: Path) -> None:
    """A page for each step, with its answer shown. The pages of a PDF are copied as they are."""
    lecture = lecture.copy()
    window.workspace.lectures.put(lecture, None)
    window.workspace.lecture_player.open(lecture.key)
    window.presenting.is_printing = True
    window.resize(SIZE)
    window.presenting.arrange()
    file = QBuffer()
    file.open(QBuffer.OpenModeFlag.WriteOnly)
    pdf = QPdfWriter(file)
    pdf.setResolution(QPicture().logicalDpiX())  # pyqtgraph keeps its axes as a QPicture
    pdf.setPageSize(QPageSize(SIZE * 0.75))  # in points
    pdf.setPageMargins(QMarginsF())
    pdf.setTitle(lecture.title)
    pdf.setCreator("digitpad")
    with QPainter(pdf) as painter:
        painter.setWindow(QRect(QPoint(), SIZE))
        for index, step in enumerate(lecture.steps):
            if index:
                pdf.newPage()
            if not _is_bare_page(step):
                _paint_step(window, index, painter)
    replacements = {
        index: (lecture.files[step.content.file], step.content.first)
        for index, step in enumerate(lecture.steps)
        if _is_bare_page(step) and isinstance(step.content, Pages)
    }
    write_atomically(path, joined_pages(bytes(file.data().data()), replacements))
