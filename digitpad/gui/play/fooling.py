"""Fool the models: the round's task, each model's answer, and the score."""

from PySide6.QtWidgets import QWidget

from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.play.page import Page, Sizes
from digitpad.gui.widgets.basic import STRETCH, card, column, row
from digitpad.gui.widgets.painter import fitted
from digitpad.models.registry import KINDS
from digitpad.state.play.game import ROUNDS, Game
from digitpad.state.play.visit import Play

ADVICE = {
    "blank": "Draw it so oddly that some models get it wrong, but at least one gets it right.",
    "scribble": "That is too odd. It must still look like the real thing.",
    "all right": "Every model got it right. Try a stranger drawing.",
    "all wrong": "Every model got it wrong. At least one must get it right.",
}


class ModelTile(QWidget):
    def __init__(self, kind: str, sizes: Sizes) -> None:
        super().__init__()
        self._sizes = sizes
        title = sizes.label(17, KINDS[kind].title, bold=True, colour=theme.model_colour(kind))
        self.answer, self.mark = sizes.label(56, bold=True), sizes.label(18, bold=True)
        self.answer.setFixedHeight(sizes.px(76))
        self.setLayout(column(card(column(title, self.answer, self.mark, gap=0), 4)))

    def show_answer(self, name: str, is_right: bool, scores: bool) -> None:
        text, font = fitted(name, self._sizes.px(56), True, self.width() - self._sizes.px(16))
        self.answer.setText(text)
        self.answer.setFont(font)
        is_fooled = scores and not is_right
        mark = "right" if is_right else "wrong"
        self.mark.setText(("fooled" if is_fooled else mark) if name else " ")
        self.mark.set_colour(theme.ERROR if is_fooled else theme.MUTED)


class FoolingPage(Page):
    def __init__(self, play: Play, sizes: Sizes) -> None:
        super().__init__(play, sizes)
        self.score = sizes.label(24, bold=True, colour=theme.MUTED)
        self.request = sizes.label(64, bold=True)
        self.request.setFixedHeight(sizes.px(100))
        self.tiles = {kind: ModelTile(kind, sizes) for kind in KINDS}
        self.advice = sizes.label(28)
        self.next = sizes.button("", self._go_on, main=True)
        self.clear = sizes.button("Clear", play.pad.clear)
        tiles = row(*((tile, 1) for tile in self.tiles.values()), gap=sizes.gap(6))
        buttons = row((self.next, 2), (self.clear, 1))
        parts = self.score, self.request, tiles, STRETCH, self.advice, STRETCH, buttons
        self.setLayout(column(*parts, gap=sizes.gap(8)))

    def _go_on(self) -> None:
        if self.play.game and not self.play.game.is_over:
            self.play.end_round()
        else:
            self.play.fool()

    def refresh(self) -> None:
        play, game = self.play, self.play.game
        assert game
        playing = {run.model.kind for run in play.runs}
        scores = not game.is_over and game.points_for(play.answers) > 0
        for kind, tile in self.tiles.items():
            answer = play.answers.by_kind.get(kind)
            tile.setVisible(kind in playing and not game.is_over)
            name = play.classes[answer.digit] if answer else ""
            tile.show_answer(name, answer is not None and answer.digit == game.target, scores)
        if game.is_over:
            self._show_result(game)
        else:
            self._show_round(game)

    def _show_round(self, game: Game) -> None:
        play, total = self.play, counted(sum(game.points), "point")
        outcome, points = game.outcome(play.answers), game.points_for(play.answers)
        self.score.setText(f"Round {len(game.points) + 1} of {ROUNDS}  ·  {total}")
        self.sizes.fit(self.request, f"Draw: {play.classes[game.target]}", 64)
        self.advice.setText(ADVICE.get(outcome, f"You fooled {counted(points, 'model')}!"))
        self.advice.set_colour(theme.GOOD if points else theme.TEXT)
        self.next.setText(f"Take {counted(points, 'point')}" if points else "Skip this round")

    def _show_result(self, game: Game) -> None:
        total = sum(game.points)
        self.score.setText("The game is over")
        self.sizes.fit(self.request, counted(total, "point"), 64)
        self.advice.setText(
            f"The best score so far is {self.play.best_score}.\n\nA model only knows the drawings "
            "that it learnt from, so an unusual one can fool it."
        )
        self.advice.set_colour(theme.TEXT)
        self.next.setText("Play again")
