"""Every model's bars side by side, under a line that says whether they agree."""

from PySide6.QtWidgets import QWidget

from digitpad.data.classes import DIGITS
from digitpad.errors import excerpt
from digitpad.gui import theme
from digitpad.gui.predict.card import ModelCard
from digitpad.gui.predict.steps import PictureSteps
from digitpad.gui.widgets.basic import Label, column, row
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import CENTRE
from digitpad.models.registry import KINDS
from digitpad.state.workspace import Workspace


class PredictTab(QWidget):
    def __init__(self, workspace: Workspace) -> None:
        super().__init__()
        self._workspace = workspace
        self._predictions, self._models = workspace.predictions, workspace.models
        self.banner = Label(
            "", 17, bold=True, wrap=True, tip="Whether the models agree."
        ).yielding()
        self.banner.setAlignment(CENTRE)
        self.banner.setFixedHeight(theme.px(44))
        self.steps = PictureSteps(workspace.pad)
        self.cards = {kind: ModelCard(kind, workspace) for kind in KINDS}
        self.setLayout(column(self.steps, self.banner, (row(*self.cards.values()), 1)))
        listen(self, workspace.predictions.changed, self._refresh)
        self.steps.refresh()
        self._refresh()

    def _refresh(self) -> None:
        text, colours = self._agreement()
        if failed := [KINDS[kind].title for kind in KINDS if kind in self._predictions.failures]:
            failure = f"{', '.join(failed)} failed to read the pad"
            text = f"{failure}. {text}" if self._predictions.answers else failure
            colours = theme.ERROR, theme.ERROR_FILL
        self.banner.setText(text)
        style = "QLabel {{ color: {}; background: {}; border-radius: 8px; }}".format(*colours)
        if style != self.banner.styleSheet():
            self.banner.setStyleSheet(style)

    def _agreement(self) -> tuple[str, tuple[str, str]]:
        """What the banner says of the answers, with the colours of its text and its fill."""
        votes = self._predictions.votes()
        classes, comparable = self._workspace.classes, self._predictions.comparable
        if not votes:
            text = "Draw a digit, drop a picture of one, or press R for a test digit"
            if not classes.are_digits:
                text = f"Draw one of these: {excerpt(', '.join(classes), 70)}"
            colours = theme.MUTED, theme.mix(theme.BACKGROUND, theme.LINE, 0.4).name()
        elif len(self._predictions.number) > 1:
            lines = excerpt(" / ".join(self._predictions.number.split()))
            text = f"{KINDS[self._models.selected].title} reads {lines} (bars: amber box)"
            colours = theme.GOOD, theme.GOOD_FILL
        elif count := self._predictions.digits_offered:
            text = f"That looks like a number: click “Read {count} digits”, under the pad"
            colours = theme.WARNING, theme.WARNING_FILL
        elif self._predictions.unfamiliar:
            answers = "0 to 9" if classes == DIGITS else "with one of its classes"
            unlike = (
                "doesn't look like a digit" if classes.are_digits else "looks like none of these"
            )
            text = f"That {unlike}, but a model can only answer {answers}"
            colours = theme.ERROR, theme.ERROR_FILL
        elif len(votes) == 1:
            [(name, kinds)] = votes.items()
            text = f"{len(kinds)} of {len(comparable)} models say {name}"
            if len(comparable) == 1:
                text = f"{KINDS[kinds[0]].title} says {name}"
            if len(comparable) < len(KINDS):
                text += "; the rest learnt other classes"
            colours = theme.GOOD, theme.GOOD_FILL
        else:
            groups = [
                f"{name} from {', '.join(KINDS[kind].title for kind in kinds)}"
                for name, kinds in votes.items()
            ]
            text = "They disagree:  " + "  ·  ".join(groups)
            colours = theme.WARNING, theme.WARNING_FILL
        return text, colours
