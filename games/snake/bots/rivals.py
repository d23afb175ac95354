"""The bots of versus. They choose afresh at every step, and so need no memory."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple

from games.protocol import Order, Seat
from games.rng import Rng, derive
from games.snake import commands
from games.snake.bots.paths import opening_times, spread
from games.snake.grid import DIRECTIONS, Cell, Direction
from games.snake.options import Options
from games.snake.state import Kind, Phase, Snake, State


class _Style(NamedTuple):
    """What a bot notices. Weights are in steps towards food."""

    sight: int
    """How many steps ahead it looks."""
    daydreams: float
    """How often it goes straight on without looking."""
    whim: float
    head_on_fear: float
    territory: float
    """The worth of a cell that it can reach before any rival."""


_STYLES = {
    "easy": _Style(sight=2, daydreams=0.12, whim=3, head_on_fear=0, territory=0),
    "normal": _Style(sight=7, daydreams=0.015, whim=1, head_on_fear=20, territory=0),
    "hard": _Style(sight=16, daydreams=0, whim=0.1, head_on_fear=200, territory=0.06),
}
_TRAP_FEAR = 1000
_POISON_FEAR = 10


class Rivals:
    """A controller for any of the seats in versus. It never looks at anyone's waiting turns."""

    def __init__(self, options: Options, seed: int, seats: Sequence[Seat]) -> None:
        self._style = _STYLES[options.skill]
        self._seed = seed
        self._seats = seats

    def decide(self, view: State) -> Sequence[Order]:
        if view.phase == Phase.WAITING:
            return [(0, commands.GO)] if 0 in self._seats else []
        if view.phase != Phase.PLAYING:
            return []
        due = [snake for snake in view.living if snake.seat in self._seats and view.is_due(snake)]
        ways = [(snake, self._choose(view, snake)) for snake in due]
        return [(snake.seat, commands.aim(way)) for snake, way in ways if way != snake.aim]

    def memory(self) -> bytes:
        return b""

    def _choose(self, state: State, snake: Snake) -> Direction:
        style, grid = self._style, state.grid
        rng = Rng(derive(self._seed, "bot", snake.seat, snake.steps))
        if rng.fraction() < style.daydreams and (not snake.waited or rng.below(3) == 0):
            return snake.facing
        opens = opening_times(grid, [each.body for each in state.living], list(state.rocks))
        sides = grid.neighbours[snake.head]
        ways = [
            way
            for way in DIRECTIONS
            if way != snake.headings[0].opposite
            and (state.is_open(sides[way]) or sides[way] == snake.body[-1])
        ]
        theirs = self._rivals_reach(state, snake, opens)
        merits = {
            way: self._merit(state, snake, sides[way], opens, theirs) + style.whim * rng.fraction()
            for way in ways
        }
        return max(ways, key=merits.__getitem__, default=snake.facing)

    def _rivals_reach(self, state: State, snake: Snake, opens: list[int]) -> dict[Cell, int]:
        """The first step on which some rival can be in each cell."""
        reach: dict[Cell, int] = {}
        sight = self._style.sight if self._style.territory else 1
        for rival in state.living:
            if rival is not snake:
                layers = islice(spread(state.grid.neighbours, opens, rival.head), sight)
                for step, layer in enumerate(layers, 1):
                    reach.update({cell: step for cell in layer if step < reach.get(cell, step + 1)})
        return reach

    def _merit(
        self, state: State, snake: Snake, cell: Cell, opens: list[int], theirs: dict[Cell, int]
    ) -> float:
        style, start = self._style, state.landing(cell)
        mine = {start: 1}
        depth = 0
        layers = islice(spread(state.grid.neighbours, opens, start), style.sight)
        for depth, layer in enumerate(layers, 1):
            mine.update(dict.fromkeys(layer, depth + 1))
        owned = {place for place, step in mine.items() if step < theirs.get(place, step + 1)}

        merit = style.territory * len(owned) - style.head_on_fear * (theirs.get(cell) == 1)
        needed = min(len(snake.body) + 2, 4 * style.sight)
        if depth < style.sight:
            merit -= _TRAP_FEAR * max(0, 1 - len(mine) / needed)
        if style.territory:  # nor does it go where a rival could shut it in
            merit -= _TRAP_FEAR / 4 * max(0, 1 - len(owned) / needed)
        if cell in state.cells_with(Kind.POISON):
            merit -= _POISON_FEAR
        apples = state.cells_with(Kind.APPLE)
        if cell in apples:
            return merit
        return merit - min(
            (
                mine.get(apple, max(style.sight, _as_the_crow_flies(state, start, apple)) + 2)
                + _as_the_crow_flies(state, start, apple) / 10
                + style.sight * (apple in theirs and apple not in owned)
                for apple in apples
            ),
            default=0,
        )


def _as_the_crow_flies(state: State, start: Cell, end: Cell) -> int:
    (x, y), (end_x, end_y) = state.grid.place(start), state.grid.place(end)
    return abs(x - end_x) + abs(y - end_y)
