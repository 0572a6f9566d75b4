"""The controls for teaching, above the rule and what it did."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSignalBlocker
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from digitpad.data.classes import DIGITS
from digitpad.gui import theme
from digitpad.gui.teach.change import StepFigure
from digitpad.gui.teach.effect import EffectFigure
from digitpad.gui.teach.rule import rule_and_story
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, row
from digitpad.gui.widgets.choices import Choices
from digitpad.gui.widgets.class_buttons import ClassButtons
from digitpad.gui.widgets.classes import classes_for
from digitpad.gui.widgets.figure import caption
from digitpad.gui.widgets.formula import Formula
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE
from digitpad.state.stepper import Routine
from digitpad.state.workspace import Workspace

ETAS = ("0.001", "0.01", "0.1", "1")
STARTS = {
    "trained": ("Trained", "Start again from a copy of the selected model."),
    "blank": ("Untrained", "Start again from an untrained model."),
}
BUTTONS = {
    "undo": ("Undo", "Go back one step."),
    "redo": ("Redo", "Go forward one step."),
    "discard": ("Discard", "Discard all the steps. Undo restores them."),
    "keep": (
        "Keep",
        "Use this copy in place of the selected model. File > Go back to lists the previous one.",
    ),
    "again": ("Repeat", "Take another step on the same example."),
    "random": ("Random", "Take one step on a random training example."),
    "play": ("Auto", "Take a step on a random training example every second."),
    "review": (
        "Review",
        "Take steps on your misclassified drawings until all are classified correctly.",
    ),
}
ROUTINES = ("play", "review")
INVITATION = "Draw on the pad and click its true class, or click Random for a training {}."


class TeachView(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._stepper = stepper = workspace.stepper
        self._classes = DIGITS
        self._story = ""
        self.buttons: dict[str, Button] = {}
        self.starts = Choices(STARTS)
        self.starts.chosen.connect(lambda start: stepper.begin(blank=start == "blank"))
        self._eta_name = Label("   η", bold=True, tip="The learning rate.")
        self.etas = Choices({eta: (eta, "The learning rate η for the next steps.") for eta in ETAS})
        self.etas.chosen.connect(
            lambda eta: stepper.etas.update({workspace.models.selected: float(eta)})
        )
        self.reader, self.reading = caption(size=17, bold=True), caption(size=17, bold=True)
        for label in (self.reader, self.reading):
            label.setToolTip("The copy's prediction for the drawing on the pad.")
            label.setAlignment(CENTRE)
            label.setMinimumWidth(theme.px(104))
        self.formula = Formula("The learning rule, with this step's numbers in it.")
        self.formula.setFixedHeight(theme.px(50))
        self.story = Label("", 16, wrap=True).yielding()
        self.story.setAlignment(CENTRE)
        self.story.setFixedHeight(theme.px(32))
        self.change, self.effect = StepFigure(workspace), EffectFigure(workspace)
        tip = "Take one training step on the drawing, labelled {}."
        self.labels = ClassButtons("True class", tip, action="Teach")
        self.labels.chosen.connect(stepper.teach_pad)
        self._add_buttons()
        self._lay_out()
        listen(self, stepper.changed, self._refresh)
        listen(self, workspace.datasets.changed, self._refresh)  # a class may have a new name
        listen(self, stepper.reading.changed, self._refresh_reading)

    def _add_buttons(self) -> None:
        stepper = self._stepper
        actions: dict[str, Callable[[], object]] = {
            "undo": partial(stepper.move, -1),
            "redo": partial(stepper.move, 1),
            "discard": lambda: stepper.begin(stepper.now.is_blank),
            "keep": stepper.keep,
            "again": stepper.teach_again,
            "random": stepper.teach_random,
            "play": partial(self._toggle, "play"),
            "review": partial(self._toggle, "review"),
        }
        for key, action in actions.items():
            button = self.buttons[key] = Button(*BUTTONS[key])
            button.setCheckable(key in ROUTINES)
            # A screen reader toggles a checkable button without clicking it.
            pressed = button.toggled if key in ROUTINES else button.clicked
            pressed.connect(lambda _=False, action=action: action())

    def _lay_out(self) -> None:
        history = [self.buttons[key] for key in ("undo", "redo", "discard", "keep")]
        steps = [self.buttons[key] for key in ("again", "random", "play", "review")]
        copy = row(self.starts, self._eta_name, self.etas, STRETCH, *history, gap=4)
        teaching = row(Label("True class", bold=True), self.labels, STRETCH, *steps, gap=4)
        self.setLayout(
            column(
                column(copy, teaching, gap=6),
                row((self.formula, 1), column(self.reader, self.reading, gap=0)),
                self.story,
                (self.change, 2),
                (self.effect, 1),
                gap=2,
            )
        )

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
        if now.is_blank:
            self.starts.show_choice("blank")
        else:
            self.starts.show_choice(None if stepper.is_older else "trained")
        self.etas.show_choice(f"{stepper.etas[kind]:g}")
        for widget in (self._eta_name, self.etas):
            widget.setVisible(now.model.step_size is not None)
        usable = {
            "again": now.steps > 0,
            "discard": now.steps > 0,
            "keep": stepper.can_keep,
            "undo": history.can_move(-1),
            "redo": history.can_move(1),
            "review": bool(now.own_examples),
        }
        for key, enabled in usable.items():
            self.buttons[key].setEnabled(enabled)
        for routine in ROUTINES:
            with QSignalBlocker(self.buttons[routine]):
                self.buttons[routine].setChecked(stepper.routine == routine)
        # An older copy may have other classes than the model that has replaced it.
        self._classes = classes_for(self._workspace, len(now.first_run.history.classes))
        self.labels.offer(self._classes)
        if now.taught:
            rule, self._story = rule_and_story(now.taught, self._classes)
        else:
            rule, self._story = "", INVITATION.format(self._classes.noun)
        self.formula.show_formula(rule)
        self.change.show_copy(now)
        self.effect.show_copy(now)
        self._refresh_reading()

    def _refresh_reading(self) -> None:
        reading = self._stepper.reading
        answer, text = reading.result, ""
        if reading.problem:
            text = "failed"
        elif answer and answer.digit < len(self._classes):
            text = f"says {self._classes[answer.digit]}"
        who = "Older copy" if text and self._stepper.is_older else "The copy"
        self.reader.setText(who if text else "")
        self.reading.setText(text)
        for label in (self.reader, self.reading):
            label.set_colour(theme.model_colour(self._workspace.models.selected))
        self.story.setText(reading.problem or self._story)
        self.labels.setEnabled(bool(self._workspace.predictions.seen.any()))
