"""The room that a guest was in when the program ended. It loads nothing of the network."""

import time

from engine.shell.context import Context
from scenes.places import Together

_INVITATION, _UNTIL = "together.last-room", "together.last-room-until"
_EVENING_SECONDS = 6 * 3600


def remember(context: Context, invitation: str) -> None:
    context.prefer(_INVITATION, invitation)
    context.prefer(_UNTIL, int(time.time()) + _EVENING_SECONDS)


def forget(context: Context) -> None:
    context.prefer(_UNTIL, 0)


def way_back(context: Context) -> Together | None:
    is_recent = time.time() < context.preference(_UNTIL, 0)
    return Together(context.preference(_INVITATION, "")) if is_recent else None
