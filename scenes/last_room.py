"""The room that the player was in when the program ended. It loads nothing of the network."""

import time

from engine.shell.context import Context
from scenes.places import OwnRoom, Together

_INVITATION, _UNTIL = "together.last-room", "together.last-room-until"
_EVENING_SECONDS = 6 * 3600


def remember(context: Context, invitation: str) -> None:
    """`invitation` is empty for a room that the player hosts."""
    context.prefer(_INVITATION, invitation)
    context.prefer(_UNTIL, int(time.time()) + _EVENING_SECONDS)


def forget(context: Context) -> None:
    context.prefer(_UNTIL, 0)


def way_back(context: Context) -> Together | OwnRoom | None:
    if time.time() >= context.preference(_UNTIL, 0):
        return None
    invitation = context.preference(_INVITATION, "")
    return Together(invitation) if invitation else OwnRoom()
