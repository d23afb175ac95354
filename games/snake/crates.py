"""The rule of crates, and how far a crate is from its mark."""

from collections.abc import Mapping
from functools import lru_cache

from games.protocol import Event
from games.snake.events import CrateBroke, Pushed
from games.snake.food import in_the_way, pick_cell, restock, serve
from games.snake.grid import DIRECTIONS, Cell, Grid
from games.snake.state import Crate, Food, Kind, Moves, Rule, Snake, State

_PUSHES = range(2, 9)
"""How far a new crate is from its mark."""


@lru_cache(maxsize=32)
def pushes_to(grid: Grid, rocks: frozenset[Cell], mark: Cell) -> Mapping[Cell, int]:
    """How many pushes bring a crate to a mark, from each cell where that can be done at all."""
    pushes, queue = {mark: 0}, [mark]
    for cell in queue:
        for way in DIRECTIONS:
            line = grid.ahead(cell, way, 2)  # the crate, and behind it the head
            if len(line) == 2 and line[0] not in pushes and rocks.isdisjoint(line):
                pushes[line[0]] = pushes[cell] + 1
                queue.append(line[0])
    return pushes


class Pushing(Rule):
    """A crate that is pushed onto its mark becomes an apple. One that cannot move is solid."""

    def makes_way(self, state: State, snake: Snake, moves: Moves) -> bool:
        if moves[snake] not in state.crates:
            return False
        end = _beyond(state, snake, moves)
        others = [other for other in moves if other is not snake]
        wanted = [moves[other] for other in others]
        wanted += [_beyond(state, other, moves) for other in others if moves[other] in state.crates]
        return state.is_clear(end) and end not in wanted

    def after_steps(self, state: State, moves: Moves, events: list[Event]) -> None:
        if not (pushers := [snake for snake, cell in moves.items() if cell in state.crates]):
            return
        for snake in pushers:
            crate = state.crates.pop(moves[snake])
            state.crates[_beyond(state, snake, moves)] = crate._replace(moved=state.clock)
            events.append(Pushed(snake.seat))
        for cell in [cell for cell, crate in state.crates.items() if cell == crate.mark]:
            self._break(state, cell, events)
            serve(state, cell, after=self)

    @staticmethod
    def _break(state: State, cell: Cell, events: list[Event]) -> None:
        del state.crates[cell]
        events.append(CrateBroke(cell))


class TimedPushing(Pushing):
    """A crate that can no longer reach its mark is replaced, and one left standing bursts."""

    def after_steps(self, state: State, moves: Moves, events: list[Event]) -> None:
        has_pushed = any(cell in state.crates for cell in moves.values())
        super().after_steps(state, moves, events)
        if has_pushed:
            self._replace_stuck(state, events)

    def after_meals(self, state: State, meals: int, events: list[Event]) -> None:
        self._replace_stuck(state, events)  # a rock may have grown

    def after_tick(self, state: State, events: list[Event]) -> None:
        for cell, crate in list(state.crates.items()):
            if state.clock - crate.moved >= state.options.tuning.crate_ticks:
                self._break(state, cell, events)
                state.foods[cell] = Food(Kind.APPLE, crate.moved)  # stale, so waiting gains little

    def _replace_stuck(self, state: State, events: list[Event]) -> None:
        rocks = frozenset(state.rocks)
        for cell, crate in list(state.crates.items()):
            if cell not in pushes_to(state.grid, rocks, crate.mark):
                self._break(state, cell, events)
                restock(state)


class Crates(TimedPushing):
    """Food comes as crates."""

    def serve(self, state: State, cell: Cell | None) -> bool:
        if (mark := pick_cell(state)) is None:
            return False
        pushes = pushes_to(state.grid, frozenset(state.rocks), mark)
        banned, (mark_x, mark_y) = in_the_way(state), state.grid.place(mark)

        def suits(cell: Cell) -> bool:
            if pushes.get(cell) not in _PUSHES or cell in banned:
                return False
            (x, y), around = state.grid.place(cell), state.grid.around(cell)
            is_in_sight = abs(x - mark_x) + abs(y - mark_y) <= pushes[cell]  # not across an edge
            return is_in_sight and len(around) == 8 and all(map(state.is_clear, around))

        if (cell := pick_cell(state, suits)) is not None:
            state.crates[cell] = Crate(mark, state.clock)
        return cell is not None


def _beyond(state: State, snake: Snake, moves: Moves) -> Cell:
    """Where a snake pushes the crate that it meets."""
    return state.grid.neighbours[moves[snake]][snake.facing]
