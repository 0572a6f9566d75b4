"""The step on show. The window puts this tab's outline where the pad usually is."""

from functools import partial

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QHideEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.lectures.bookmarks import evaluations_for
from digitpad.gui.lectures.navigation import Navigation
from digitpad.gui.lectures.outline import Outline
from digitpad.gui.lessons.scene import SceneView
from digitpad.gui.lessons.slide_page import INVITE, INVITE_TIP, SlidePage
from digitpad.gui.lessons.view import LessonView
from digitpad.gui.widgets.basic import Button, Label, card, column, row
from digitpad.gui.widgets.formula import Typesetter, ways_to_set
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.pages import Pages
from digitpad.gui.widgets.painter import fitted
from digitpad.lectures import built_in
from digitpad.lectures.step import LessonCall
from digitpad.lessons.scene import Scene
from digitpad.state.workspace import Workspace

LINGER_MILLISECONDS = 2500  # for which the buttons stay over a slide after the pointer stops


class LessonsTab(QWidget):
    sent_to_train = Signal(str, object)
    turned = Signal(int)
    present_clicked = Signal()
    view_wanted = Signal()

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._player = workspace, workspace.lecture_player
        self._scale: float | None = None  # of the screen to 1280×720, while presenting
        self._is_printing = False
        self.setFocusPolicy(Qt.FocusPolicy.ClickFocus)
        self.outline = Outline(workspace)
        self.outline.setParent(self)
        self.outline.hide()
        self.title = Label().yielding()
        self.navigation, self._floating_navigation = Navigation(workspace), Navigation(workspace)
        for each in (self.navigation, self._floating_navigation):
            each.turned.connect(self.turned)
            each.present_clicked.connect(self.present_clicked)
        self._header = QWidget()
        self._header.setLayout(row((self.title, 1), self.navigation))
        self.pages = Pages({"slide": self._slide_page, "lesson": self._lesson})
        self.setLayout(column(self._header, (self.pages, 1), gap=6))
        self.invite = Button(INVITE, INVITE_TIP)
        self.invite.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.invite.clicked.connect(lambda: self.slides.invite_the_class())
        self.floating = card(row(self.invite, self._floating_navigation), 6)
        self.floating.setParent(self)
        self.floating.hide()
        self._linger = QTimer(self, interval=LINGER_MILLISECONDS, singleShot=True)
        self._linger.timeout.connect(self._hide_floating)
        self._unseen_scene = SceneView()
        self._unseen_formula = Typesetter(self._unseen_scene)
        self._unseen_scene.setParent(self)
        self._unseen_scene.hide()
        listen(self, self._player.moved, self._refresh)
        listen(self, workspace.lesson_player.prepared, self._draw_unseen)
        listen(self, workspace.replaced, self._begin)

    def _slide_page(self) -> SlidePage:
        page = SlidePage(self._workspace)
        page.slide.pointed.connect(self._show_floating)
        page.slide.clicked.connect(self._click_slide)
        page.open_view.clicked.connect(self.view_wanted)
        return page

    def _lesson(self) -> LessonView:
        view = LessonView(self._workspace)
        view.sent_to_train.connect(self.sent_to_train)
        return view

    @property
    def view(self) -> LessonView:
        return self.pages["lesson"]

    @property
    def slides(self) -> SlidePage:
        return self.pages["slide"]

    def _draw_unseen(self, scene: Scene) -> None:
        """So that its formulas have been set when its turn comes."""
        self._unseen_scene.show_picture(scene.picture)

    def set_scale(self, scale: float | None, is_printing: bool = False) -> None:
        if (scale, is_printing) != (self._scale, self._is_printing):
            self._scale, self._is_printing = scale, is_printing
            self._refresh()

    def showEvent(self, event: QShowEvent) -> None:
        self._workspace.lesson_player.set_watched(True)
        self._begin()

    def _begin(self) -> None:
        if self.isVisible():
            self._player.begin()
            self._refresh()

    def hideEvent(self, event: QHideEvent) -> None:
        if not event.spontaneous():  # going full screen hides the window for a moment
            self._workspace.lesson_player.set_watched(False)
            self._workspace.evaluator.unwatch(self)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_title()

    def _click_slide(self) -> None:
        if self._scale:
            self.turned.emit(1)

    def _show_floating(self) -> None:
        if self._scale:
            self._place_floating()
            self.floating.show()
            self.floating.raise_()
            self._linger.start()

    def _place_floating(self) -> None:
        self.floating.adjustSize()
        spare = self.size() - self.floating.size()
        self.floating.move(spare.width() - 12, spare.height() - 12)

    def _hide_floating(self) -> None:
        if self.floating.underMouse():
            self._linger.start()
        else:
            self.floating.hide()

    def _size(self, usual: int, presenting: int) -> int:
        return round(presenting * self._scale) if self._scale else theme.px(usual)

    def _fit_title(self) -> None:
        if not self.isVisible():
            return
        step = self._player.step
        text = step.title if step.kind == "lesson" else built_in.title_of(self._player.lecture)
        room = self.width() - self.navigation.sizeHint().width() - theme.px(36)
        self.title.setText(text)
        self.title.setFont(fitted(text, self._size(21, 30), True, room)[1])

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        step, is_presenting = self._player.step, self._scale is not None
        is_lesson = step.kind == "lesson"
        fills_screen = is_presenting and not is_lesson
        side = theme.px(10) if is_presenting and is_lesson else 0
        self.setContentsMargins(side, 0 if fills_screen else theme.px(6), side, side // 2)
        self._header.setVisible(not fills_screen)
        if not fills_screen:
            self.floating.hide()
        for navigation in (self.navigation, self._floating_navigation):
            navigation.set_look(self._size(theme.TEXT_SIZE, 24), is_presenting)
            navigation.set_printing(self._is_printing)
        self.invite.setFont(theme.font(self._size(theme.TEXT_SIZE, 24)))
        self.invite.setVisible(step.kind == "question")
        self._fit_title()
        self.pages.open("lesson" if is_lesson else "slide")
        if is_lesson:
            self.view.set_scale(self._scale, self._is_printing)
        else:
            self.slides.show_step(is_presenting)
        self._place_floating()
        if is_presenting:  # so that the arrow keys move on
            self.setFocus()
        self._prepare_neighbours()

    def _prepare_neighbours(self) -> None:
        steps, index = self._player.steps, self._player.index
        near = [steps[place] for place in (index + 1, index - 1) if 0 <= place < len(steps)]
        self.slides.slide.prepare(near, self._player.lecture.files)
        calls = [step.content for step in near if isinstance(step.content, LessonCall)]
        self._unseen_formula.ask(
            *(way for call in calls for way in ways_to_set(call.lesson.formula))
        )
        self._workspace.evaluator.watch(self, partial(evaluations_for, near, self._workspace))
