"""One lesson on one screen."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedLayout, QWidget

from digitpad.gui import theme
from digitpad.gui.lessons.controls import Controls
from digitpad.gui.lessons.scene import SceneView
from digitpad.gui.slides.view import Words
from digitpad.gui.widgets.basic import STRETCH, Button, Label, card, column, row
from digitpad.gui.widgets.formula import Formula
from digitpad.gui.widgets.listening import discard, listen
from digitpad.gui.widgets.painter import LEFT
from digitpad.lessons.lesson import SEEDS, Lesson
from digitpad.state.workspace import Workspace

INTRO_SHARE = 2 / 3  # of the width; the formula has the rest
# While presenting at 1280×720: the size of the text, and the zoom that gives 18-pixel ticks.
PRESENTING_SIZE, PRESENTING_ZOOM = 24, 1.4


class LessonView(QWidget):
    sent_to_train = Signal(str, object)  # a kind, and its settings

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace, self._lecture = workspace, workspace.lecture_player
        self._player = player = workspace.lesson_player
        self._scale: float | None = None
        self._is_printing = False
        self._lesson: Lesson | None = None
        self.intro, self.prompt = Label(wrap=True).yielding(), Label(wrap=True).yielding()
        self.intro.setAlignment(LEFT)
        self.own_words = Words()  # a lecture's, in place of the intro
        self.formula = Formula("The lesson's formula.")
        self.scene_view = SceneView()
        self.scene_view.changed.connect(player.change)
        self.scene_view.digit_clicked.connect(
            lambda image: workspace.pad.show_digit(image, "From a lesson")
        )
        self.controls: Controls | None = None
        self.to_train = Button("Open in Train", "Put this lesson's settings in Train's form.")
        self.to_train.clicked.connect(self._send_to_train)
        self.reseed = Button("New seed", "Run it again with other random choices.")
        self.reseed.clicked.connect(
            lambda: player.change({"seed": (player.values["seed"] + 1) % SEEDS})
        )
        self.replay = Button("Replay", "Run the experiment again, and watch it live.")
        self.replay.clicked.connect(player.replay)
        self.reset = Button("Reset", "Put the controls back as the lecture has them.")
        self.reset.clicked.connect(self._lecture.reset)
        self.reveal = Button("Show the takeaway", "Let the class guess first (T).")
        self.reveal.clicked.connect(self._lecture.toggle_answer)
        self.state = Label(colour=theme.MUTED).yielding()
        self.takeaway = Label(wrap=True, colour=theme.GOOD).yielding()
        self.takeaway.setAlignment(LEFT)
        colours = f"background: {theme.GOOD_FILL}; color: {theme.GOOD}"
        self.takeaway.setStyleSheet(f"QLabel {{ {colours}; border-radius: 8px; padding: 0 8px; }}")
        self._head, self._foot, hidden = QWidget(), QWidget(), QWidget()
        self._head.setLayout(row((self.intro, 2), (self.own_words, 2), (self.formula, 1), gap=14))
        hidden.setLayout(column((self.prompt, 1), row(self.reveal, (self.state, 1)), gap=0))
        self._pages = QStackedLayout(self._foot)
        for page in (hidden, self.takeaway):
            self._pages.addWidget(page)
        self._buttons = row(STRETCH, self.to_train, self.reseed, self.replay, self.reset, gap=4)
        self._control_row = row(self._buttons, gap=6)
        self.stage = row((self.scene_view, 1), gap=10)  # while presenting, the pad stands here too
        self._body = column(self._head, (self.stage, 1), self._control_row, gap=6)
        self.setLayout(column((card(self._body, 8), 1), self._foot, gap=5))
        listen(self, player.opened, self._open)
        listen(self, player.changed, self._show_values)
        listen(self, player.scene.changed, self._show_scene)
        listen(self, self._lecture.changed, self._show_foot)
        self._open()

    @property
    def _zoom(self) -> float:
        return round(PRESENTING_ZOOM * self._scale, 2) if self._scale else theme.ZOOM

    def _size(self, usual: int) -> int:
        return round(PRESENTING_SIZE * self._scale) if self._scale else theme.px(usual)

    def _open(self) -> None:
        if not (lesson := self._player.lesson):
            return
        self.scene_view.forget_markers()
        if lesson is not self._lesson:
            self._lesson = lesson
            self.intro.setText(lesson.intro)
            self.prompt.setText(f"Try this: {lesson.prompt}")
            self.formula.show_formula(lesson.formula)
            if self.controls:
                discard(self.controls)
            self.controls = Controls(lesson)
            self.controls.changed.connect(self._player.change)
            self._control_row.insertWidget(0, self.controls)
            self.controls.show()
        self._restyle()
        self._show_values()

    def set_scale(self, scale: float | None, is_printing: bool) -> None:
        """While presenting, `scale` is that of the screen to 1280×720."""
        self._scale, self._is_printing = scale, is_printing
        self._restyle()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._restyle()

    def _restyle(self) -> None:
        step, small = self._lecture.step, self._size(theme.TEXT_SIZE)
        has_own_words = step.kind == "lesson" and bool(step.parts)
        self.own_words.show_words("".join(step.parts), step.text, self._size(15))
        self.own_words.setVisible(has_own_words)
        self.intro.setVisible(not has_own_words)
        for label in (self.intro, self.takeaway):
            label.setFont(theme.font(self._size(15)))
        self.prompt.setFont(theme.font(self._size(15), bold=True))
        for widget in (
            self.state,
            self.to_train,
            self.reseed,
            self.replay,
            self.reset,
            self.reveal,
        ):
            widget.setFont(theme.font(small))
        self.formula.zoom = 1.15 * self._scale if self._scale else theme.ZOOM
        self.scene_view.set_zoom(self._zoom)
        if self.controls:
            self.controls.set_zoom(small / theme.TEXT_SIZE)
        line = self.takeaway.fontMetrics().lineSpacing()
        self._foot.setFixedHeight(3 * line + 4 if self._scale else theme.px(68))
        self._show_scene()

    def _make_room_for_words(self) -> None:
        """The foot only grows, so that the picture keeps still under a drag."""
        if self.controls:
            needed = self.controls.minimumSizeHint().width() + self._buttons.minimumSize().width()
            is_tight, ways = needed > self.width() - theme.px(30), QBoxLayout.Direction
            self._control_row.setDirection(ways.TopToBottom if is_tight else ways.LeftToRight)
            self._control_row.setStretch(0, 0 if is_tight else 1)
        width = round(INTRO_SHARE * (self.width() - theme.px(36)))
        has_intro = self.own_words.isHidden()
        words = self.intro.heightForWidth(width) if has_intro else self.own_words.height_at(width)
        self._head.setFixedHeight(max(round(58 * self.formula.zoom), words))
        under = self.state if self._scale else self.reveal
        prompt = self.prompt.heightForWidth(self.width()) + under.sizeHint().height()
        takeaway = self.takeaway.heightForWidth(self.width()) if self._lecture.revealed else 0
        self._foot.setFixedHeight(max(self._foot.height(), prompt + 2, takeaway + 2))
        # Qt lays a button out as soon as it shows, but a new direction only later, which would
        # leave the controls squeezed for a frame.
        self._body.activate()

    def _show_values(self) -> None:
        if self.controls and self._player.lesson:
            self.controls.show_values(self._player.values)
            self._show_foot()

    def _show_scene(self) -> None:
        player, lesson = self._player, self._player.lesson
        scene = player.scene.result[0] if player.scene.result else None
        self.scene_view.show_picture(scene.picture if scene else None)
        self.to_train.setVisible(bool(scene and scene.trains) and not self._scale)
        self.reseed.setVisible(bool(lesson and lesson.needs("seed")) and not self._scale)
        self.replay.setVisible(bool(lesson and lesson.experiments) and not self._is_printing)
        self.reset.setVisible(not self._is_printing)
        self.reveal.setVisible(not self._scale)
        self._show_foot()

    def mousePressEvent(self, event: object) -> None:
        if self._foot.underMouse() and (self._lecture.revealed or self._scale):
            self._lecture.toggle_answer()

    def _show_foot(self) -> None:
        player, takeaway = self._player, self._player.takeaway
        if not player.lesson:
            return
        working = f"{player.problem} Reset starts it again." if player.problem else "Working…"
        sample = "This is a sample digit. Draw your own on the pad."
        uses_sample = player.uses_pad and not self._workspace.predictions.seen.any()
        remark = sample if uses_sample else ""
        self.state.setText(working if takeaway is None else remark)
        self.takeaway.setText(takeaway.text if takeaway else working)
        self._pages.setCurrentIndex(1 if self._lecture.revealed else 0)
        self._make_room_for_words()

    def _send_to_train(self) -> None:
        if (result := self._player.scene.result) and result[0].trains:
            self.sent_to_train.emit(*result[0].trains)
