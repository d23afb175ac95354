"""A level as the editor holds it. Every change gives a new draft, so undoing is easy."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import product
from typing import Self, TypeAlias

from games.snake.grid import DIRECTIONS, RIGHT, Direction, Grid, make_grid
from games.snake.layout import HEADS, walled_off
from games.snake.options import (
    AUTO,
    PUZZLE_RULES,
    RULE_NAMES,
    TICK_RATE,
    Goal,
    Options,
    RuleName,
    Tuning,
)
from games.snake.things import TOADSTOOL, pair_signs, unpaired

Place: TypeAlias = tuple[int, int]
"""A column and a row, which unlike a `Cell` stay the same when the board is resized."""

ROCK, FLOOR = "#", "."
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
    things: frozenset[tuple[Place, str]] = frozenset()
    """Each with its sign, as in `games.snake.things`."""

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
            cls.speed if options.is_puzzle else options.speed,
            options.foods,
            frozenset(options.rules),
            frozenset((options.grid.place(cell), sign) for cell, sign in stage.things),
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

    @property
    def is_puzzle(self) -> bool:
        return self.goal == "puzzle"

    @property
    def signs(self) -> dict[Place, str]:
        """The things that count, which are kept in the same way as the rocks."""
        body = self.body
        return {at: sign for at, sign in sorted(self.things) if self._holds(at) and at not in body}

    def painted(self, places: Iterable[Place], sign: str) -> Self:
        """With a rock, bare floor or a thing in place of whatever was there."""
        inside = set(filter(self._holds, places))
        things = {thing for thing in self.things if thing[0] not in inside}
        things.update((place, sign) for place in inside if sign not in (ROCK, FLOOR))
        rocks = self.rocks | inside if sign == ROCK else self.rocks - inside
        return replace(self, rocks=rocks, things=frozenset(things))

    def next_half(self, kind: str) -> str | None:
        """The sign that completes a pair of this kind, or else begins one, if any is left."""
        placed = Counter(sign for _, sign in self.things)
        lacking = [[*(Counter(pair) - placed).elements()] for pair in pair_signs(kind)]
        return next((signs[0] for signs in sorted(lacking, key=len) if signs), None)

    def with_goal(self, goal: Goal, target: int) -> Self:
        rules = self.rules.intersection(PUZZLE_RULES) if goal == "puzzle" else self.rules
        return replace(self, goal=goal, target=target, rules=rules)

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
        twin = replace(twin, target=other.target) if self.is_puzzle else twin
        return twin.text() == other.text()

    def text(self) -> str:
        """As a level file, in which half a pair has no place."""
        halves = unpaired(self.signs.items())
        signs = {place: sign for place, sign in self.signs.items() if place not in halves}
        signs |= dict.fromkeys(self.walls, ROCK) | dict.fromkeys(self.body, "o")
        signs[self.head] = HEADS[self.facing]
        rules = ", ".join(name for name in RULE_NAMES if name in self.rules)
        timing = [
            "stars: {} {}".format(*self.star_seconds),
            *([f"speed: {self.speed}"] if self.speed != AUTO else []),
            *([f"foods: {self.foods}"] if self.foods > 1 else []),
        ]
        header = [
            f"goal: {self.goal} {self.target}",
            *([] if self.is_puzzle else timing),
            *([f"rules: {rules}"] if rules else []),
        ]
        rows = [
            "".join(signs.get((x, y), FLOOR).ljust(2) for x in range(self.width)).rstrip()
            for y in range(self.height)
        ]
        return "\n".join([*header, "", *rows, ""])

    def faults(self) -> dict[str, set[Place]]:
        """What would spoil the level, worst first, each with the places to look at."""
        signs, faults = self.signs, self._faults_in_play()
        if halves := unpaired(signs.items()):
            faults["unpaired"] = set(halves)
        elif self.is_puzzle and set(signs.values()) <= {TOADSTOOL}:
            faults["no-apples"] = set()
        if not all(map(self._holds, [*self.rocks, *dict(self.things)])):
            faults["cut-off"] = set()
        return faults

    def _faults_in_play(self) -> dict[str, set[Place]]:
        if self.is_puzzle:  # where walls and dead ends are the point
            is_full = len(self.walls) + len(self.body) == self.width * self.height
            return {"no-room": {self.head}} if is_full else {}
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
        return {fault: set(map(grid.place, cells)) for fault, cells in found.items() if cells}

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
