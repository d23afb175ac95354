"""What the set-up screen lets a player choose, and how that becomes a set-up."""

from dataclasses import dataclass, field
from typing import Self

from engine.options import OWN_BOARD
from engine.store.settings import Setup
from games.rng import Rng
from games.snake.modes import (
    PEACEFUL_SIZE,
    PEACEFUL_SPEED,
    SIZES,
    TIME_ATTACK_SPEED,
    VERSUS_FOODS,
)
from games.snake.options import (
    AUTO,
    GOALS,
    MAX_SEATS,
    OWN_ENDINGS,
    RULE_NAMES,
    Apples,
    Colour,
    ModeName,
    Options,
    RuleName,
    Skill,
)

CUSTOM_SIZE = "custom"
_FIRST_ATTACK = ("normal", TIME_ATTACK_SPEED)


@dataclass
class Choices:
    mode: ModeName = "classic"
    size: str = "normal"
    width: int = SIZES["normal"][0]
    height: int = SIZES["normal"][1]
    speed: int = AUTO
    foods: int = 1
    versus_foods: int = VERSUS_FOODS
    colour: Colour = "green"
    mixed_in: frozenset[RuleName] = frozenset()
    goal: Apples = GOALS[0]
    board: str | None = None
    """For versus, the file of one of the player's own levels."""
    level: int = 1
    humans: int = 1
    player_ids: list[str] = field(default_factory=list)
    """Who sits where in versus, as far as that has been chosen."""
    bots: int = 1
    skill: Skill = "normal"
    attack: tuple[str, int] = _FIRST_ATTACK
    """The size and the speed that a time attack starts with."""
    _is_surprise: bool = False

    @classmethod
    def of(cls, options: Options, board: str | None = None) -> Self:
        choices = cls(options.mode, colour=options.colour, skill=options.skill)
        if options.mode == "versus":
            choices.humans, choices.bots = max(options.humans, 1), options.bots
            choices.speed, choices.board = options.speed, board
        if options.stage:
            choices.level = options.stage.number or 1
            return choices
        choices.width, choices.height = sides = options.width, options.height
        choices.size = next((name for name in SIZES if SIZES[name] == sides), CUSTOM_SIZE)
        choices.speed = options.speed
        choices.mixed_in = frozenset(name for name in options.rules if name != options.mode)
        choices.goal = options.goal or choices.goal
        if options.mode == "versus":
            choices.versus_foods = options.foods
        else:
            choices.foods = options.foods
        return choices

    def pick(self, mode: ModeName) -> None:
        """Some modes have a usual board or speed of their own. Other choices carry over."""
        (size, speed), (new_size, new_speed) = self._usual(self.mode), self._usual(mode)
        if mode == "time-attack" != self.mode and self.attack != _FIRST_ATTACK:
            size, speed = self.size, self.speed  # a runner comes back for the same hero board
        self.mode = mode
        self.size = new_size if self.size == size else self.size
        self.speed = new_speed if self.speed in (speed, AUTO) else self.speed
        if self._is_surprise:
            self.mixed_in, self._is_surprise = frozenset(), False

    def recall_attack(self, level: str) -> None:
        """Have a time attack come back as the player last ran it, given that hero board's level."""
        _, size, goal, speed = level.split("/")
        self.attack = size, int(speed)
        if self.mode != "time-attack":
            self.goal = next(each for each in GOALS if str(each) == goal)

    def surprise(self, rng: Rng) -> None:
        """Two or three rules, and never the same again. They go when another mode is picked."""
        before, names = {self.mode, *self.mixed_in}, [n for n in RULE_NAMES if n != "peaceful"]
        rng.shuffle(names)
        mode, *others = sorted(names, key=before.__contains__)[: 2 + rng.below(2)]
        self.pick(mode)
        self.mixed_in, self._is_surprise = frozenset(others), True

    @property
    def mixable(self) -> list[RuleName]:
        """The rules that can be added to the chosen mode."""
        barred = OWN_ENDINGS if self.mode in ("versus", "time-attack") else (self.mode,)
        return [name for name in RULE_NAMES if name not in barred]

    @property
    def bot_counts(self) -> range:
        return range(max(0, 2 - self.humans), MAX_SEATS - self.humans + 1)

    @property
    def bot_count(self) -> int:
        return max(self.bot_counts[0], min(self.bots, self.bot_counts[-1]))

    def setup(self) -> Setup:
        values: dict[str, object] = {"colour": self.colour}
        if self.mode == "campaign":
            values["level"] = self.level
        elif self.mode == "versus" and self.board:
            values |= {OWN_BOARD: self.board, "speed": self.speed or "auto"}
        else:
            values["width"], values["height"] = SIZES.get(self.size, (self.width, self.height))
            values["speed"] = self.speed or "auto"
            values["foods"] = self.versus_foods if self.mode == "versus" else self.foods
            values["rules"] = ",".join(name for name in self.mixable if name in self.mixed_in)
        if self.mode == "time-attack":
            values["goal"] = self.goal
        if self.mode == "versus":
            values |= {"humans": self.humans, "bots": self.bot_count, "skill": self.skill}
        return Setup(preset=self.mode, values={key: str(value) for key, value in values.items()})

    def _usual(self, mode: ModeName) -> tuple[str, int]:
        if mode == "time-attack":
            return self.attack
        return (PEACEFUL_SIZE, PEACEFUL_SPEED) if mode == "peaceful" else ("normal", AUTO)
