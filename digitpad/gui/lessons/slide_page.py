"""A step that is not a lesson, with its notes under it."""

from dataclasses import replace

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from digitpad.gui import theme
from digitpad.gui.lectures.notes import FoldedNotes
from digitpad.gui.room.words import how_to_join, listening_sign
from digitpad.gui.slides.layout import PAGE
from digitpad.gui.slides.view import SlideView
from digitpad.gui.widgets.basic import Button, Label, column, row
from digitpad.gui.widgets.listening import listen
from digitpad.lectures.step import Step
from digitpad.state.workspace import Workspace

LEAST_FOOT = 56
INVITE, INVITE_TIP = "Invite the class", "Show a QR code, so that the class can vote from phones."


class SlidePage(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._player, self._editor = workspace.lecture_player, workspace.lecture_editor
        self._files = workspace.lecture_files
        self._showing_refusals = workspace.showing_refusals
        self._is_presenting = False
        self.slide = SlideView()
        self.slide.laid_out.connect(self._show_warning)
        self.warning = Label(colour=theme.WARNING, bold=True, wrap=True).yielding()
        self.notes = FoldedNotes(workspace)
        self.open_view = Button("Open this view", "Go to the view that this step bookmarks.")
        self.open_view.setProperty("main", True)
        self._room = workspace.room
        self._voted_on: Step | None = None
        self.invite = Button(INVITE, INVITE_TIP)
        self.invite.clicked.connect(self.invite_the_class)
        listen(self, self._room.changed, self._show_room)
        self._foot = QWidget()
        self._foot.setLayout(
            column(self.warning, (row((self.notes, 1), self.open_view, self.invite), 1), gap=2)
        )
        self.setLayout(column((self.slide, 1), self._foot, gap=6))
        listen(self, self._player.changed, self._refresh)
        listen(self, self._editor.typing_changed, self._refresh)

    def show_step(self, is_presenting: bool) -> None:
        self._is_presenting, self.slide.is_framed = is_presenting, not is_presenting
        self._foot.setVisible(not is_presenting)
        self._refresh()

    def _refresh(self) -> None:
        step = self._player.step
        if step.kind == "lesson" or not self.isVisible():
            return
        is_typing = self._editor.typed is not None and not self._is_presenting
        revealed = step.pauses if is_typing else self._player.revealed
        has_file = self._player.key in self._files.links
        if step.mistakes and (is_typing or not has_file):
            step = replace(step, line=1)  # so that its lines are counted as Edit shows them
        self.slide.show_step(step, self._player.lecture.files, revealed)
        self.notes.show_notes(step.notes)
        self.open_view.setVisible(step.kind == "view")
        self.invite.setVisible(step.kind == "question")
        self._show_room()
        self._show_warning()

    def invite_the_class(self) -> None:
        from digitpad.gui.room.invitation import show_invitation  # most launches invite nobody

        with self._showing_refusals():
            self._room.invite(None, "wait")
            show_invitation(self._room, self, "Back to the question")

    def _show_room(self) -> None:
        room, step = self._room, self._player.step
        if not self.isVisible():
            return
        votes, footer = room.votes_on(step), listening_sign(room) if self._is_presenting else ""
        if room.is_open and step.kind == "question":
            if step is not self._voted_on:  # its notes may give the answer
                self._voted_on = step
                self._player.show_notes(False)
            footer = f"● {sum(votes):,} of {room.joined:,} have voted. {how_to_join(room)}"
        self.slide.show_room(footer, votes)

    def _show_warning(self) -> None:
        slide = self.slide.slide
        self.warning.setVisible(bool(slide and not (slide.is_legible or slide.step.problem)))
        if slide:
            self.warning.setText(
                f"This slide is so full that its type is only {slide.size} pixels high on a "
                "1280×720 projector. Split it with a line ---."
            )

    def resizeEvent(self, event: QResizeEvent) -> None:
        slide = round(self.width() * PAGE.height() / PAGE.width()) + theme.px(6)
        self._foot.setFixedHeight(max(theme.px(LEAST_FOOT), self.height() - slide))
