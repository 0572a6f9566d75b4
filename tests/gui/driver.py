"""Using the real window as a person does."""

import numpy as np
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QComboBox

LEFT = Qt.MouseButton.LeftButton
CTRL = Qt.KeyboardModifier.ControlModifier


def on_canvas(window, x, y):
    canvas = window.pad.canvas
    return QPoint(round(x * canvas.width()), round(y * canvas.height()))


def draw(window, line, button=LEFT, release=True):
    """`line` is in shares of the canvas's side."""
    points = [on_canvas(window, *point) for point in line]
    QTest.mousePress(window.pad.canvas, button, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(window.pad.canvas, point)
    if release:
        QTest.mouseRelease(window.pad.canvas, button, pos=points[-1])


def click(widget, point=None):
    assert widget.isVisible()
    QTest.mouseClick(widget, LEFT, pos=point or widget.rect().center())


def press(window, key, modifier=Qt.KeyboardModifier.NoModifier):
    QTest.keyClick(window.windowHandle(), key, modifier)


def menu_item(window, text):
    return next(each for each in window.actions() if each.text().replace("&", "") == text)


def pick(box, text):
    assert box.findText(text) >= 0
    box.setCurrentIndex(box.findText(text))
    box.activated.emit(box.currentIndex())


def type_into(field, value):
    if isinstance(field, QComboBox):
        pick(field, str(value))
    else:
        field.selectAll()
        QTest.keyClicks(field, str(value))


def point_of(view, x, y):
    return view.frame.point(x, y).toPoint()


def drag(widget, *points):
    QTest.mousePress(widget, LEFT, pos=points[0])
    for point in points[1:]:
        QTest.mouseMove(widget, point)
    QTest.mouseRelease(widget, LEFT, pos=points[-1])


def set_up_training(window, kind, preset="quick", **values):
    press(window, "3", CTRL)
    click(window.train.picker.buttons[kind])
    form = window.train.sidebar.forms[kind]
    click(form.presets.buttons[preset])
    for name, value in values.items():
        if name in form.fields:
            type_into(form.fields[name], value)
        else:
            for fields, each in zip(form.layers.fields, value.split(","), strict=True):
                type_into(fields[name], each)


def start_training(window, kind, preset="quick", **values):
    set_up_training(window, kind, preset, **values)
    click(window.train.sidebar.button)


def pixels_of(widget):
    image = widget.grab().toImage().convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), -1, 4)[:, :, :3].astype(int)


def count_colour(widget, name):
    return int((abs(pixels_of(widget) - list(bytes.fromhex(name[1:]))).max(axis=2) < 12).sum())


def texts_of(figure):
    figure.grab()
    return figure.texts


def spot_of(figure, name):
    figure.grab()
    return figure.spots[name].box


def click_spot(figure, name):
    click(figure, figure.to_widget(spot_of(figure, name).center()))
