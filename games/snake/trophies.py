"""Snake's trophies, from the easiest to the hardest."""

from games.ladders import MOST_STARS
from games.setups import CUSTOM, setup
from games.snake.modes import CAMPAIGN, MODES, PUZZLES, SIZES
from games.snake.options import RULE_NAMES
from games.trophies import ANY_LEVEL, ENDED, EVEN_GIVEN_UP, Bound, Trophy, boards_of, steps_of


def _at(name: str) -> tuple[str, ...]:
    return tuple(f"{name}/{size}" for size in SIZES)


_LEVELS, _PUZZLES = steps_of(CAMPAIGN), steps_of(PUZZLES)
_ANY_RULE = tuple(level for name in ("classic", *RULE_NAMES) for level in _at(name))
_ATTACKS = boards_of(mode for mode in MODES if mode.name == "time-attack")
_GROWN = Bound("length", least=20)

TROPHIES = (
    Trophy("growing", (_ANY_RULE,), _GROWN, EVEN_GIVEN_UP),
    Trophy("first-level", _LEVELS),
    Trophy("first-puzzle", _PUZZLES),
    Trophy("daily", (ANY_LEVEL,), outcomes=ENDED, unranked=("daily",)),
    Trophy("together", (ANY_LEVEL,), outcomes=ENDED, unranked=("together",), start="together"),
    Trophy("maker", ((CUSTOM,),), Bound("stars", least=1), unranked=(CUSTOM,), start="make"),
    Trophy("versus", (_at("versus"),)),
    Trophy("time-attack", (_ATTACKS,), start=setup("time-attack")),
    Trophy("explorer", tuple(map(_at, RULE_NAMES)), _GROWN, EVEN_GIVEN_UP, needed=6),
    Trophy("campaign", _LEVELS, needed=len(_LEVELS)),
    Trophy("every-puzzle", _PUZZLES, needed=len(_PUZZLES)),
    Trophy("every-star", _LEVELS, Bound("stars", least=MOST_STARS), needed=len(_LEVELS)),
    Trophy("full-board", (_at("classic"),)),
)
