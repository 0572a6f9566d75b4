"""On the way out of Play, the teacher chooses which of the visitors' sets to keep."""

from collections.abc import Callable

from PySide6.QtWidgets import QCheckBox

from digitpad.data.collection import Collection
from digitpad.errors import counted, excerpt
from digitpad.gui import theme
from digitpad.gui.play.page import Page, Sizes
from digitpad.gui.widgets.basic import STRETCH, column, plain_caption, row
from digitpad.state.play.visit import MOST_REMEMBERED, Play


class LeavingPage(Page):
    def __init__(
        self, play: Play, sizes: Sizes, leave: Callable[[], None], stay: Callable[[], None]
    ) -> None:
        super().__init__(play, sizes)
        self._sets: list[Collection] = []
        self.boxes = [QCheckBox() for _ in range(MOST_REMEMBERED)]
        for box in self.boxes:
            box.setFont(theme.font(sizes.px(24)))
            side = sizes.px(26)
            box.setStyleSheet(f"QCheckBox::indicator {{ width: {side}px; height: {side}px; }}")
        self.problem = sizes.label(20, colour=theme.ERROR)
        self.leave = sizes.button("Keep the ticked sets and leave Play", leave, main=True)
        self.stay = sizes.button("Back to Play", stay)
        heading = sizes.label(36, "Keep what visitors have taught?", bold=True)
        boxes = row(STRETCH, column(*self.boxes, gap=sizes.gap(12)), STRETCH)
        buttons = row((self.leave, 2), (self.stay, 1))
        self.setLayout(column(heading, boxes, STRETCH, self.problem, buttons, gap=sizes.gap(24)))

    @property
    def ticked(self) -> list[Collection]:
        """The oldest first."""
        pairs = zip(self._sets, self.boxes, strict=False)
        return [each for each, box in pairs if box.isChecked()][::-1]

    def refresh(self) -> None:
        if (sets := [*self.play.taught.values()][::-1]) == self._sets:
            return
        self._sets = sets
        for place, box in enumerate(self.boxes):
            box.setVisible(place < len(sets))
            box.setChecked(place == 0)
            if place < len(sets):
                text = f"{excerpt(sets[place].name, 50)} ({counted(len(sets[place]), 'drawing')})"
                box.setText(plain_caption(text))
