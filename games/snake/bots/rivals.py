"""The bots of versus. They choose afresh at every step, and so need no memory."""

from collections.abc import Sequence
from itertools import islice
from typing import NamedTuple, TypeAlias

from games.protocol import Order, Seat
from games.rng import Rng, derive
from games.snake import commands
from games.snake.bots.paths import NEVER, opening_times, spread, useful_pushes
from games.snake.grid import DIRECTIONS, Cell, Direction
from games.snake.options import Options
from games.snake.state import Kind, Phase, Snake, State

_Reach: TypeAlias = dict[Cell, int]
"""The first step on which each cell can be reached."""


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
    "hard": _Style(sight=11, daydreams=0, whim=0.1, head_on_fear=200, territory=0.06),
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
        if not due:
            return []
        opens = opening_times(view.grid, [snake.body for snake in view.living], list(view.solids))
        sight = self._style.sight if self._style.territory else 1
        reaches = {snake: _reach(view, snake.head, opens, sight) for snake in view.living}
        orders = []
        for snake in due:
            theirs = _soonest([reach for rival, reach in reaches.items() if rival is not snake])
            if (way := self._choose(view, snake, opens, theirs)) != snake.aim:
                orders.append((snake.seat, commands.aim(way)))
        return orders

    def memory(self) -> bytes:
        return b""

    def _choose(self, state: State, snake: Snake, opens: list[int], theirs: _Reach) -> Direction:
        style, grid = self._style, state.grid
        rng = Rng(derive(self._seed, "bot", snake.seat, snake.steps))
        if rng.fraction() < style.daydreams and (not snake.waited or rng.below(3) == 0):
            return snake.facing
        sides = grid.neighbours[snake.head]
        pushes = useful_pushes(state)
        crates = [
            crate for head, crate, end in pushes if head == snake.head and state.is_clear(end)
        ]
        goals = [*state.cells_with(Kind.APPLE), *state.boxes.values(), *crates]
        goals += [push.head for push in pushes]
        ways = [
            way
            for way in DIRECTIONS
            if way != snake.headings[0].opposite
            and (state.is_open(sides[way]) or sides[way] in (snake.body[-1], *crates))
        ]
        merits = {
            way: self._merit(state, snake, sides[way], goals, opens, theirs)
            + style.whim * rng.fraction()
            for way in ways
        }
        return max(ways, key=merits.__getitem__, default=snake.facing)

    def _merit(
        self,
        state: State,
        snake: Snake,
        cell: Cell,
        goals: list[Cell],
        opens: list[int],
        theirs: _Reach,
    ) -> float:
        style, start = self._style, state.landing(cell)
        mine = {start: 0} | _reach(state, start, opens, style.sight)
        owned = {place for place, step in mine.items() if step + 1 < theirs.get(place, NEVER)}

        merit = style.territory * len(owned) - style.head_on_fear * (theirs.get(cell) == 1)
        needed = min(len(snake.body) + 2, 4 * style.sight)
        if max(mine.values()) < style.sight:
            merit -= _TRAP_FEAR * max(0, 1 - len(mine) / needed)
        if style.territory:  # nor does it go where a rival could shut it in
            merit -= _TRAP_FEAR / 4 * max(0, 1 - len(owned) / needed)
        if cell in state.cells_with(Kind.POISON):
            merit -= _POISON_FEAR
        if cell in goals:
            return merit + 1
        return merit - min(
            (
                mine.get(goal, max(style.sight, _as_the_crow_flies(state, start, goal)) + 1)
                + _as_the_crow_flies(state, start, goal) / 10
                + style.sight * (goal in theirs and goal not in owned)
                for goal in goals
            ),
            default=0,
        )


def _reach(state: State, start: Cell, opens: list[int], sight: int) -> _Reach:
    layers = islice(spread(state.grid.neighbours, opens, start), sight)
    return {cell: step for step, layer in enumerate(layers, 1) for cell in layer}


def _soonest(reaches: list[_Reach]) -> _Reach:
    soonest: _Reach = {}
    for reach in reaches:
        soonest |= {cell: step for cell, step in reach.items() if step < soonest.get(cell, NEVER)}
    return soonest


def _as_the_crow_flies(state: State, start: Cell, end: Cell) -> int:
    (x, y), (end_x, end_y) = state.grid.place(start), state.grid.place(end)
    return abs(x - end_x) + abs(y - end_y)
