"""The invitation, on the whole screen."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtGui import QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QWidget

from digitpad.errors import counted
from digitpad.gui import theme
from digitpad.gui.palettes import LIGHT
from digitpad.gui.room.qr import QrView
from digitpad.gui.room.stopping import ask_before, ask_to_stop
from digitpad.gui.room.words import address_of
from digitpad.gui.widgets.basic import STRETCH, Button, Label, column, row
from digitpad.gui.widgets.choices import Picker
from digitpad.gui.widgets.enlarged import CLOSING_KEYS, PROJECTOR
from digitpad.gui.widgets.listening import listen
from digitpad.gui.widgets.painter import fitted
from digitpad.models.registry import KINDS
from digitpad.phones.codes import short_code, url_for
from digitpad.phones.networks import ADVICE, networks
from digitpad.state.room.room import Room

PATIENCE_SECONDS = 45  # with nobody in the room, after which the advice shows by itself
NO_NETWORK = (
    "This computer is on no network, so no phone can reach it. Join the room's Wi-Fi or turn on "
    "a hotspot, and then choose it below."
)


def show_invitation(room: Room, parent: QWidget, way_on: str) -> None:
    """`way_on` is the text of the button that closes it."""
    room.answers.colours = dict(zip(KINDS, LIGHT["MODEL_COLOURS"], strict=False))
    if room.is_open and not any(
        each.isVisible() for each in parent.window().findChildren(InvitationScreen)
    ):
        InvitationScreen(room, parent.window(), way_on)


class InvitationScreen(QDialog):
    def __init__(self, room: Room, window: QWidget, way_on: str) -> None:
        super().__init__(window, Qt.WindowType.Window)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setWindowTitle("Invitation")
        self._room, screen = room, window.screen()
        size = screen.size()
        self._scale = min(size.width() / PROJECTOR.width(), size.height() / PROJECTOR.height())
        self.qr = QrView()
        self.address, self.code = self._label(44, bold=True), self._label(84, bold=True)
        self.code.setFont(theme.code_font(round(92 * self._scale)))
        self.code.set_colour(theme.POSITIVE)
        self.joined = self._label(44, bold=True, colour=theme.GOOD)
        self.advice = self._label(21, colour=theme.WARNING, wrap=True)
        self._asks = self._label(28, "Scan the code with your camera, or go to", colour=theme.MUTED)
        self._then = self._label(28, "and type", colour=theme.MUTED)
        self.network = Picker("Network", "The network that the class's phones are on.")
        self.network.picked.connect(self._change_network)
        self.help = Button("Can nobody join?", "The usual causes, and what to do about them.")
        self.help.setCheckable(True)
        self.help.toggled.connect(self._refresh)
        self.stop = Button("Stop", "End the invitation. The drawings are kept.")
        self.stop.clicked.connect(lambda: ask_to_stop(room, self))
        self.way_on = Button(way_on, "The phones stay connected (Esc).")
        self.way_on.setProperty("main", True)
        self.way_on.clicked.connect(self.close)
        for control in (self.network, self.help, self.stop, self.way_on):
            control.setFont(theme.font(round(18 * self._scale)))
        for button in (self.help, self.stop, self.way_on):
            button.setAutoDefault(False)
        words = self._asks, self.address, self._then, self.code, self.joined, self.advice
        buttons = row(self.help, STRETCH, self.stop, self.way_on)
        side = column(STRETCH, *words, STRETCH, self.network, buttons)
        side.setContentsMargins(0, *[round(20 * self._scale)] * 3)
        self.setLayout(row((self.qr, 53), (side, 47), gap=0))
        self._has_advised = False
        timer = QTimer(self, interval=1000)
        timer.timeout.connect(self._look_around)
        timer.start()
        listen(self, room.changed, self._refresh)
        self.setScreen(screen)
        self.setGeometry(screen.geometry())
        self._look_around()
        self.showFullScreen()
        self.activateWindow()
        self.way_on.setFocus()

    def _label(
        self, size: int, text: str = "", bold: bool = False, colour: str = "", wrap: bool = False
    ) -> Label:
        label = Label(text, colour=colour, wrap=wrap).yielding()
        label.setFont(theme.number_font(round(size * self._scale), bold))
        return label

    def _change_network(self, address: str) -> None:
        room = self._room
        if room.server and address != room.server.invitation.host:
            ask_before(room, self, "Change the network", lambda: room.move_to(address))

    def _look_around(self) -> None:
        """A hotspot may have been turned on since."""
        room = self._room
        if not room.server:
            return
        host = room.server.invitation.host
        names = {each.address: f"{each.name} ({each.address})" for each in networks()}
        if not self.network.view().isVisible():
            self.network.offer(names | {host: names.get(host, f"{host} (no longer there)")}, host)
        self.network.setVisible(self.network.count() > 1)
        has_waited = time.monotonic() > room.opened_at + PATIENCE_SECONDS
        if has_waited and not (room.names or self._has_advised):
            self._has_advised = True
            self.help.setChecked(True)
        self._refresh()

    def _refresh(self) -> None:
        room, invitation = self._room, self._room.invitation
        if not room.server:
            self.close()
            return
        self.qr.show_url(
            url_for(invitation.host, invitation.port, invitation.code) if invitation else ""
        )
        address = address_of(invitation) if invitation else "Starting…"
        self.address.setText(address)
        self.address.setFont(
            fitted(address, round(52 * self._scale), True, round(560 * self._scale))[1]
        )
        self.code.setText(short_code(invitation.code) if invitation else "")
        count = (
            f"{counted(room.joined, 'phone')} joined" if room.joined else "Nobody has joined yet"
        )
        self.joined.setText("The room is locked" if room.is_locked else count)
        self.joined.set_colour(theme.GOOD if room.joined and not room.is_locked else theme.MUTED)
        is_alone = room.server.invitation.host.startswith("127.")
        self.advice.setText(
            "\n".join(f"• {each}" for each in ADVICE) if self.help.isChecked() else ""
        )
        if is_alone and not self.help.isChecked() and not room.joined:
            self.advice.setText(
                NO_NETWORK if self.network.count() < 2 else "Only this computer can join."
            )
        self.advice.setVisible(bool(self.advice.text()))
        for label in (self._asks, self._then, self.joined):  # the advice needs their room
            label.setVisible(bool(invitation) and not self.help.isChecked())

    def done(self, result: int) -> None:
        """The clicker's next key must reach the main window."""
        super().done(result)
        if window := self.parentWidget():
            window.activateWindow()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (*CLOSING_KEYS, Qt.Key.Key_Return):
            self.close()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(event.rect(), theme.CARD)
