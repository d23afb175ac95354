"""The arena's trophies, from the easiest to the hardest."""

from games.arena.modes import DRILL_LADDER
from games.arena.options import OPPOSITIONS
from games.setups import setup
from games.trophies import ANY_LEVEL, ENDED, EVEN_GIVEN_UP, Bound, Trophy, steps_of


def _at(*modes: str) -> tuple[tuple[str, ...]]:
    return (tuple(f"{mode}/{bots}" for mode in modes for bots in OPPOSITIONS),)


def _league(rank: str) -> Trophy:
    """A match is always played at the player's own rank, so its level shows how far they came."""
    return Trophy(rank, ((f"league/{rank}",),), outcomes=ENDED, start=setup("league"))


_OPEN = _at("classic", "timed", "teams", "squads", "royale")
_DRILLS = steps_of(DRILL_LADDER)

TROPHIES = (
    Trophy("first-catch", _OPEN, Bound("kills", least=1), EVEN_GIVEN_UP),
    Trophy("first-drill", _DRILLS),
    Trophy("giant", _OPEN, Bound("peak_mass", least=2000), EVEN_GIVEN_UP),
    _league("pufferfish"),
    Trophy("teams", _at("teams", "squads")),
    Trophy("royale", _at("royale")),
    Trophy("regular", (ANY_LEVEL,), outcomes=ENDED, needed=7, unranked=("daily",)),
    Trophy("every-drill", _DRILLS, needed=len(_DRILLS)),
    _league("whale"),
    Trophy("masters", (("timed/master",),)),
)
