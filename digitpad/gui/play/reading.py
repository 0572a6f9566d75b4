"""The huge answer, its bars, and "Wrong, it was a…"."""

from functools import partial

from PySide6.QtWidgets import QProgressBar, QWidget

from digitpad.errors import InputError
from digitpad.gui import theme
from digitpad.gui.play.bars import SimpleBars
from digitpad.gui.play.page import Page, Sizes
from digitpad.gui.widgets.basic import column, plain_caption, row
from digitpad.gui.widgets.painter import fitted
from digitpad.state.play.teaching import MOST_THINGS
from digitpad.state.play.visit import Play

STEPS = 100


class ReadingPage(Page):
    def __init__(self, play: Play, sizes: Sizes) -> None:
        super().__init__(play, sizes)
        self._refusal = ""
        self.heading = sizes.label(30, bold=True)
        self.heading.setFixedHeight(sizes.px(44))
        self.verdict = sizes.label(170, bold=True)
        self.verdict.setObjectName("verdict")
        self.verdict.setFixedHeight(sizes.px(200))
        self.progress = QProgressBar()
        self.progress.setRange(0, STEPS)
        self.progress.setTextVisible(False)
        self.progress.setAccessibleName("Training progress")
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.bars = SimpleBars(sizes.scale)
        self.choices = [
            sizes.button("", partial(self._correct, label)) for label in range(MOST_THINGS)
        ]
        self._correction = QWidget()
        question = sizes.label(24, "Wrong, it was a…", bold=True)
        self._correction.setLayout(column(question, row(*self.choices), gap=sizes.gap(4)))
        self.clear = sizes.button("Clear", play.read, main=True)
        self.forget = sizes.button("Forget everything", play.start_again)
        parts = self.heading, self.verdict, self.progress, (self.bars, 1), self._correction
        self.setLayout(column(*parts, row((self.clear, 3), (self.forget, 2)), gap=sizes.gap(8)))

    def _correct(self, label: int) -> None:
        try:
            self.play.correct(label)
        except InputError as error:
            self._refusal = str(error)
            self.refresh()

    def refresh(self) -> None:
        play, classes = self.play, self.play.classes
        answer = next(iter(play.answers.by_kind.values()), None)
        colour = theme.model_colour(play.runs[0].model.kind) if play.runs else theme.TEXT
        share = play.training.share
        self._refusal = self._refusal if answer else ""
        self.sizes.fit(self.heading, self._heading(answer is not None), 30)
        self.heading.set_colour(theme.WARNING if play.answers.is_unfamiliar else theme.TEXT)
        self.sizes.fit(self.verdict, classes[answer.digit] if answer else "", 170)
        self.verdict.set_colour(theme.MUTED if play.answers.is_unfamiliar else colour)
        self.progress.setVisible(share is not None)
        self.progress.setValue(round(STEPS * (share or 0)))
        self.bars.show_answer(answer, classes, colour)
        self._correction.setVisible(play.is_taught)
        self._correction.setEnabled(answer is not None and share is None)
        self.forget.setVisible(play.is_taught)
        room = self.width() // len(classes) - self.sizes.px(24)
        for label, button in enumerate(self.choices if play.is_taught else []):
            button.setVisible(label < len(classes))
            if label < len(classes):
                text, font = fitted(classes[label], self.sizes.px(24), True, room)
                button.setText(plain_caption(text))
                button.setFont(font)
                button.setEnabled(answer is None or label != answer.digit)

    def _heading(self, has_answer: bool) -> str:
        play = self.play
        if play.training.share is not None:
            return "I am learning…"
        if problem := self._refusal or play.learning.problem or play.training.problem:
            return problem
        if play.answers.is_unfamiliar:
            unlike = "a digit" if play.classes.are_digits else "any of these"
            return f"That does not look like {unlike}"
        if has_answer:
            return "I think it is"
        if play.classes.are_digits:
            return "Draw a digit from 0 to 9"
        return "Now draw one, and I will guess" if play.is_taught else "Draw, and I will guess"
