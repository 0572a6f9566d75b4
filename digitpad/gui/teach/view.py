"""The controls for teaching, above the rule and what it did."""

from collections.abc import Callable
from functools import partial

from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.data.examples import CLASSES
from digitpad.errors import excerpt
from digitpad.gui import theme
from digitpad.gui.teach.change import StepFigure
from digitpad.gui.teach.effect import EffectFigure
from digitpad.gui.teach.rule import rule_and_story
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, plain_tip, row
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.formula import Formula
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE
from digitpad.state.stepper import Routine
from digitpad.state.workspace import Workspace

ETAS = ("0.001", "0.01", "0.1", "1")
STARTS = {
    "trained": ("Trained", "Begin again from a copy of the selected model."),
    "blank": ("Blank", "Begin again from a model that knows nothing."),
}
INVITATION = "Draw a digit and say what it really is, or take a random training digit."


class TeachView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._stepper = stepper = workspace.stepper
        self.buttons: dict[str, Button] = {}
        self.starts = Choices(STARTS)
        self.starts.chosen.connect(lambda start: stepper.begin(blank=start == "blank"))
        self._eta_name = Label("   η", bold=True, tip="The step size.")
        self.etas = Choices({eta: (eta, "The size η of the next steps.") for eta in ETAS})
        self.etas.chosen.connect(
            lambda eta: stepper.etas.update({workspace.models.selected: float(eta)})
        )
        self.reading = Label(
            "", 17, bold=True, wrap=True, tip="What the working copy makes of the pad."
        )
        self.reading.setAlignment(CENTRE)
        self.reading.setFixedWidth(theme.px(104))
        self.formula = Formula("The learning rule, with this step's numbers in it.")
        self.formula.setFixedHeight(theme.px(50))
        self.story = Label("", 16, wrap=True).yielding()
        self.story.setAlignment(CENTRE)
        self.story.setFixedHeight(theme.px(32))
        self.change, self.effect = StepFigure(workspace), EffectFigure(workspace)

        add = self._button
        labels = [
            add(
                str(digit),
                "",
                partial(stepper.teach_pad, digit),
            )
            for digit in range(CLASSES)
        ]
        for button in labels:
            button.setFont(theme.zoomed(theme.font(bold=True)))
        teaching = row(
            Label("It really is", bold=True),
            *labels,
            STRETCH,
            add("Again", "Take another step on the same example.", stepper.teach_again),
            add("Random", "Take one step on a random training digit.", stepper.teach_random),
            add(
                "Play",
                "Step on a random training digit every second.",
                partial(self._toggle, "play"),
            ),
            add(
                "Review",
                "Step on your drawings that it misreads, until it reads them all.",
                partial(self._toggle, "review"),
            ),
            gap=4,
        )
        copy = row(
            self.starts,
            self._eta_name,
            self.etas,
            STRETCH,
            add("Undo", "Go back one step.", partial(stepper.move, -1)),
            add("Redo", "Go forward one step.", partial(stepper.move, 1)),
            add(
                "Discard",
                "Drop all the steps. Undo brings them back.",
                lambda: stepper.begin(stepper.now.is_blank),
            ),
            add(
                "Keep",
                "Make the copy this kind's model. File > Go back to has the old one.",
                stepper.keep,
            ),
            gap=4,
        )
        for name in ("Play", "Review"):
            self.buttons[name].setCheckable(True)
        figures = (self.change, self.change.SIZE[1]), (self.effect, self.effect.SIZE[1])
        self.setLayout(
            column(
                column(copy, teaching, gap=6),
                row((self.formula, 1), self.reading),
                self.story,
                *figures,
                gap=2,
            )
        )
        listen(self, stepper.changed, self._refresh)
        listen(self, stepper.reading.changed, self._refresh_reading)

    def _button(self, text: str, tip: str, do: Callable[[], object]) -> Button:
        button = self.buttons[text] = Button(text, tip)
        button.clicked.connect(lambda: do())
        return button

    def _toggle(self, routine: Routine) -> None:
        self._stepper.run_routine(None if self._stepper.routine == routine else routine)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.story.setFont(theme.zoomed(theme.font(16 if self.width() >= theme.px(800) else 13)))

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def _refresh(self) -> None:
        stepper, kind = self._stepper, self._workspace.models.selected
        if not (self.isVisible() and stepper.can_teach):
            return
        now, history = stepper.now, stepper.history
        self.starts.show_choice(
            "blank" if now.is_blank else None if stepper.is_older else "trained"
        )
        self.etas.show_choice(f"{stepper.etas[kind]:g}")
        for widget in (self._eta_name, self.etas):
            widget.setVisible(now.model.step_size is not None)
        usable = {"Again": now.steps > 0, "Discard": now.steps > 0, "Keep": stepper.can_keep}
        usable |= {
            "Undo": history.can_move(-1),
            "Redo": history.can_move(1),
            "Review": bool(now.own_examples),
        }
        for name, enabled in usable.items():
            self.buttons[name].setEnabled(enabled)
        for name in ("Play", "Review"):
            self.buttons[name].setChecked(stepper.routine == name.lower())
        rule, story = rule_and_story(now.taught) if now.taught else ("", INVITATION)
        self.formula.show_formula(rule)
        self.story.setText(story)
        self.change.show_copy(now)
        self.effect.show_copy(now)
        self._refresh_reading()

    def _refresh_reading(self) -> None:
        answer, inked = self._stepper.reading.result, bool(self._workspace.predictions.seen.any())
        classes = self._workspace.classes
        who = "Older copy" if answer and self._stepper.is_older else "The copy"
        self.reading.setText(f"{who}\nsays {excerpt(classes[answer.digit], 6)}" if answer else "")
        self.reading.set_colour(theme.model_colour(self._workspace.models.selected))
        for digit in range(CLASSES):
            self.buttons[str(digit)].setEnabled(inked)
            tip = f"Take one step on the drawing, labelled {classes[digit]}."
            self.buttons[str(digit)].setToolTip(plain_tip(tip))
