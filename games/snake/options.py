"""Everything that is fixed before a game starts."""

import json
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
    "time-attack", "keys", "lights", "cheese", "twin", "crates", "winged",
]  # fmt: skip
RuleName: TypeAlias = Literal[
    "wrap", "walls", "portal", "poison", "rush", "peaceful",
    "keys", "lights", "cheese", "twin", "crates", "winged",
]  # fmt: skip
Skill: TypeAlias = Literal["easy", "normal", "hard"]
Colour: TypeAlias = Literal["green", "blue", "orange", "pink", "violet", "rainbow"]
Goal: TypeAlias = Literal["food", "length", "score"]
Apples: TypeAlias = Literal[25, 50, 100, "all"]

GOALS: tuple[Apples, ...] = get_args(Apples)
RULE_NAMES: tuple[RuleName, ...] = get_args(RuleName)
OWN_ENDINGS: tuple[RuleName, ...] = ("rush", "peaceful")
"""The rules that decide how a game ends, as versus and a time attack do too."""
SKILLS: tuple[Skill, ...] = get_args(Skill)
COLOURS: tuple[Colour, ...] = get_args(Colour)

Pace: TypeAlias = Annotated[int, Field(ge=100, le=3000)]
"""Hundredths of a cell a second. Twice the top pace is a cell a tick."""
Ticks: TypeAlias = Annotated[int, Field(ge=1, le=3600 * TICK_RATE)]
Amount: TypeAlias = Annotated[int, Field(ge=1, le=10_000)]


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
    star_seconds: tuple[Amount, Amount]
    """Finishing earns one star, and each of these times that is met another."""
    name: Annotated[str, Field(max_length=MAX_NAME), AfterValidator(printable)] = ""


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
    def apples(self) -> int:
        """How many a time attack takes. A board may be full sooner than its goal."""
        room = self.width * self.height - self.start_length
        return min(self.goal, room) if isinstance(self.goal, int) else room

    @property
    def split_meals(self) -> list[int]:
        """The counts of apples at which a time attack is timed: each fifth before the last."""
        return sorted({self.apples * fifth // 5 for fifth in range(1, 5)} - {0})

    @property
    def key(self) -> str:
        """The same for all games whose results can be compared. It is stored with them.

        As on the hero boards, the colour is free, and so is the speed outside a time attack.
        """
        stage = self.stage and self.stage.model_dump(exclude={"name", "star_seconds"})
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
            if self.stage.number is None and "portal" not in self.rules:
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
        if not versus and (self.mode == "campaign") != (self.stage is not None):
            raise InputError("snake.cause.level-needed")
        longest = longest_start(self.width, self.height, self.seats)
        if self.start_length > longest and self.stage is None:
            raise InputError("snake.cause.start-length", most=longest)
        self.layout()  # refuses a picture that is not sound
        return self
