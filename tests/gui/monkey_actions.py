"""What the monkey can do in each kind of window, and how often it does it."""

import random
import time
from collections import Counter, deque
from contextlib import closing, suppress

import psutil
from PySide6.QtCore import QEvent, QEventLoop, QPoint, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractScrollArea,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QSlider,
    QWidget,
)

from digitpad.data.writers import WRITERS
from digitpad.gui.palettes import PALETTES
from digitpad.gui.presenter import Presenter
from digitpad.gui.widgets.export import FORMS, Exportable
from digitpad.lessons.course import LESSONS
from digitpad.models.registry import KINDS
from tests.gui.driver import CTRL, LEFT, press, submenu
from tests.gui.monkey_files import Files
from tests.phones.helpers import SEVEN, Phones

Key, SHIFT = Qt.Key, Qt.KeyboardModifier.ShiftModifier
WORDS = ["", "0", "1", "2", "3", "7", "30", "0.1", "-1", "1e9", "all", "inf", "1, 3", "<b>&x", "=1"]
WORDS += ["cat, house", "猫, é, 7", "cat"]
KEYS = [*"0123456789prectn", Key.Key_Delete, Key.Key_PageUp, Key.Key_PageDown, Key.Key_Tab]
KEYS += [Key.Key_Left, Key.Key_Right, Key.Key_Down, Key.Key_Space, Key.Key_Return, Key.Key_Escape]
# How often each is done.
IN_THE_WINDOW = {
    "draw": 10, "button": 26, "click": 12, "slide": 6, "pick": 7, "type": 5, "key": 10, "menu": 6,
    "right_click": 1.5, "tab": 7, "model": 3, "lesson": 2, "train": 2, "pause_or_stop": 1,
    "undo": 2, "open": 1.2, "import": 0.8, "resize": 1, "rest": 1.5, "present": 0.3,
    "restyle": 0.15, "project": 0.3, "export": 0.4, "student": 1, "lecture": 3, "clicker": 3,
    "phone": 1.5, "kill_worker": 0.15, "pictures": 0.6, "play": 0.15,
}  # fmt: skip
IN_A_DIALOG = {"button": 3, "click": 2, "pick": 1, "type": 3, "key": 2, "phone": 1, "close": 5}
IN_PLAY = {"draw": 10, "example": 25, "button": 10, "type": 3, "key": 3, "rest": 2, "play": 1}

MARKDOWN = [
    "# <b>Title", "---", "$x^2$", "$$", "```", "```digitpad\nlesson softmax\n```", "- [x] yes",
    "- [ ] no", "![](none.png)", ". . .", "<!--", "-->",
    "```digitpad\nview evaluate threshold\n```",
]  # fmt: skip


def has_menu(widget):
    return bool(hasattr(widget, "menu") and widget.menu())


class Monkey:
    def __init__(self, window, folder, seed):
        self.window, self.folder, self.rng = window, folder, random.Random(seed)
        self.files, self.surface = Files(folder, self.rng), window
        self.last, self.done, self.slowest = deque(maxlen=5), Counter(), (0, "")

    def in_front(self):
        """A menu, a dialog, Play or the presenter's view; or else the main window."""
        others = [
            each
            for each in QApplication.topLevelWidgets()
            if isinstance(each, QDialog | Presenter) and each.isVisible()
        ]
        blocking = QApplication.activePopupWidget() or QApplication.activeModalWidget()
        others.sort(key=lambda each: type(each).__name__)
        return blocking or self.window.play or next(iter(others), self.window)

    def choices(self):
        if self.surface is self.window:
            return IN_THE_WINDOW
        if isinstance(self.surface, QFileDialog):  # typing there could write to any folder
            return {"choose_file": 4, "close": 1}
        if isinstance(self.surface, QMenu):
            return {"choose_item": 4, "close": 1}
        if self.surface is self.window.play:
            return IN_PLAY
        return IN_A_DIALOG

    def act(self):
        self.surface = self.in_front()
        if not isinstance(self.surface, QMenu) and not self.surface.isActiveWindow():
            self.surface.activateWindow()
        choices = self.choices()
        [name] = self.rng.choices([*choices], [*choices.values()])
        place = type(self.surface).__name__
        self.done[place] += 1
        self.last.append(f"{name} in {place}, {self.window.tabs.name}")
        started = time.perf_counter()
        getattr(self, f"do_{name}")()
        self.wait(0.004)
        if name != "rest":
            self.slowest = max(
                self.slowest, (round(time.perf_counter() - started, 2), self.last[-1])
            )
        QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)

    def wait(self, seconds):
        loop = QEventLoop()
        QTimer.singleShot(round(1000 * seconds), loop.quit)
        loop.exec()

    def usable(self, kind, wanted):
        found = self.surface.findChildren(kind)
        return [each for each in found if each.isVisible() and each.isEnabled() and wanted(each)]

    def any(self, kind, wanted=lambda widget: True):
        if usable := self.usable(kind, wanted):
            chosen = self.rng.choice(usable)
            text = chosen.text() if isinstance(chosen, QAbstractButton) else chosen.accessibleName()
            self.last[-1] += f": {type(chosen).__name__} {text}"
            yield chosen

    def point_in(self, widget):
        return QPoint(*(self.rng.randint(0, size) for size in widget.size().toTuple()))

    def do_draw(self):
        button = self.rng.choice([LEFT] * 6 + [Qt.MouseButton.RightButton])
        for canvas in self.any(QWidget, lambda each: each.objectName() == "canvas"):
            QTest.mousePress(canvas, button, pos=(end := self.point_in(canvas)))
            for _ in range(self.rng.randint(0, 4)):
                QTest.mouseMove(canvas, end := self.point_in(canvas))
            QTest.mouseRelease(canvas, button, pos=end)

    def do_button(self):
        def is_plain(button):  # a menu would wait for the monkey, which waits for the menu
            return not has_menu(button) and "ext_" not in button.objectName()

        for button in self.any(QAbstractButton, is_plain):
            QTest.mouseClick(button, LEFT, pos=QPoint(8, button.height() // 2))

    def do_click(self):
        for widget in self.any(QWidget, lambda w: isinstance(w, Exportable | QAbstractScrollArea)):
            target = widget.viewport() if isinstance(widget, QAbstractScrollArea) else widget
            QTest.mousePress(target, LEFT, pos=self.point_in(target))
            QTest.mouseMove(target, end := self.point_in(target))
            QTest.mouseRelease(target, LEFT, pos=end)

    def do_slide(self):
        for slider in self.any(QSlider):
            slider.setValue(self.rng.randint(slider.minimum(), slider.maximum()))

    def do_pick(self):
        for box in self.any(QComboBox, QComboBox.count):
            box.setCurrentIndex(self.rng.randrange(box.count()))
            box.activated.emit(box.currentIndex())

    def do_type(self):
        for field in self.any(QLineEdit):
            field.selectAll()
            field.insert(self.rng.choice(WORDS))
            QTest.keyClick(field, Key.Key_Return)

    def do_key(self):
        focus = QApplication.focusWidget()
        if isinstance(focus, QComboBox) or has_menu(focus):
            focus.clearFocus()
        press(self.surface, self.rng.choice(KEYS))

    def do_tab(self):
        press(self.window, self.rng.choice("123456"), CTRL)

    def do_model(self):
        self.window.pad.rows[self.rng.choice([*self.window.pad.rows])].click()

    def do_lesson(self):
        self.window.open_lesson(self.rng.choice([*LESSONS.values()]), {})

    def do_phone(self):
        """A phone draws, tries the models and votes, whichever of them the room has asked for."""
        room = self.window.workspace.room
        if not room.invitation:
            return
        origin = f"http://{room.invitation.host}:{room.invitation.port}"
        # It may be shut out, or the room may be locked.
        with closing(Phones()) as phones, suppress(OSError, AssertionError):
            phone = phones.connect(origin, room.invitation.code, self.rng.choice("abc") * 16)
            assert phone.hello(name=self.rng.choice(WORDS)[:40])["type"] == "welcome"
            if poll := phone.receive()["poll"]:
                phone.ask("vote", poll=poll["id"], choice=self.rng.randrange(3))
            phone.draw(self.rng.choice(room.inbox.collection.classes.names))
            phone.send("try", id=f"{self.rng.getrandbits(64):016x}", strokes=SEVEN)

    def do_clicker(self):
        for _ in range(self.rng.randint(1, 4)):
            press(self.window, self.rng.choice([Key.Key_PageDown] * 3 + [Key.Key_PageUp]))

    def do_lecture(self):
        """Any of the menus' commands, typing in the editor, or an edit of the lecture's file."""
        outline, path = self.window.lessons.outline, self.folder / "talk.md"
        step_menu = outline.step_menu()
        step_menu.deleteLater()
        way, text = self.rng.random(), "\n".join(self.rng.choices(MARKDOWN, k=5))
        if way < 0.15:
            press(self.window, "l", CTRL)
        elif way < 0.3:
            path.write_text(text, "utf-8")
            self.window.open_files([path])
        elif outline.step_editor.isVisible():
            outline.step_editor.field.insertPlainText(text)
        elif outline.isVisible():
            self.choose_from(self.rng.choice([outline.add.menu(), outline.more.menu(), step_menu]))

    def do_train(self):
        self.window.tabs.open("train")
        kind, size = self.rng.choice([*KINDS]), self.rng.choice([30, 500, 5000])
        self.window.train.set_up(kind, KINDS[kind].preset("quick", {"train_size": size}))
        self.window.train.sidebar.button.click()

    def do_pause_or_stop(self):
        self.rng.choice([self.window.status.pause, self.window.status.stop]).click()

    def do_undo(self):
        press(self.window, self.rng.choice("zzy"), CTRL)

    def do_open(self):
        self.window.open_files([self.rng.choice(self.files.saved)])

    def do_import(self):
        self.window.open_files([self.files.a_set()])

    def do_pictures(self):
        self.window.open_files(self.rng.sample(self.files.pictures, self.rng.randint(1, 3)))

    def do_student(self):
        self.window.open_files([self.files.a_students_file()])

    def do_play(self):
        press(self.surface, "p", CTRL | SHIFT)

    def do_example(self):
        """Play learns only once each of its classes has been drawn."""
        if self.surface.play.stage == "collect":
            self.do_draw()
            press(self.surface, Key.Key_Return)

    def do_menu(self):
        """Any item of the menu bar, or of a button's menu."""
        menus = [submenu(action) for action in self.window.menuBar().actions()]
        menus += [button.menu() for button in self.usable(QAbstractButton, has_menu)] * 2
        self.choose_from(self.rng.choice(menus))

    def do_right_click(self):
        custom = Qt.ContextMenuPolicy.CustomContextMenu
        for widget in self.any(QWidget, lambda each: each.contextMenuPolicy() == custom):
            widget.customContextMenuRequested.emit(self.point_in(widget))

    def do_choose_item(self):
        self.surface.close()
        self.choose_from(self.surface)

    def choose_from(self, menu):
        menu.aboutToShow.emit()
        items = [each for each in menu.actions() if each.isEnabled() and each.isVisible()]
        items = [each for each in items if each.text() not in ("", "&Quit")]
        if items:
            item = self.rng.choice(items)
            self.last[-1] += f" > {item.text()}"
            if submenu(item):
                self.choose_from(submenu(item))
            else:
                item.trigger()

    def do_choose_file(self):
        dialog = self.surface
        if dialog.acceptMode() == QFileDialog.AcceptMode.AcceptSave:
            path = self.files.new_path()
        elif dialog.fileMode() == QFileDialog.FileMode.Directory:
            path = self.files.a_set().parent
        else:
            path = self.files.anything()
        self.last[-1] += f": {dialog.windowTitle()} {path}"
        dialog.hide()
        dialog.filesSelected.emit([str(path)])
        dialog.fileSelected.emit(str(path))
        dialog.deleteLater()

    def do_close(self):
        self.surface.close()

    def do_resize(self):
        self.window.resize(self.rng.randint(900, 1700), self.rng.randint(500, 1000))

    def do_rest(self):
        self.wait(0.4)

    def do_present(self):
        press(self.window, Key.Key_F11)

    def do_restyle(self):
        theme, zoom = self.rng.choice([*PALETTES]), self.rng.choice([0.8, 1, 1, 1.25])
        self.window.appearance.choose(theme=theme, zoom=zoom)

    def do_project(self):
        autosave, path = self.window.autosave, self.folder / "monkey.digitpad"
        choices = [autosave.start_afresh, lambda: autosave.save(path), lambda: autosave.open(path)]
        choices += [
            lambda folder=folder: autosave.go_back_to(folder) for folder in autosave.earlier()[:1]
        ]
        self.rng.choice(choices)()

    def do_export(self):
        workspace, form = self.window.workspace, self.rng.choice([*WRITERS])
        for own in workspace.datasets.own[:1]:
            workspace.transfer.begin_export(own, form, self.files.new_path())
        for widget in self.any(QWidget, lambda w: isinstance(w, Exportable)):
            FORMS[self.rng.choice([*FORMS]) if widget.is_plot else "csv"](widget)

    def do_kill_worker(self):
        if pid := self.window.workspace.worker.pid:
            psutil.Process(pid).kill()
