"""What several views say about the room."""

from digitpad.errors import counted
from digitpad.phones.messages import Invitation
from digitpad.state.room.room import Room


def address_of(invitation: Invitation) -> str:
    return f"{invitation.host}:{invitation.port}"


def how_to_join(room: Room) -> str:
    from digitpad.phones.codes import short_code  # the launch need not wait for it

    invitation = room.invitation
    if not invitation or room.is_locked:
        return "The room is locked." if invitation else ""
    return f"Join at {address_of(invitation)} with the code {short_code(invitation.code)}"


def listening_sign(room: Room) -> str:
    return f"● Listening, {counted(room.connected, 'phone')} connected" if room.is_open else ""
