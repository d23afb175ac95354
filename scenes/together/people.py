"""Other people, as a room's screens show them."""

from engine.language import Translator
from engine.net.messages import Lobby
from engine.store.evenings import Entrant
from engine.store.players import COLOURS, Player
from games.protocol import Occupant
from games.text import printable

_MOST_NAMED = 4


def as_player(someone: Occupant | Entrant) -> Player:
    """For a badge. A look comes from another machine, and may hold anything."""
    colour = next((each for each in COLOURS if each == someone.look.get("colour")), COLOURS[0])
    return Player("", someone.name, colour, printable(someone.look.get("face", "")) or None)


def turns_note(t: Translator, lobby: Lobby) -> str:
    """Who has to wait, where people outnumber seats."""
    names = [each.occupant.name or "" for each in lobby.members if each.sits_out_next]
    listed = " · ".join([*names[:_MOST_NAMED], *["…"] * (len(names) > _MOST_NAMED)])
    return t("together.turns", names=listed) if names else ""
