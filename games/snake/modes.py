"""The small rules that modes are made of. Any of them combine. `wrap` is a property of the grid."""

from collections.abc import Mapping
from types import MappingProxyType

from games.protocol import Event
from games.snake.events import BonusAppeared, RockGrew
from games.snake.food import pick_cell, shorten
from games.snake.grid import DIRECTIONS, OUTSIDE, Cell
from games.snake.state import Food, Kind, Phase, Rule, Snake, State

_CLEAR_AHEAD = 5
_ROOM_PER_POISON = 20


def _in_the_way(state: State) -> set[Cell]:
    """The cells where something harmful would appear too late to be avoided."""
    cells: set[Cell] = set()
    for snake in state.living:
        for near in state.grid.around(snake.head):
            cells |= state.grid.around(near)
        for direction in (snake.facing, *snake.turns):
            cells.update(state.grid.ahead(snake.head, direction, _CLEAR_AHEAD))
    return cells


def _meals(state: State) -> int:
    return sum(snake.meals for snake in state.snakes)


class Walls(Rule):
    """Every other meal grows a rock."""

    def after_meals(self, state: State, meals: int, events: list[Event]) -> None:
        if (_meals(state) - 1) % state.options.tuning.meals_per_rock >= meals:
            return
        banned = _in_the_way(state)
        cell = pick_cell(state, lambda cell: cell not in banned and self._harmless(state, cell))
        if cell is not None:
            state.rocks.add(cell)
            events.append(RockGrew(cell))

    @staticmethod
    def _harmless(state: State, cell: Cell) -> bool:
        """A rock that touches no other can be walked round, so it cuts nothing off.

        Nor may it leave a dead end, where food would be bait.
        """
        neighbours = state.grid.neighbours
        return state.rocks.isdisjoint(state.grid.around(cell)) and all(
            len(set(neighbours[side]) - state.rocks - {cell, OUTSIDE}) >= 2
            for side in neighbours[cell]
            if side != OUTSIDE
        )


class Portal(Rule):
    """Food comes in pairs, and a snake that enters one comes out of the other."""

    def serve(self, state: State) -> bool:
        if state.room - len(state.foods) < 2:
            return False
        first = self._end(state, None)
        second = self._end(state, first)
        state.foods[first] = Food(Kind.APPLE, state.clock, twin=second)
        state.foods[second] = Food(Kind.APPLE, state.clock, twin=first)
        return True

    @staticmethod
    def _end(state: State, other: Cell | None) -> Cell:
        """If possible, a cell that can be left in any direction."""

        def is_clear(cell: Cell) -> bool:
            sides = state.grid.neighbours[cell]
            return other not in (cell, *sides) and all(map(state.is_empty, sides))

        cell = pick_cell(state, is_clear)
        if cell is None:
            cell = pick_cell(state, lambda cell: cell != other)
        assert cell is not None  # `serve` has counted two empty cells
        return cell


class Poison(Rule):
    """Toadstools spring up as the snake eats. With each meal, the oldest moves."""

    def after_meals(self, state: State, meals: int, events: list[Event]) -> None:
        wanted = min(
            2 + _meals(state) // state.options.tuning.meals_per_poison,
            -(-state.room // _ROOM_PER_POISON),
        )
        growing = state.cells_with(Kind.POISON)
        while growing and len(growing) >= wanted:
            del state.foods[growing.pop(0)]
        banned = _in_the_way(state)
        for _ in range(wanted - len(growing)):
            cell = pick_cell(state, lambda cell: cell not in banned)
            if cell is not None:
                state.foods[cell] = Food(Kind.POISON, state.clock)


class Rush(Rule):
    """A minute on the clock. Quick meals multiply their points, and bonus food comes and goes."""

    def worth(self, state: State, snake: Snake, points: int) -> int:
        snake.combo = min(snake.combo + 1, state.options.tuning.top_combo)
        return points * snake.combo

    def after_tick(self, state: State, events: list[Event]) -> None:
        tuning = state.options.tuning
        for snake in state.snakes:
            if state.clock - snake.last_meal >= tuning.combo_ticks:
                snake.combo = 0
        for bonus in state.cells_with(Kind.BONUS):
            if state.clock - state.foods[bonus].born >= tuning.bonus_life:
                del state.foods[bonus]
        if state.clock >= tuning.rush_ticks:
            state.phase = Phase.FINISHED
        elif state.clock % tuning.bonus_interval == 0 and (cell := pick_cell(state)) is not None:
            state.foods[cell] = Food(Kind.BONUS, state.clock)
            events.append(BonusAppeared(cell))


class Peaceful(Rule):
    """A snake waits at an obstacle. One that is shut in sheds its tail until there is a way out."""

    _TICKS_PER_SEGMENT = 6

    def spares(self, state: State, snake: Snake) -> bool:
        sides = state.grid.neighbours[snake.head]
        back = snake.headings[0].opposite
        shut_in = not any(state.is_open(sides[way]) for way in DIRECTIONS if way != back)
        due = snake.waited % self._TICKS_PER_SEGMENT == 0
        if shut_in and due and not shorten(state, snake, 1):
            snake.facing = snake.headings[0] = back  # a bare head in a dead end turns round
        return True


RULES: Mapping[str, Rule] = MappingProxyType(
    {
        "walls": Walls(),
        "portal": Portal(),
        "poison": Poison(),
        "rush": Rush(),
        "peaceful": Peaceful(),
    }
)
