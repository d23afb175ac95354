"""A level as the editor holds it. Every change gives a new draft, so undoing is easy."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeAlias

from games.snake.grid import DIRECTIONS, RIGHT, Direction, Grid, make_grid
from games.snake.layout import HEADS, walled_off
from games.snake.options import AUTO, RULE_NAMES, TICK_RATE, Goal, Options, RuleName, Tuning

Place: TypeAlias = tuple[int, int]
"""A column and a row, which unlike a `Cell` stay the same when the board is resized."""

_REACTION_CELLS = 2
_TUNING = Tuning()
_RUSH_SECONDS = _TUNING.rush_ticks / TICK_RATE


@dataclass(frozen=True)
class Draft:
    width: int = 16
    height: int = 12
    rocks: frozenset[Place] = frozenset()
    head: Place = (4, 5)
    facing: Direction = RIGHT
    length: int = 3
    """The snake is shorter where the edge leaves no room for this."""
    goal: Goal = "food"
    target: int = 10
    star_seconds: tuple[int, int] = (45, 28)
    speed: int = 2
    foods: int = 1
    rules: frozenset[RuleName] = frozenset()

    @classmethod
    def of(cls, options: Options) -> Self:
        stage = options.stage
        assert stage is not None
        signs = {(x, y): sign for y, row in enumerate(stage.picture) for x, sign in enumerate(row)}
        head = next(place for place, sign in signs.items() if sign in HEADS)
        return cls(
            options.width,
            options.height,
            frozenset(place for place, sign in signs.items() if sign == "#"),
            head,
            DIRECTIONS[HEADS.index(signs[head])],
            options.start_length,
            stage.goal,
            stage.target,
            stage.star_seconds,
            options.speed,
            options.foods,
            frozenset(options.rules),
        )

    @property
    def grid(self) -> Grid:
        return make_grid(self.width, self.height, "wrap" in self.rules)

    @property
    def body(self) -> list[Place]:
        """Head first."""
        (x, y), (across, down) = self.head, self.facing.offset
        line = [(x - across * behind, y - down * behind) for behind in range(self.length)]
        return [place for place in line if self._holds(place)]

    @property
    def walls(self) -> set[Place]:
        """The rocks that count. Those under the snake or off a board that has shrunk are kept."""
        return set(filter(self._holds, self.rocks)).difference(self.body)

    def painted(self, places: Iterable[Place], *, rock: bool) -> Self:
        inside = set(filter(self._holds, places))
        return replace(self, rocks=self.rocks | inside if rock else self.rocks - inside)

    def resized(self, width: int, height: int) -> Self:
        head = min(self.head[0], width - 1), min(self.head[1], height - 1)
        return replace(self, width=width, height=height, head=head)

    def mirrored(self, place: Place, *, across: bool, down: bool) -> set[Place]:
        x, y = place
        columns = {x, self.width - 1 - x} if across else {x}
        rows = {y, self.height - 1 - y} if down else {y}
        return set(product(columns, rows))

    def plays_like(self, other: "Draft") -> bool:
        """Whether the two share a best time, which neither the speed nor the stars affect."""
        twin = replace(self, speed=other.speed, star_seconds=other.star_seconds)
        return twin.text() == other.text()

    def text(self) -> str:
        """As a level file."""
        signs = dict.fromkeys(self.walls, "#") | dict.fromkeys(self.body, "o")
        signs[self.head] = HEADS[self.facing]
        rules = ", ".join(name for name in RULE_NAMES if name in self.rules)
        header = [
            f"goal: {self.goal} {self.target}",
            "stars: {} {}".format(*self.star_seconds),
            *([f"speed: {self.speed}"] if self.speed != AUTO else []),
            *([f"foods: {self.foods}"] if self.foods > 1 else []),
            *([f"rules: {rules}"] if rules else []),
        ]
        columns = range(self.width)
        rows = [" ".join(signs.get((x, y), ".") for x in columns) for y in range(self.height)]
        return "\n".join([*header, "", *rows, ""])

    def faults(self) -> dict[str, set[Place]]:
        """What would spoil the level, worst first, each with the places to look at."""
        grid = self.grid
        rocks, head = {grid.cell(*place) for place in self.walls}, grid.cell(*self.head)
        cut_off = set() if "portal" in self.rules else walled_off(grid, rocks, head)
        floor = set(grid.cells) - rocks - cut_off
        ahead = grid.ahead(head, self.facing, _REACTION_CELLS)
        room = len(floor) - len(self.body)
        meals, seconds = self._least_effort()
        start = {grid.cell(*place) for place in self.body}
        found = {
            "no-room": {head} if not room else set(),
            "faces-rock": rocks.intersection(ahead),
            "faces-wall": {head} if len(ahead) < _REACTION_CELLS else set(),
            "walled-off": cut_off,
            "goal-too-far": {head} if meals > room else set(),
            "no-time": {head} if "rush" in self.rules and seconds > _RUSH_SECONDS else set(),
            "stars-too-soon": {head} if meals <= room and seconds > self.star_seconds[1] else set(),
            "goal-met": {head} if self.goal == "length" and self.target <= len(start) else set(),
            "dead-end": {
                cell
                for cell in floor - start
                if len(floor.intersection(grid.neighbours[cell])) < 2 and "twin" not in self.rules
            },
        }
        faults = {fault: set(map(grid.place, cells)) for fault, cells in found.items() if cells}
        return faults if all(map(self._holds, self.rocks)) else faults | {"cut-off": set()}

    def _least_effort(self) -> tuple[float, float]:
        """The meals that the goal takes, and about the seconds, at a sprint and with luck."""
        points = _TUNING.food_points * (_TUNING.top_combo if "rush" in self.rules else 1)
        meals = {
            "food": self.target,
            "length": self.target - len(self.body),
            "score": self.target / points,
        }[self.goal]
        pace = _TUNING.auto_last_pace if self.speed == AUTO else _TUNING.paces[self.speed - 1]
        cells_to_food = (self.width + self.height) / 4 / self.foods
        return meals, meals * cells_to_food / (2 * pace / 100)

    def _holds(self, place: Place) -> bool:
        return 0 <= place[0] < self.width and 0 <= place[1] < self.height
