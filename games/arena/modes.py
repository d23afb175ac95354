"""The arena's modes."""

from dataclasses import replace

from games.arena import league
from games.arena.drills import DRILLS
from games.arena.maps import STANDARD_MAPS
from games.arena.options import (
    COLOURS,
    MAX_TEAMS,
    OPPOSITIONS,
    SQUAD_SIZES,
    Options,
    Tuning,
    shares,
)
from games.ladders import MOST_STARS, Ladder, Step
from games.modes import Mode
from games.options import Number, OneOf, Option, Values, Words
from games.scores import Score, Scored, as_place, as_stars
from games.setups import setup

_START = Tuning.model_fields["start_mass"].default
_PLENTY = 1_000_000  # more than any place, kills or time; merits are stored, so it never changes
_PARTICLES_PER_SHARE = 60
_FEWEST_WITH_VETERANS = 10


def _grown(result: Scored) -> int | None:
    """The starting mass is never earned."""
    return None if result.score in range(_START + 1) else result.score


def _place_then_kills(result: Scored) -> int | None:
    has_grown = result.figures.get("peak_mass") not in range(_START + 1)
    if result.score is None or result.outcome == "unfinished" or not has_grown:
        return None
    return (_PLENTY - result.score) * _PLENTY + int(result.figures.get("kills") or 0)


def _stars_then_time(result: Scored) -> int | None:
    return result.score * _PLENTY - int(result.figures["time_ms"] or 0) if result.score else None


PEAK_MASS = Score("figure.peak_mass", "mass", merit=_grown, can_be_lost=False)
"""A life's peak is earned even if the game is then given up."""
FINAL_MASS = Score(
    "final-mass",
    "mass",
    merit=lambda result: None if result.outcome == "unfinished" else _grown(result),
    can_be_lost=False,
)
PLACE = Score(
    "place",
    "place",
    as_place,
    lowest_is_best=True,
    merit=_place_then_kills,
    limits=lambda options: (1, options.players),
    can_be_lost=False,
)
STARS = Score(
    "drills.stars",
    "stars",
    as_stars,
    merit=_stars_then_time,
    limits=lambda options: (0, MOST_STARS),
)

DRILL_LADDER = Ladder(
    "drills", tuple(Step(name, (f"drill/{name}",), setup("drill", drill=name)) for name in DRILLS)
)

_LOOKS = (
    Words("nickname", is_free=True, shown="never"),
    Words("flag", lambda code: code.upper().replace("NONE", ""), is_free=True, shown="never"),
    OneOf("colour", COLOURS, default=lambda values: None, is_free=True, shown="never"),
    Words("skin", str.lower, is_free=True, shown="never"),
)


class _Bots(OneOf):
    """It also takes `none`, which has no hero board, and which one person is not offered."""

    def read(self, text: str) -> str:
        return str(_BOTS_OR_NONE.read(text))

    def limits(self) -> dict[str, object]:
        return _BOTS_OR_NONE.limits()


def _has_bots(values: Values) -> bool:
    return bool(values["bots"] != "none")


def usual_veterans(players: int) -> int:
    return players // 2 if players >= _FEWEST_WITH_VETERANS else 0


_BOTS = _Bots("bots", OPPOSITIONS, names_board=True)
_BOTS_OR_NONE = OneOf("bots", (*OPPOSITIONS, "none"), names_board=True)
_MAP = OneOf("map", STANDARD_MAPS, is_free=True)
_PLAYERS = Number.of(
    Options,
    "players",
    default=lambda values: 2 if values["bots"] == "none" else 30,
    steps=(2, 4, 6, 10, 20, 30, 50, 100, 200, 300, 500),
    when=_has_bots,
)
_MINUTES = Number.of(Options, "minutes", default=5, steps=range(1, 21))
_TEAMS = Number.of(
    Options,
    "teams",
    default=lambda values: min(3, values["players"]),
    steps=range(2, MAX_TEAMS + 1),
)
_VETERANS = Number.of(
    Options,
    "veterans",
    default=lambda values: (
        0 if values["bots"] in ("easy", "none") else usual_veterans(values["players"])
    ),
    shown="never",
)
_FEW_BALLS = replace(
    _PLAYERS,
    default=lambda values: 8 if _has_bots(values) else 2,
    steps=(4, 8, 16, 30, 60, 100),
)
_SHORT = replace(_MINUTES, default=3)
_AMONG_FRIENDS = {
    "minutes": _SHORT,
    "teams": replace(_TEAMS, default=2),
    "veterans": replace(_VETERANS, default=0),
}
"""In a room a match is short and small, and nobody starts grown."""
_PARTICLES = Number.of(
    Options,
    "particles",
    default=lambda values: _PARTICLES_PER_SHARE * shares(values["players"]),
    shown="never",
)
_TUNING = tuple(Number.of(Tuning, key, shown="never") for key in Tuning.model_fields)


def _open_mode(name: str, score: Score, *own: Option) -> Mode:
    return Mode(
        name,
        (_BOTS, _MAP, _PLAYERS, *own, _PARTICLES, *_TUNING, *_LOOKS),
        score=score,
        room=(_BOTS_OR_NONE, _FEW_BALLS, *(_AMONG_FRIENDS[option.key] for option in own)),
        own_board=("map",),
    )


_RANK_NUMBERS = {str(number): rank.name for number, rank in enumerate(league.RANKS, 1)}


class _Rank(OneOf):
    def read(self, text: str) -> str:
        """By its name, or its number."""
        return str(super().read(_RANK_NUMBERS.get(text, text)))


TIMED = replace(_open_mode("timed", FINAL_MASS, _MINUTES), is_usual_in_a_room=True)
TEAMS = _open_mode("teams", replace(FINAL_MASS, can_be_lost=True), _MINUTES, _TEAMS)
SQUADS = replace(
    TEAMS,
    name="squads",
    options=(
        _BOTS,
        _MAP,
        Number("size", SQUAD_SIZES[0], SQUAD_SIZES[-1], steps=SQUAD_SIZES, default=3, is_free=True),
        replace(_TEAMS, default=MAX_TEAMS, when=_has_bots),
        _MINUTES,
        *_LOOKS,
    ),
    room=(
        _BOTS_OR_NONE,
        replace(
            _TEAMS, default=lambda values: 3 if _has_bots(values) else MAX_TEAMS, when=_has_bots
        ),
        _SHORT,
    ),
)
MODES = (
    _open_mode("classic", PEAK_MASS, _VETERANS),
    TIMED,
    TEAMS,
    SQUADS,
    _open_mode("royale", PLACE, _MINUTES),
    Mode(
        "league",
        (_Rank("rank", [*_RANK_NUMBERS.values()], names_board=True, shown="never"), *_LOOKS),
        score=FINAL_MASS,
        has_boards=False,
        is_at_stake=True,
    ),
    Mode(
        "drill",
        (OneOf("drill", DRILLS, names_board=True, shown="never"), *_LOOKS),
        score=STARS,
        has_boards=False,
        ladder=DRILL_LADDER,
        is_saved=False,
    ),
)


def at_one_screen(mode: Mode) -> Mode:
    """Two people can do without bots."""
    return replace(mode, room=(_BOTS_OR_NONE,)).in_room
