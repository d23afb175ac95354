"""Everything that is fixed before a game starts."""

import json
from functools import lru_cache
from hashlib import blake2b
from typing import Annotated, Literal, Self, TypeAlias, get_args

from pydantic import AfterValidator, Field, model_validator

from games.errors import InputError
from games.protocol import Model
from games.snake.grid import Grid, make_grid
from games.snake.layout import (
    Body,
    longest_start,
    middle_start,
    read_picture,
    ring_starts,
    rival_starts,
    walled_off,
)
from games.snake.things import NOTHING, SIGN, Things, check_pairs, read_things
from games.text import printable

TICK_RATE = 60
AUTO = 0
"""The speed that rises as the snake grows."""
TOP_SPEED = 5
MIN_SIDE, MAX_SIDE = 4, 64
MAX_FOODS = 5
MAX_SEATS = 8
MAX_HUMANS = 4
"""At one screen, where each needs a set of keys."""
MAX_NAME = 40

ModeName: TypeAlias = Literal[
    "classic", "wrap", "walls", "portal", "poison", "rush", "peaceful", "campaign", "versus",
    "time-attack", "keys", "lights", "cheese", "twin", "crates", "winged", "puzzle",
]  # fmt: skip
RuleName: TypeAlias = Literal[
    "wrap", "walls", "portal", "poison", "rush", "peaceful",
    "keys", "lights", "cheese", "twin", "crates", "winged",
]  # fmt: skip
Skill: TypeAlias = Literal["easy", "normal", "hard"]
Colour: TypeAlias = Literal["green", "blue", "orange", "pink", "violet", "rainbow"]
Goal: TypeAlias = Literal["food", "length", "score", "puzzle"]
Apples: TypeAlias = Literal[25, 50, 100, "all"]

GOALS: tuple[Apples, ...] = get_args(Apples)
RULE_NAMES: tuple[RuleName, ...] = get_args(RuleName)
OWN_ENDINGS: tuple[RuleName, ...] = ("rush", "peaceful")
"""The rules that decide how a game ends, as versus and a time attack do too."""
PUZZLE_RULES: tuple[RuleName, ...] = ("wrap", "twin")
"""Those that leave nothing to chance or to the clock."""
SKILLS: tuple[Skill, ...] = get_args(Skill)
COLOURS: tuple[Colour, ...] = get_args(Colour)

Pace: TypeAlias = Annotated[int, Field(ge=100, le=3000)]
"""Hundredths of a cell a second. Twice the top pace is a cell a tick."""
Ticks: TypeAlias = Annotated[int, Field(ge=1, le=3600 * TICK_RATE)]
Amount: TypeAlias = Annotated[int, Field(ge=1, le=10_000)]
_Sign: TypeAlias = Annotated[str, Field(pattern=f"^({SIGN})$")]


class Tuning(Model):
    """Stored with every game, so that other numbers in a later release change no old replay."""

    paces: tuple[Pace, Pace, Pace, Pace, Pace] = (500, 700, 1000, 1400, 2000)
    auto_first_pace: Pace = 650
    auto_last_pace: Pace = 1400
    auto_pace_per_segment: Amount = 10
    grace: int = Field(default=5, ge=0, le=TICK_RATE)
    """Ticks that a snake waits at an obstacle for a late turn."""
    food_points: Amount = 30
    ticks_per_point: Ticks = TICK_RATE // 4
    meals_per_rock: Amount = 2
    poison_segments: Amount = 2
    meals_per_poison: Amount = 4
    rush_ticks: Ticks = 60 * TICK_RATE
    bonus_points: Amount = 100
    bonus_interval: Ticks = 8 * TICK_RATE
    bonus_life: Ticks = 5 * TICK_RATE
    combo_ticks: Ticks = 5 * TICK_RATE // 2
    top_combo: Amount = 5
    rounds_to_win: int = Field(default=3, ge=1, le=99)
    most_rounds: int = Field(default=15, ge=1, le=999)
    round_ticks: Ticks = 60 * TICK_RATE
    interval_ticks: Ticks = 2 * TICK_RATE
    countdown_ticks: Ticks = 3 * TICK_RATE * 3 // 5
    twin_rest: Ticks = TICK_RATE // 3
    """Ticks that a snake lies still after swapping ends, for the player to find its head."""
    crate_ticks: Ticks = 20 * TICK_RATE
    """A crate that is not pushed for this long bursts."""
    steps_per_flap: Amount = 3
    head_light: Amount = 4
    apple_light: Amount = 2
    """How many cells away a light reaches."""


class Level(Model):
    """A level: one of the campaign's, which has a number, or a player's own, which has a name."""

    number: int | None = Field(ge=1, le=999)
    picture: tuple[Annotated[str, Field(max_length=MAX_SIDE)], ...] = Field(max_length=MAX_SIDE)
    goal: Goal
    target: Amount
    """For a puzzle, its par: the moves for three stars."""
    star_seconds: tuple[Amount, Amount] = (45, 28)
    """Outside a puzzle, finishing earns one star, and each of these times that is met another."""
    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(printable)] = ""
    things: tuple[tuple[int, _Sign], ...] = Field(default=(), max_length=MAX_SIDE**2)
    """What is placed on the picture's floor: each cell, with its sign."""


class Options(Model):
    mode: ModeName = "classic"
    width: int = Field(default=22, ge=MIN_SIDE, le=MAX_SIDE)
    height: int = Field(default=20, ge=MIN_SIDE, le=MAX_SIDE)
    speed: int = Field(default=AUTO, ge=AUTO, le=TOP_SPEED)
    foods: int = Field(default=1, ge=1, le=MAX_FOODS)
    start_length: int = Field(default=6, ge=1)
    rules: tuple[RuleName, ...] = Field(default=(), max_length=len(RULE_NAMES))
    humans: int = Field(default=1, ge=0, le=MAX_HUMANS)
    bots: int = Field(default=0, ge=0, le=MAX_SEATS)
    skill: Skill = "normal"
    colour: Colour = "green"
    stage: Level | None = None
    tuning: Tuning = Field(default_factory=Tuning)
    goal: Apples | None = None
    """Where a time attack ends."""

    @property
    def seats(self) -> int:
        return self.humans + self.bots

    @property
    def grid(self) -> Grid:
        return make_grid(self.width, self.height, "wrap" in self.rules)

    @property
    def is_puzzle(self) -> bool:
        return self.mode == "puzzle"

    @property
    def things(self) -> Things:
        """What a level places. Versus takes only its rocks."""
        is_placed = self.stage and self.stage.things and self.mode != "versus"
        return _things_of(self) if is_placed else NOTHING

    @property
    def has_points(self) -> bool:
        """Whether what an apple is worth matters."""
        return self.goal is None and not self.is_puzzle

    @property
    def has_portals(self) -> bool:
        return "portal" in self.rules or bool(self.things.portals)

    @property
    def apples(self) -> int:
        """How many a time attack takes. A board may be full sooner than its goal."""
        room = self.width * self.height - self.start_length
        return min(self.goal, room) if isinstance(self.goal, int) else room

    @property
    def split_meals(self) -> list[int]:
        """The counts of apples at which a time attack is timed: each fifth before the last."""
        return sorted({self.apples * fifth // 5 for fifth in range(1, 5)} - {0})

    @property
    def shorter(self) -> list["Options"]:
        """The time attacks that this one passes on its way."""
        goals = [goal for goal in GOALS if self.goal and goal != "all" and goal < self.apples]
        return [self.model_copy(update={"goal": goal}) for goal in goals]

    @property
    def key(self) -> str:
        """The same for all games whose results can be compared. It is stored with them.

        As on the hero boards, the colour is free, and so is the speed outside a time attack.
        """
        free = {"name", "star_seconds", *["target"] * self.is_puzzle}
        stage = self.stage and self.stage.model_dump(exclude=free, exclude_defaults=True)
        parts = (
            *(self.width, self.height, self.foods, self.start_length, self.rules),
            *(self.goal, stage, self.speed if self.goal else None),
            self.tuning.model_dump(exclude_defaults=True),
        )
        return blake2b(json.dumps(parts).encode(), digest_size=8).hexdigest()

    def layout(self, round_number: int = 0) -> tuple[set[int], list[Body]]:
        """The rocks and the snakes that a round starts with."""
        if self.stage is not None:
            rocks, body = read_picture(self.stage.picture, self.grid)
            if self.stage.number is None and "portal" not in self.rules and not self.is_puzzle:
                rocks |= walled_off(self.grid, rocks, body.cells[0])  # or food would land there
            if len(rocks) + len(body.cells) == len(self.grid.cells):
                raise InputError("snake.cause.no-floor")
            if self.mode != "versus":
                return rocks, [body]
            starts = rival_starts(self.grid, rocks, body, self.seats)
            return rocks, [starts[(round_number + seat) % self.seats] for seat in range(self.seats)]
        if self.mode != "versus":
            return set(), [middle_start(self.grid, self.start_length)]
        return set(), ring_starts(self.grid, self.start_length, self.seats, round_number)

    @model_validator(mode="after")
    def _fit_together(self) -> Self:
        versus = self.mode == "versus"
        if versus and not 2 <= self.seats <= MAX_SEATS:
            raise InputError("snake.cause.seats", most=MAX_SEATS)
        if not versus and (self.humans, self.bots) != (1, 0):
            raise InputError("snake.cause.seats-alone")
        if (versus or self.goal) and set(OWN_ENDINGS) & set(self.rules):
            raise InputError("snake.cause.own-ending", mode=self.mode)
        if list(self.rules) != [name for name in RULE_NAMES if name in self.rules]:
            raise InputError("snake.cause.rules-order")
        if (self.mode == "time-attack") != (self.goal is not None):
            raise InputError("snake.cause.goal")
        if self.goal and self.speed == AUTO:
            raise InputError("snake.cause.fixed-speed")
        if not versus and (self.mode in ("campaign", "puzzle")) != (self.stage is not None):
            raise InputError("snake.cause.level-needed")
        if self.stage:
            self._check_level(self.stage)
        longest = longest_start(self.width, self.height, self.seats)
        if self.start_length > longest and self.stage is None:
            raise InputError("snake.cause.start-length", most=longest)
        self.layout()  # refuses a picture that is not sound
        return self

    def _check_level(self, stage: Level) -> None:
        if self.mode != "versus" and self.is_puzzle != (stage.goal == "puzzle"):
            raise InputError("snake.cause.no-puzzle")
        if self.is_puzzle and not set(self.rules) <= set(PUZZLE_RULES):
            raise InputError("snake.cause.puzzle-rules", rules=", ".join(PUZZLE_RULES))
        floor = {cell for cell, sign in enumerate("".join(stage.picture)) if sign == "."}
        if len(floor.intersection(dict(stage.things))) < len(stage.things):
            raise InputError("snake.cause.off-floor")
        check_pairs(stage.things)


@lru_cache(maxsize=8)
def _things_of(options: Options) -> Things:
    """Without those on floor that has turned to rock."""
    assert options.stage is not None
    rocks, _ = options.layout()
    return read_things((cell, sign) for cell, sign in options.stage.things if cell not in rocks)
