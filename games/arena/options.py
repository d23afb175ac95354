"""What a game is played with. All of it is stored, so retuning never changes an old game."""

from operator import not_
from typing import Literal, Self, TypeAlias, get_args

from pydantic import Field, field_validator, model_validator

from games.arena.drills import PUPIL, Drill, Role
from games.arena.league import RANKS
from games.arena.maps import Map
from games.errors import InputError
from games.protocol import Model
from games.text import Name, characters, printable

ModeName: TypeAlias = Literal["classic", "timed", "teams", "royale"]
Skill: TypeAlias = Literal["easy", "normal", "hard", "master"]
Opposition: TypeAlias = Literal["easy", "normal", "hard", "master", "mixed", "none"]
Colour: TypeAlias = Literal[
    "violet", "blue", "cyan", "teal", "lime", "yellow", "orange", "red", "pink", "silver"
]
SKILLS: tuple[Skill, ...] = get_args(Skill)
OPPOSITIONS: tuple[Opposition, ...] = (*SKILLS, "mixed")
COLOURS: tuple[Colour, ...] = get_args(Colour)

LOOKS = ("nickname", "flag", "colour", "skin")
FLAG = r"^[A-Z]{2}$"
RULES_VERSION = 3
PHYSICS = 2
"""The latest value of `Options.rules_version`. Later rules each have an option of their own."""
TICK_RATE = 30
MAX_PLAYERS = 500
MAX_TEAMS = 10
SQUAD_SIZES = range(2, 6)
_MIXED = SKILLS[:3]


class Tuning(Model):
    """Masses are in particles, distances in world units, and rates per second."""

    share_area: int = Field(default=520_000, ge=50_000, le=2_000_000)
    start_mass: int = Field(default=10, ge=2, le=5000)
    speed: float = Field(default=320, ge=20, le=900)
    """Of a ball of mass 10."""
    shield_seconds: float = Field(default=3, ge=0, le=30)
    split_mass: int = Field(default=36, ge=4, le=100_000)
    split_distance: float = Field(default=380, ge=0, le=1000)
    """A half flies this far, and its own radius more."""
    merge_seconds: float = Field(default=12, ge=1, le=120)
    """For the lightest balls. The wait is twice as long from mass 1,500 up."""
    giant_mass: int = Field(default=10_000, ge=100, le=100_000)
    eject_mass: int = Field(default=36, ge=3, le=100_000)
    eject_cost: int = Field(default=16, ge=1, le=1000)
    spore_mass: int = Field(default=14, ge=1, le=1000)
    spore_distance: float = Field(default=380, ge=50, le=600)
    virus_mass: int = Field(default=100, ge=20, le=2000)
    virus_density: float = Field(default=1, ge=0, le=2)
    """Multiplies the map's own."""
    virus_feeds: int = Field(default=7, ge=1, le=100)
    virus_distance: float = Field(default=520, ge=100, le=1000)
    decay: float = Field(default=0.001, ge=0, le=0.05)
    decay_doubles_at: int = Field(default=2000, ge=100, le=1_000_000)
    """A player of this mass decays at twice the rate, so that no lead is safe."""
    regrowth: float = Field(default=0.08, ge=0, le=1)
    """The most that the spawner adds, as a part of its limit."""
    zone_drain: float = Field(default=0.1, ge=0, le=1)

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if self.spore_mass > self.eject_cost:
            raise InputError("arena.cause.spore-mass")
        if self.eject_cost >= self.eject_mass:
            raise InputError("arena.cause.eject-cost")
        if self.giant_mass <= max(self.start_mass, self.split_mass):
            raise InputError("arena.cause.giant-mass")
        return self


class Options(Model):
    mode: ModeName
    map: Map
    players: int = Field(ge=2, le=MAX_PLAYERS)
    particles: int = Field(ge=0, le=50_000)
    minutes: float | None = Field(default=None, ge=0.05, le=120)
    teams: int | None = Field(default=None, ge=2, le=MAX_TEAMS)
    bots: Opposition = "easy"
    tuning: Tuning
    rules_version: int = Field(default=1, ge=1, le=PHYSICS, exclude_if=lambda one: one == 1)
    """Old files and early daily challenges have the first, with even bursts and uneven food."""
    veterans: int = Field(default=0, ge=0, le=MAX_PLAYERS, exclude_if=not_)
    """So many of the last seats start a classic game already grown."""
    has_squads: bool = Field(default=False, exclude_if=not_)
    """Teammates appear beside each other, and one can take in a half that another splits to it."""
    rank: int | None = Field(default=None, ge=1, le=len(RANKS), exclude_if=not_)
    """Makes a timed game a league match."""
    drill: Drill | None = Field(default=None, exclude_if=not_)

    nickname: Name | None = None
    flag: str | None = Field(default=None, pattern=FLAG)
    colour: Colour | None = None
    skin: str | None = Field(default=None, max_length=16)
    """`colour`, `flag`, or one emoji."""

    @property
    def last_tick(self) -> int | None:
        return None if self.minutes is None else round(self.minutes * 60 * TICK_RATE)

    @property
    def has_respawns(self) -> bool:
        return self.mode != "royale" and not self.drill

    def skill(self, seat: int) -> Skill | Role:
        if self.drill and seat != PUPIL:
            return self.drill.partners[seat - PUPIL - 1].role
        if self.rank:
            field = RANKS[self.rank - 1].field
            return field[seat % len(field)]
        if self.bots == "none":  # a bot only keeps the seat of someone who has dropped out
            return "easy"
        return _MIXED[seat % len(_MIXED)] if self.bots == "mixed" else self.bots

    @field_validator("skin")
    @classmethod
    def _is_a_skin(cls, skin: str | None) -> str | None:
        if skin is not None and not is_skin(skin):
            raise InputError("arena.cause.skin")
        return skin

    @model_validator(mode="after")
    def _agrees(self) -> Self:
        if self.mode == "classic" and self.minutes is not None:
            raise InputError("arena.cause.endless")
        if self.mode != "classic" and self.minutes is None:
            raise InputError("arena.cause.length", mode=self.mode)
        if (self.mode == "teams") != (self.teams is not None):
            raise InputError("arena.cause.teams")
        if self.teams is not None and self.teams > self.players:
            raise InputError("arena.cause.team-size", teams=self.teams)
        if self.veterans and self.mode != "classic":
            raise InputError("arena.cause.veterans-mode")
        if (self.rank or self.drill) and (self.mode != "timed" or (self.rank and self.drill)):
            raise InputError("arena.cause.timed")
        if self.drill and self.players != 1 + len(self.drill.partners):
            raise InputError("arena.cause.drill-seats")
        if self.veterans >= self.players:
            raise InputError("arena.cause.veterans")
        if self.skin == "flag" and self.flag is None:
            raise InputError("arena.cause.flag-skin")
        return self


def is_skin(skin: str) -> bool:
    is_emoji = len(characters(skin)) == 1 and skin >= "\u2190" and printable(skin) == skin
    return is_emoji or skin in ("colour", "flag")


def shares(players: int) -> int:
    """How many shares of area a world has. The spare ones give a duel room to run."""
    return players + 5
