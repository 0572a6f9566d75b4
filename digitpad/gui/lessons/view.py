"""One lesson on one screen."""

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QStackedLayout, QWidget

from digitpad.gui import theme
from digitpad.gui.lessons.controls import Controls
from digitpad.gui.lessons.scene import SceneView
from digitpad.gui.widgets.basic import STRETCH, Button, Label, card, column, row
from digitpad.gui.widgets.formula import Formula
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import LEFT
from digitpad.gui.widgets.view_state import keep
from digitpad.lessons.lesson import SEEDS
from digitpad.state.workspace import Workspace

INTRO_SHARE = 5 / 8  # of the width; the formula has the rest


class LessonView(QWidget):
    sent_to_train = Signal(str, object)  # a kind, and its settings

    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._player = player = workspace.lesson_player
        self._zoom = 1.0
        self._presenting = False
        self._revealed = False  # the takeaway
        self.intro, self.prompt = Label(wrap=True).yielding(), Label(wrap=True).yielding()
        self.intro.setAlignment(LEFT)
        self.formula = Formula("The lesson's formula.")
        self.scene_view = SceneView()
        self.scene_view.changed.connect(player.change)
        self.scene_view.digit_clicked.connect(
            lambda image: workspace.pad.show_digit(image, "From a lesson")
        )
        self.controls: Controls | None = None
        self.to_train = Button("Open in Train", "Carry this lesson's settings over to Train.")
        self.to_train.clicked.connect(self._send_to_train)
        self.reseed = Button("New seed", "Do it again with other random choices.")
        self.reseed.clicked.connect(
            lambda: player.change({"seed": (player.values["seed"] + 1) % SEEDS})
        )
        self.reset = Button("Reset", "Put this lesson back as it began.")
        self.reset.clicked.connect(lambda: player.open(player.lesson))
        self.reveal = Button("Show the takeaway", "Let the class guess first (T).")
        self.reveal.clicked.connect(self.toggle_takeaway)
        self.state = Label(colour=theme.MUTED).yielding()
        self.takeaway = Label(wrap=True, colour=theme.GOOD).yielding()
        self.takeaway.setAlignment(LEFT)
        colours = f"background: {theme.GOOD_FILL}; color: {theme.GOOD}"
        self.takeaway.setStyleSheet(f"QLabel {{ {colours}; border-radius: 8px; padding: 0 8px; }}")
        self._head, self._foot, hidden = QWidget(), QWidget(), QWidget()
        self._head.setLayout(row((self.intro, 5), (self.formula, 3), gap=14))
        hidden.setLayout(column(self.prompt, row(self.reveal, (self.state, 1)), gap=2))
        self._pages = QStackedLayout(self._foot)
        for page in (hidden, self.takeaway):
            self._pages.addWidget(page)
        self._buttons = row(STRETCH, self.to_train, self.reseed, self.reset, gap=4)
        self._control_row = row(self._buttons, gap=8)
        self._body = column(self._head, (self.scene_view, 1), self._control_row, gap=6)
        self.setLayout(column((card(self._body, 8), 1), self._foot, gap=6))
        listen(self, player.opened, self._open)
        listen(self, player.changed, self._show_values)
        listen(self, player.scene.changed, self._show_scene)
        self._open()
        keep(self, workspace, "lessons.view", "_revealed")
        self._show_foot()

    def _open(self) -> None:
        self._revealed = False
        if not (lesson := self._player.lesson):
            return
        self.scene_view.forget_markers()
        self.intro.setText(lesson.intro)
        self.prompt.setText(f"Try this: {lesson.prompt}")
        self.formula.show_formula(lesson.formula)
        if self.controls:
            self.controls.hide()
            self.controls.deleteLater()
        self.controls = Controls(lesson)
        self.controls.changed.connect(self._player.change)
        self._control_row.insertWidget(0, self.controls)
        self.controls.show()
        self.set_zoom(self._zoom, self._presenting)
        self._show_values()

    def set_zoom(self, zoom: float, presenting: bool) -> None:
        self._zoom, self._presenting = zoom, presenting
        for widget, size in ((self.intro, 15), (self.takeaway, 15), (self.state, 14)):
            widget.setFont(theme.font(round(size * zoom)))
        self.prompt.setFont(theme.font(round(15 * zoom), bold=True))
        for button in (self.to_train, self.reseed, self.reset, self.reveal):
            button.setFont(theme.font(round(theme.TEXT_SIZE * zoom)))
        self.formula.zoom = zoom
        self.scene_view.set_zoom(zoom)
        if self.controls:
            self.controls.set_zoom(zoom)
        self._foot.setFixedHeight(round(68 * zoom))
        self._show_scene()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.set_zoom(self._zoom, self._presenting)

    def _make_room_for_words(self) -> None:
        """The foot only grows, so that the picture keeps still under a drag."""
        if self.controls:
            needed = self.controls.minimumSizeHint().width() + self._buttons.minimumSize().width()
            is_tight, ways = needed > self.width() - 30 * self._zoom, QBoxLayout.Direction
            self._control_row.setDirection(ways.TopToBottom if is_tight else ways.LeftToRight)
            self._control_row.setStretch(0, 0 if is_tight else 1)
        intro = self.intro.heightForWidth(round(INTRO_SHARE * (self.width() - theme.px(36))))
        self._head.setFixedHeight(max(round(58 * self._zoom), intro))
        prompt = self.prompt.heightForWidth(self.width()) + self.reveal.sizeHint().height()
        takeaway = self.takeaway.heightForWidth(self.width()) if self._revealed else 0
        self._foot.setFixedHeight(max(self._foot.height(), prompt + 4, takeaway + 4))
        # Qt lays a button out as soon as it shows, but a new direction only later, which would
        # leave the controls squeezed for a frame.
        self._body.activate()

    def _show_values(self) -> None:
        if self.controls and self._player.lesson:
            self.controls.show_values(self._player.values)
            self._show_foot()

    def _show_scene(self) -> None:
        player = self._player
        scene = player.scene.result[0] if player.scene.result else None
        self.scene_view.show_picture(scene.picture if scene else None)
        self.to_train.setVisible(bool(scene and scene.trains) and not self._presenting)
        self.reseed.setVisible(
            bool(player.lesson and player.lesson.needs("seed")) and not self._presenting
        )
        self._show_foot()

    def toggle_takeaway(self) -> None:
        self._revealed = not self._revealed
        self._show_foot()

    def mousePressEvent(self, event: object) -> None:
        if self._revealed and self.takeaway.underMouse():
            self.toggle_takeaway()

    def _show_foot(self) -> None:
        player, takeaway = self._player, self._player.takeaway
        working = f"{player.problem} Reset starts it again." if player.problem else "Working…"
        sample = "This is a sample digit. Draw your own on the pad."
        uses_sample = player.uses_pad and not self._workspace.predictions.seen.any()
        remark = sample if uses_sample else ""
        self.state.setText(working if takeaway is None else remark)
        self.takeaway.setText(takeaway.text if takeaway else working)
        self._pages.setCurrentIndex(1 if self._revealed else 0)
        self._make_room_for_words()

    def _send_to_train(self) -> None:
        if (result := self._player.scene.result) and result[0].trains:
            self.sent_to_train.emit(*result[0].trains)
