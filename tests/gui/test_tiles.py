import numpy as np
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from digitpad.gui import theme
from digitpad.gui.widgets.gallery import Gallery
from digitpad.gui.widgets.tile import Tile
from digitpad.gui.widgets.tile_table import TileTable
from digitpad.models.base import Pictures
from tests.gui.driver import click, press_spoken, spoken_cell, spoken_cells


def test_a_gallerys_digits_are_chosen_by_mouse_keyboard_and_screen_reader(qtbot):
    theme.apply("light", 1)
    gallery, chosen = Gallery(), []
    qtbot.addWidget(gallery)
    gallery.digit_clicked.connect(lambda image: chosen.append(int(image[0])))
    images = [np.full(784, shade, np.uint8) for shade in (10, 20)] + [np.ones(784, np.float32)]
    gallery.resize(400, 150)
    gallery.show()
    gallery.show_pictures(Pictures("Three", images, ["a", "b", "weights"]))
    grid = gallery.grid
    assert spoken_cells(grid) == [["a", "b", "weights"]]
    for box in gallery.boxes():
        click(grid.viewport(), box.center().toPoint() - grid.pos())
    press_spoken(spoken_cell(grid, 0, 0))
    grid.setCurrentIndex(grid.model().index(0, 0))
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Space):
        QTest.keyClick(grid, key)
    assert chosen == [10, 20, 10, 20]


def test_repainting_only_what_changed_leaves_nothing_stale(qtbot):
    theme.apply("light", 1)
    table = TileTable("Numbers", heading_height=20, heading_width=40)
    qtbot.addWidget(table)
    table.resize(200, 120)
    table.show()
    qtbot.waitExposed(table)
    for text in ("1", "888"):
        table.show_tiles([[Tile("same")], [Tile(text)]], [Tile(text)], [Tile("a"), Tile(text)])
        qtbot.wait(30)
    on_screen = table.screen().grabWindow(table.winId()).toImage()
    assert on_screen == table.grab().toImage().convertToFormat(on_screen.format())
