"""A game of Snake at one moment."""

from collections import deque
from collections.abc import Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from typing import NamedTuple, TypeAlias

from games.protocol import Event, Seat
from games.rng import Rng
from games.snake.grid import OUTSIDE, Cell, Direction, Grid
from games.snake.layout import Body
from games.snake.options import AUTO, TICK_RATE, Options

STEP = 100 * TICK_RATE
"""The progress that one step takes. A snake gains its pace in progress on every tick."""
MAX_TURNS = 3
MAX_LAPS = 100
"""The highest goal that a longer time attack can pass."""


class Phase(IntEnum):
    WAITING = 0
    COUNTDOWN = 1
    PLAYING = 2
    INTERVAL = 3
    WON = 4
    LOST = 5
    FINISHED = 6


class Kind(IntEnum):
    APPLE = 0
    POISON = 1
    BONUS = 2


class Obstacle(IntEnum):
    WALL = 0
    ROCK = 1
    ITSELF = 2
    RIVAL = 3
    HEAD_ON = 4
    BOX = 5
    CRATE = 6


class Food(NamedTuple):
    kind: Kind
    born: int
    twin: Cell | None = None
    """The other end of a portal."""


class Crate(NamedTuple):
    mark: Cell
    """Where it has to go."""
    moved: int
    """The tick at which it appeared or was last pushed."""


class Lap(NamedTuple):
    clock: int
    steps: int
    length: int


class Crash(NamedTuple):
    obstacle: Obstacle
    cell: Cell


@dataclass(slots=True, eq=False)
class Snake:
    seat: Seat
    body: deque[Cell]
    """Head first."""
    headings: deque[Direction]
    """The direction in which each cell of the body was entered."""
    facing: Direction
    """Differs from the head's heading only where a turn has met an obstacle."""
    turns: list[Direction] = field(default_factory=list)
    vacated: Cell | None = None
    """The cell that the tail left in the last step."""
    progress: int = STEP
    waited: int = 0
    """Ticks spent at an obstacle."""
    sprinting: bool = False
    piloted: bool = False
    """How format 1 files say that the autopilot has the snake. Later ones name an occupant."""
    is_away: bool = False
    """A bot is standing in for its player, and cannot win a round for them."""
    crash: Crash | None = None
    crashed_at: int = 0
    steps: int = 0
    score: int = 0
    meals: int = 0
    combo: int = 0
    last_meal: int = 0
    wins: int = 0
    resting: int = 0
    """Ticks for which it still lies still, having swapped ends."""

    @staticmethod
    def lying(seat: Seat, body: Body) -> "Snake":
        return Snake(seat, deque(body.cells), deque(body.headings), body.headings[0])

    @property
    def head(self) -> Cell:
        return self.body[0]

    @property
    def aim(self) -> Direction:
        """Where the next step goes."""
        return self.turns[0] if self.turns else self.facing


Moves: TypeAlias = dict[Snake, Cell]
"""The cell that each snake is entering."""


class Rule:
    """A departure from Classic. A rule overrides only the moments that it cares about."""

    def serve(self, state: "State", cell: Cell | None) -> bool:
        """Put out a helping of food in a way of its own, here or anywhere. Says whether it did."""
        return False

    def worth(self, state: "State", snake: Snake, points: int) -> int:
        """What a meal scores."""
        return points

    def makes_way(self, state: "State", snake: Snake, moves: Moves) -> bool:
        """Whether the body or the crate that a snake is about to meet lets it in."""
        return False

    def spares(self, state: "State", snake: Snake) -> bool:
        """Whether a snake survives meeting an obstacle."""
        return False

    def after_steps(self, state: "State", moves: Moves, events: list[Event]) -> None:
        """Called when these snakes have moved and eaten, before the food is replaced."""

    def after_meals(self, state: "State", meals: int, events: list[Event]) -> None:
        """Called when `meals` apples have just been eaten, and replaced."""

    def after_tick(self, state: "State", events: list[Event]) -> None:
        """Called at the end of every tick of play."""

    def conceal(self, view: "State", seats: Sequence[Seat]) -> None:
        """Take out of a copy of the state what the players in these seats cannot see."""


@dataclass(slots=True, eq=False)
class State:
    options: Options
    grid: Grid
    rules: tuple[Rule, ...]
    rng: Rng
    speed: int
    snakes: list[Snake] = field(default_factory=list)
    taken: set[Cell] = field(default_factory=set)
    """The cells of the living snakes."""
    rocks: set[Cell] = field(default_factory=set)
    foods: dict[Cell, Food] = field(default_factory=dict)
    phase: Phase = Phase.WAITING
    clock: int = 0
    """Ticks of play, or in a puzzle moves."""
    delay: int = 0
    """Ticks until a countdown or an interval ends."""
    round: int = 0
    round_began: int = 0
    round_winner: Seat | None = None
    boxes: dict[Cell, Cell] = field(default_factory=dict)
    """Each locked box, and where its key lies."""
    crates: dict[Cell, Crate] = field(default_factory=dict)
    flights: dict[Cell, Direction] = field(default_factory=dict)
    """Each apple that flew at the last flap, and to which `Grid.corner`."""
    flap: int = 0
    """Progress towards the next flap of the apples' wings."""
    splits: list[int] = field(default_factory=list)
    """The ticks at which a time attack passed each of `Options.split_meals`."""
    laps: list[Lap] = field(default_factory=list)
    """How a time attack stood at each meal. No digest covers them, so old games keep theirs."""
    moves: list[Direction] = field(default_factory=list)
    """A puzzle's, without those that were undone."""
    is_hinted: bool = False

    @property
    def is_over(self) -> bool:
        return self.phase >= Phase.WON

    @property
    def solo(self) -> Snake:
        """The snake of a game that has only one."""
        (snake,) = self.snakes
        return snake

    @property
    def living(self) -> list[Snake]:
        return [snake for snake in self.snakes if snake.crash is None]

    @property
    def room(self) -> int:
        """How many cells hold neither snake nor rock."""
        return len(self.grid.neighbours) - len(self.taken) - len(self.rocks)

    @property
    def solids(self) -> set[Cell]:
        """The rocks, boxes and crates."""
        return self.rocks.union(self.boxes, self.crates)

    @property
    def spots(self) -> list[Cell]:
        """The keys and the crates' marks, which a snake may cross and nothing may be put on."""
        return [*self.boxes.values(), *(crate.mark for crate in self.crates.values())]

    def is_gap(self, cell: Cell) -> bool:
        """Whether a segment here can be passed through. Gaps stay put as the snake slides on."""
        return "cheese" in self.options.rules and sum(self.grid.place(cell)) % 2 == 1

    def is_open(self, cell: Cell) -> bool:
        if cell == OUTSIDE or cell in self.rocks or cell in self.boxes or cell in self.crates:
            return False
        return cell not in self.taken or self.is_gap(cell)

    def is_clear(self, cell: Cell) -> bool:
        """Whether a crate can be pushed here: onto bare floor, or a mark."""
        is_free = self.is_open(cell) and cell not in self.taken and cell not in self.foods
        return is_free and cell not in self.boxes.values()

    def is_empty(self, cell: Cell) -> bool:
        return self.is_clear(cell) and not (self.crates and cell in self.spots)

    def drop_tail(self, snake: Snake) -> None:
        snake.vacated = cell = snake.body.pop()
        snake.headings.pop()
        if not (self.is_gap(cell) and any(cell in each.body for each in self.living)):
            self.taken.discard(cell)

    def cells_with(self, kind: Kind) -> list[Cell]:
        """Oldest first."""
        return [cell for cell, food in self.foods.items() if food.kind == kind]

    def landing(self, cell: Cell) -> Cell:
        """Where a head that enters this cell ends up."""
        food = self.foods.get(cell)
        return cell if food is None or food.twin is None else food.twin

    def value(self, food: Food) -> int:
        """What an apple or a bonus is worth now, before any combo."""
        tuning = self.options.tuning
        if food.kind == Kind.BONUS:
            return tuning.bonus_points
        return max(1, tuning.food_points - (self.clock - food.born) // tuning.ticks_per_point)

    def pace(self, snake: Snake) -> int:
        """Hundredths of a cell a second. Rivals share one pace, until they sprint."""
        return self.pace_at(self.speed) * (2 if snake.sprinting else 1)

    def pace_at(self, speed: int) -> int:
        tuning = self.options.tuning
        if speed != AUTO:
            return tuning.paces[speed - 1]
        longest = start = self.options.start_length
        for snake in self.snakes:  # twice as quick as `max`, and asked for in every tick
            if len(snake.body) > longest:
                longest = len(snake.body)
        pace = tuning.auto_first_pace + tuning.auto_pace_per_segment * (longest - start)
        return min(pace, tuning.auto_last_pace)

    def is_due(self, snake: Snake) -> bool:
        """Whether the snake will try a step in the next tick of play."""
        return not snake.resting and snake.progress + self.pace(snake) >= STEP
