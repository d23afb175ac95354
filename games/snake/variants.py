"""The small rules that modes are made of. Any of them combine. `wrap` is a property of the grid."""

from collections import deque
from collections.abc import Mapping, Sequence
from functools import lru_cache
from types import MappingProxyType

from games.protocol import Event, Seat
from games.snake.crates import Crates
from games.snake.events import BonusAppeared, RockGrew, Unlocked
from games.snake.food import in_the_way, pick_cell, pick_harmless_cell, serve, shorten
from games.snake.grid import DIRECTIONS, Cell, Direction
from games.snake.options import Options
from games.snake.state import STEP, Food, Kind, Moves, Phase, Rule, Snake, State

_ROOM_PER_POISON = 20


def _meals(state: State) -> int:
    return sum(snake.meals for snake in state.snakes)


class Walls(Rule):
    """Every other meal grows a rock."""

    def after_meals(self, state: State, meals: int, events: list[Event]) -> None:
        if (_meals(state) - 1) % state.options.tuning.meals_per_rock >= meals:
            return
        if (cell := pick_harmless_cell(state)) is not None:
            state.rocks.add(cell)
            events.append(RockGrew(cell))


class Portal(Rule):
    """Food comes in pairs, and a snake that enters one comes out of the other."""

    def serve(self, state: State, cell: Cell | None) -> bool:
        if state.room - len(state.foods) - 2 * (len(state.boxes) + len(state.crates)) < 2:
            return False
        first = self._end(state, None) if cell is None else cell
        second = self._end(state, first)
        state.foods[first] = Food(Kind.APPLE, state.clock, twin=second)
        state.foods[second] = Food(Kind.APPLE, state.clock, twin=first)
        return True

    @staticmethod
    def _end(state: State, other: Cell | None) -> Cell:
        """If possible, a cell that can be left in any direction."""

        def is_roomy(cell: Cell) -> bool:
            sides = state.grid.neighbours[cell]
            return other not in (cell, *sides) and all(map(state.is_empty, sides))

        cell = pick_cell(state, is_roomy)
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
        banned = in_the_way(state)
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


class Unlocking(Rule):
    """An apple is locked in a box, which is solid, until its key is picked up."""

    def after_steps(self, state: State, moves: Moves, events: list[Event]) -> None:
        finders = {snake.head: snake.seat for snake in moves}
        for box, key in list(state.boxes.items()):
            if key in finders:
                del state.boxes[box]
                serve(state, box, after=self)
                events.append(Unlocked(finders[key], box))


class Keys(Unlocking):
    """Food comes in boxes."""

    def serve(self, state: State, cell: Cell | None) -> bool:
        key = pick_cell(state) if cell is None else cell
        box = pick_harmless_cell(state, but=key)
        if key is None or box is None:
            return False
        state.boxes[box] = key
        return True


class Lights(Rule):
    """Only the ground near the heads and the apples is lit, from the start of play to its end."""

    def conceal(self, view: State, seats: Sequence[Seat]) -> None:
        """Players know their own bodies, and the rocks that they saw before the start."""
        if not (lit := lamps(view)):
            return

        def is_lit(cell: Cell) -> bool:
            gaps = ((*view.grid.apart(cell, lamp), reach) for lamp, reach in lit.items())
            return any(x * x + y * y <= reach * reach for x, y, reach in gaps)

        known = _first_rocks(view.options)
        view.rocks = {cell for cell in view.rocks if cell in known or is_lit(cell)}
        view.foods = {cell: food for cell, food in view.foods.items() if is_lit(cell)}
        for snake in view.snakes:
            if snake.seat not in seats:
                seen = [0, *(at for at, cell in enumerate(snake.body) if at and is_lit(cell))]
                snake.body = deque(snake.body[at] for at in seen)
                snake.headings = deque(snake.headings[at] for at in seen)
                snake.vacated = None
        view.taken = {cell for snake in view.living for cell in snake.body}


@lru_cache(maxsize=4)
def _first_rocks(options: Options) -> frozenset[Cell]:
    return frozenset(options.layout()[0])


def lamps(state: State) -> dict[Cell, int]:
    """Each light and its reach, or none while the whole board is lit."""
    if "lights" not in state.options.rules or state.phase != Phase.PLAYING:
        return {}
    tuning = state.options.tuning
    food = [cell for cell, food in state.foods.items() if food.kind != Kind.POISON]
    small = dict.fromkeys([*food, *state.boxes, *state.crates, *state.spots], tuning.apple_light)
    return small | {snake.head: tuning.head_light for snake in state.living}


class Cheese(Rule):
    """Every other segment is a gap that a head can pass through."""

    def makes_way(self, state: State, snake: Snake, moves: Moves) -> bool:
        cell = moves[snake]
        heads = [other.head for other in state.living if other not in moves]
        return cell in state.taken and state.is_gap(cell) and cell not in heads


class Twin(Rule):
    """A meal swaps the head and the tail."""

    def after_steps(self, state: State, moves: Moves, events: list[Event]) -> None:
        for snake in moves:
            if snake.last_meal == state.clock:
                links = [heading.opposite for heading in snake.headings][-2::-1]
                snake.body.reverse()
                snake.headings = deque([*links, links[-1]])
                snake.facing, snake.turns = links[0], []
                snake.progress, snake.resting = STEP, state.options.tuning.twin_rest


class Winged(Rule):
    """Apples fly diagonally, and bounce off what they meet. One that is about to be eaten waits."""

    def after_tick(self, state: State, events: list[Event]) -> None:
        state.flap += state.pace_at(state.speed)
        if state.flap < (whole := STEP * state.options.tuning.steps_per_flap):
            return
        state.flap -= whole
        earlier, state.flights = state.flights, {}
        caught = {state.grid.neighbours[snake.head][snake.aim] for snake in state.living}
        for cell in state.cells_with(Kind.APPLE):
            way = earlier[cell] if cell in earlier else state.rng.choice(DIRECTIONS)
            if cell not in caught and (bounce := self._bounce(state, cell, way)) is not None:
                self._fly(state, cell, bounce)

    @staticmethod
    def _bounce(state: State, cell: Cell, way: Direction) -> Direction | None:
        """On if it can, else off the side that is shut, else back. It slips through no crack."""
        sides = [state.is_empty(side) for side in state.grid.neighbours[cell]]
        glancing = [way.clockwise, way.clockwise.opposite]
        for turn in (way, *glancing[:: -1 if sides[way] else 1], way.opposite):
            if (
                state.is_empty(state.grid.corner(cell, turn))
                and sides[turn] | sides[turn.clockwise]
            ):
                return turn
        return None

    @staticmethod
    def _fly(state: State, cell: Cell, way: Direction) -> None:
        end = state.grid.corner(cell, way)
        state.foods[end] = food = state.foods.pop(cell)
        state.flights[end] = way
        if food.twin is not None:
            state.foods[food.twin] = food._replace(twin=end)


RULES: Mapping[str, Rule] = MappingProxyType(
    {
        "walls": Walls(),
        "crates": Crates(),
        "keys": Keys(),
        "portal": Portal(),
        "poison": Poison(),
        "rush": Rush(),
        "peaceful": Peaceful(),
        "lights": Lights(),
        "cheese": Cheese(),
        "twin": Twin(),
        "winged": Winged(),
    }
)
"""In the order in which they are applied, which replays depend on."""
