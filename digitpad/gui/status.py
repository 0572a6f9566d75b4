"""The status bar: messages, and the progress and controls of the run in training."""

from PySide6.QtWidgets import QProgressBar, QPushButton, QStatusBar, QWidget

from digitpad.gui import theme
from digitpad.gui.room.stopping import ask_to_stop
from digitpad.gui.room.words import listening_sign
from digitpad.gui.widgets.basic import Label, plain_tip, row
from digitpad.gui.widgets.listening import listen
from digitpad.models.registry import KINDS
from digitpad.runs.run import Run
from digitpad.state.room.room import Room
from digitpad.state.trainer import Trainer

STEPS = 1000


class StatusBar(QStatusBar):
    def __init__(self, trainer: Trainer, room: Room) -> None:
        super().__init__()
        self.setSizeGripEnabled(False)
        self.setFixedHeight(theme.px(38))
        self._trainer = trainer
        self._failures: dict[str, list[str]] = {}  # on show: each cause, and the models it ended
        self.message = Label(wrap=True).yielding()
        self.activity = Label()
        self.time_left = Label(colour=theme.MUTED)
        self.time_left.setFixedWidth(theme.px(96))
        for label in (self.activity, self.time_left):
            label.setFont(theme.zoomed(theme.number_font()))
        self.progress = QProgressBar()
        self.progress.setObjectName("progress")
        self.progress.setAccessibleName("Training progress")
        self.progress.setRange(0, STEPS)
        self.progress.setTextVisible(False)
        self.progress.setFixedWidth(theme.px(160))
        self.progress.setToolTip("How much of the training is done.")
        self.pause = QPushButton("Pause")
        self.pause.setFixedWidth(theme.px(84))
        self.pause.setToolTip("Pause or resume training.")
        self.pause.clicked.connect(self._toggle_pause)
        self.stop = QPushButton("Stop")
        self.stop.setToolTip("Stop training, and keep the model as it is now.")
        self.stop.clicked.connect(self._stop)
        self._controls = QWidget()
        self._controls.setLayout(
            row(self.activity, self.progress, self.time_left, self.pause, self.stop)
        )
        self._controls.hide()
        self._room = room
        self.listening = Label(bold=True, colour=theme.GOOD, tip="Phones on this network can join.")
        self.stop_listening = QPushButton("Stop listening")
        self.stop_listening.setToolTip("End the invitation. The drawings are kept.")
        self.stop_listening.clicked.connect(lambda: ask_to_stop(room, self))
        everything = QWidget()
        layout = row((self.message, 1), self._controls, self.listening, self.stop_listening)
        layout.setContentsMargins(10, 0, 8, 0)
        everything.setLayout(layout)
        self.addPermanentWidget(everything, 1)
        listen(self, trainer.changed, self._refresh)
        listen(self, trainer.started, lambda: self.tell(""))
        listen(self, trainer.ended, self._ended)
        listen(self, trainer.failed, self._failed)
        listen(self, room.changed, self._show_room)
        self._refresh()

    def _show_room(self) -> None:
        self.listening.setText("●" if self._trainer.active else listening_sign(self._room))
        self.listening.setVisible(self._room.is_open)
        self.stop_listening.setVisible(self._room.is_open)

    def tell(self, text: str, is_error: bool = False) -> None:
        self._failures = {}
        self.message.setText(text)
        self.message.setToolTip(plain_tip(text))
        self.message.setFont(theme.zoomed(theme.font(13 if len(text) > 140 else 14, bold=is_error)))
        self.message.set_colour(theme.ERROR if is_error else theme.TEXT)

    def complain(self, text: str) -> None:
        self.tell(text, is_error=True)

    def _toggle_pause(self) -> None:
        if training := self._trainer.foremost:
            self._trainer.set_paused(training.kind, not training.paused)

    def _stop(self) -> None:
        if training := self._trainer.foremost:
            self.tell("")
            self._trainer.stop(training.kind)

    def _refresh(self) -> None:
        training = self._trainer.foremost
        self._controls.setVisible(training is not None)
        self._show_room()
        if training:
            run, others = training.run, len(self._trainer.active) - 1
            activity = run.progress_text if run else f"Starting {KINDS[training.kind].title}…"
            self.activity.setText(activity + (f" (and {others} more)" if others else ""))
            self.progress.setValue(int(STEPS * run.share_done) if run else 0)
            left = f"{_duration(run.seconds_left)} left" if run else ""
            self.time_left.setText("paused" if training.paused else left)
            self.pause.setText("Resume" if training.paused else "Pause")

    def _ended(self, kind: str, run: Run | None) -> None:
        if run and run.history.outcome != "unfinished" and not self._trainer.active:
            self.progress.setValue(STEPS)
        early = (
            f"Training was stopped before its first update. The previous {KINDS[kind].title} "
            "model is kept."
        )
        if not self._failures:  # news of one run must not hide the failure of another
            self.tell(run.outcome_text if run else early)

    def _failed(self, kind: str, why: str) -> None:
        failures = self._failures
        failures.setdefault(why, []).append(KINDS[kind].title)
        causes = [f"{', '.join(titles)}: {cause}" for cause, titles in failures.items()]
        self.complain(" ".join([*causes, "Earlier models are unchanged."]))
        self._failures = failures


def _duration(seconds: float) -> str:
    if seconds < 99:
        return f"{max(1, round(seconds))} s"
    return f"{seconds / 60:.0f} min" if seconds < 99 * 60 else f"{seconds / 3600:.0f} h"
