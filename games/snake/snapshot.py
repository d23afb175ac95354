"""A game as it is stored, and the checks that a stored game must pass."""

from collections import deque
from collections.abc import Iterator
from itertools import chain, pairwise
from operator import not_
from typing import Annotated, TypeAlias

from pydantic import Field

from games.protocol import Model
from games.rng import MAX_SEED, Rng
from games.snake.food import helpings
from games.snake.grid import Direction
from games.snake.options import AUTO, MAX_FOODS, MAX_SEATS, MAX_SIDE, TOP_SPEED, Options
from games.snake.puzzle import MOST_MOVES
from games.snake.referee import rules_for
from games.snake.state import (
    MAX_LAPS,
    MAX_TURNS,
    STEP,
    Crash,
    Crate,
    Food,
    Kind,
    Lap,
    Obstacle,
    Phase,
    Snake,
    State,
)
from games.snake.things import MAX_PAIRS

_MAX_CELLS = MAX_SIDE**2
_MAX_LENGTH = 4 * _MAX_CELLS
"""With cheese, a snake lies over itself."""
_MAX_PAIRS = MAX_FOODS + MAX_PAIRS
_Cell: TypeAlias = Annotated[int, Field(ge=0, lt=_MAX_CELLS)]
_Count: TypeAlias = Annotated[int, Field(ge=0, lt=2**53)]


class StoredSnake(Model):
    body: tuple[_Cell, ...] = Field(min_length=1, max_length=_MAX_LENGTH)
    headings: tuple[Direction, ...] = Field(max_length=_MAX_LENGTH)
    facing: Direction
    turns: tuple[Direction, ...] = Field(max_length=MAX_TURNS)
    vacated: _Cell | None
    progress: int = Field(ge=0, le=STEP)
    waited: _Count
    sprinting: bool
    piloted: bool
    is_away: bool = Field(default=False, exclude_if=not_)
    crash: tuple[Obstacle, _Cell] | None
    crashed_at: _Count
    steps: _Count
    score: _Count
    meals: _Count
    combo: _Count
    last_meal: _Count
    wins: int = Field(ge=0, le=99)
    resting: _Count = 0


class Snapshot(Model):
    rng: int = Field(ge=0, le=MAX_SEED)
    speed: int = Field(ge=AUTO, le=TOP_SPEED)
    snakes: tuple[StoredSnake, ...] = Field(max_length=MAX_SEATS)
    rocks: tuple[_Cell, ...] = Field(max_length=_MAX_CELLS)
    foods: tuple[tuple[_Cell, Kind, _Count, _Cell | None], ...] = Field(max_length=_MAX_CELLS)
    phase: Phase
    clock: _Count
    delay: _Count
    round: _Count
    round_began: _Count
    round_winner: Annotated[int, Field(ge=0, lt=MAX_SEATS)] | None
    boxes: tuple[tuple[_Cell, _Cell], ...] = Field(default=(), max_length=_MAX_PAIRS)
    crates: tuple[tuple[_Cell, _Cell, _Count], ...] = Field(default=(), max_length=_MAX_PAIRS)
    flights: tuple[tuple[_Cell, Direction], ...] = Field(default=(), max_length=_MAX_CELLS)
    flap: _Count = 0
    splits: tuple[_Count, ...] = Field(default=(), max_length=4)
    laps: tuple[tuple[_Count, _Count, _Count], ...] = Field(default=(), max_length=MAX_LAPS)
    moves: tuple[Direction, ...] = Field(default=(), max_length=MOST_MOVES)
    is_hinted: bool = False


def snapshot(state: State) -> Snapshot:
    return Snapshot(
        rng=state.rng.state,
        speed=state.speed,
        snakes=tuple(
            StoredSnake.model_validate(snake, from_attributes=True) for snake in state.snakes
        ),
        rocks=tuple(sorted(state.rocks)),
        foods=tuple((cell, *food) for cell, food in state.foods.items()),
        phase=state.phase,
        clock=state.clock,
        delay=state.delay,
        round=state.round,
        round_began=state.round_began,
        round_winner=state.round_winner,
        boxes=tuple(state.boxes.items()),
        crates=tuple((cell, *crate) for cell, crate in state.crates.items()),
        flights=tuple(state.flights.items()),
        flap=state.flap,
        splits=tuple(state.splits),
        laps=tuple(state.laps),
        moves=tuple(state.moves),
        is_hinted=state.is_hinted,
    )


def restore(options: Options, snapshot: Snapshot) -> State:
    state = State(
        options,
        options.grid,
        rules_for(options),
        Rng(snapshot.rng),
        snapshot.speed,
        snakes=[_revive(seat, stored) for seat, stored in enumerate(snapshot.snakes)],
        rocks=set(snapshot.rocks),
        foods={cell: Food(kind, born, twin) for cell, kind, born, twin in snapshot.foods},
        phase=snapshot.phase,
        clock=snapshot.clock,
        delay=snapshot.delay,
        round=snapshot.round,
        round_began=snapshot.round_began,
        round_winner=snapshot.round_winner,
        boxes=dict(snapshot.boxes),
        crates={cell: Crate(mark, moved) for cell, mark, moved in snapshot.crates},
        flights=dict(snapshot.flights),
        flap=snapshot.flap,
        splits=list(snapshot.splits),
        laps=[Lap(*lap) for lap in snapshot.laps],
        moves=list(snapshot.moves),
        is_hinted=snapshot.is_hinted,
    )
    state.taken = {cell for snake in state.living for cell in snake.body}
    check(state)
    return state


def _revive(seat: int, stored: StoredSnake) -> Snake:
    return Snake(
        seat,
        deque(stored.body),
        deque(stored.headings),
        turns=list(stored.turns),
        crash=Crash(*stored.crash) if stored.crash else None,
        **stored.model_dump(exclude={"body", "headings", "turns", "crash"}),
    )


def fingerprint(state: State) -> Iterator[int | bytes]:
    yield from (state.rng.state, state.speed, state.phase, state.clock, state.delay)
    yield from (state.round, state.round_began, _or_minus(state.round_winner))
    yield from (len(state.rocks), *sorted(state.rocks), len(state.foods))
    for cell, food in state.foods.items():
        yield from (cell, food.kind, food.born, _or_minus(food.twin))
    for snake in state.snakes:
        yield from (bytes(snake.headings), bytes(snake.turns))
        yield from (*snake.body, snake.facing)
        yield from (_or_minus(snake.vacated), snake.progress, snake.waited, snake.sprinting)
        obstacle, cell = snake.crash or (-1, -1)
        yield from (snake.piloted, obstacle, cell, snake.crashed_at)
        yield from (snake.steps, snake.score, snake.meals, snake.combo, snake.last_meal, snake.wins)
    later = [
        [*chain(*state.boxes.items())],
        [number for cell, crate in state.crates.items() for number in (cell, *crate)],
        [*chain(*state.flights.items())],
        state.splits,
    ]
    counts = [state.flap, *(snake.resting for snake in state.snakes)]
    if any(later) or any(counts):  # so that the digests of rules version 1 stay as they are
        for numbers in (*later, counts):
            yield from (len(numbers), *numbers)
    yield from (snake.seat for snake in state.snakes if snake.is_away)
    if state.options.is_puzzle:
        yield from (bytes(state.moves), state.is_hinted)


def _or_minus(number: int | None) -> int:
    return -1 if number is None else number


def check(state: State) -> None:
    """Raises ValueError unless the state keeps to the rules."""
    options, tuning = state.options, state.options.tuning
    _require(len(state.snakes) == options.seats, "the number of snakes is wrong")
    things = [*state.rocks, *state.foods, *state.boxes, *state.boxes.values(), *state.crates]
    cells = [*things, *state.spots]
    for snake in state.snakes:
        cells += [*snake.body, snake.vacated or 0, snake.crash.cell if snake.crash else 0]
    _require(max(cells) in state.grid.cells, "something lies off the board")
    for snake in state.snakes:
        _check_snake(state, snake)
    segments = [cell for snake in state.living for cell in snake.body if not state.is_gap(cell)]
    filled = [*things, *segments, *filter(state.is_gap, state.taken)]
    _require(len(filled) == len(set(filled)), "two things share a cell")
    for cell, food in state.foods.items():
        _require(food.born <= state.clock, "food comes from the future")
        if food.twin is not None:
            paired = food.twin != cell and state.foods.get(food.twin) == food._replace(twin=cell)
            _require(paired and food.kind == Kind.APPLE, "a portal lacks its other end")
            _require(options.has_portals, "this game has no portals")
    _check_modes(state)
    _require(
        helpings(state) <= max(options.foods, options.things.helpings), "there is too much food"
    )
    if state.phase in (Phase.WAITING, Phase.COUNTDOWN, Phase.PLAYING):
        _require(helpings(state) > 0 or options.is_puzzle, "there is no food")
        _require(len(state.living) >= min(2, options.seats), "play goes on after the last crash")
    timed = state.phase in (Phase.COUNTDOWN, Phase.INTERVAL)
    _require(timed == (state.delay > 0), "a delay does not match the phase")
    _require(not timed or options.seats > 1, "only versus has rounds")
    longest_delay = max(tuning.countdown_ticks, tuning.interval_ticks)
    _require(state.delay <= longest_delay, "a delay is too long")
    _require(state.round < tuning.most_rounds, "there are too many rounds")
    _require(state.round_began <= state.clock, "the round begins in the future")
    _require((state.round_winner or 0) < options.seats, "the round's winner is not playing")


def _check_modes(state: State) -> None:
    options = state.options
    has_boxes = "keys" in options.rules or len(state.boxes) <= len(options.things.keys)
    has_crates = "crates" in options.rules or len(state.crates) <= len(options.things.crates)
    _require(has_boxes, "this game has no boxes")
    _require(has_crates, "this game has no crates")
    moves = state.clock if options.is_puzzle else 0
    _require(len(state.moves) == moves, "the moves do not match the clock")
    _require(moves < MOST_MOVES or state.is_over, "there are too many moves")
    _require(all(crate.moved <= state.clock for crate in state.crates.values()), "a crate is early")
    _require(set(state.flights) <= set(state.cells_with(Kind.APPLE)), "only apples fly")
    _require(state.flap < STEP * options.tuning.steps_per_flap, "a flap is overdue")
    _require(len(state.splits) <= len(options.split_meals), "there are too many splits")
    _require(options.goal is None or state.speed == options.speed, "the speed is not the set one")


def _check_snake(state: State, snake: Snake) -> None:
    segments = [cell for cell in snake.body if not state.is_gap(cell)]
    _require(snake.resting <= state.options.tuning.twin_rest, "a rest is too long")
    _require(len(set(segments)) == len(segments), "a snake overlaps itself")
    _require(len(snake.headings) == len(snake.body), "a snake's headings do not match its body")
    joined = state.options.has_portals or all(
        state.grid.neighbours[behind][heading] == cell
        for (cell, behind), heading in zip(pairwise(snake.body), snake.headings, strict=False)
    )
    _require(joined, "a snake is in pieces")
    _require(snake.facing != snake.headings[0].opposite, "a snake faces backwards")
    course = pairwise([snake.headings[0], *snake.turns])
    _require(all(turn != before.opposite for before, turn in course), "a turn goes backwards")
    _require(snake.last_meal <= state.clock, "a meal lies in the future")
    _require(snake.combo <= state.options.tuning.top_combo, "a combo is too high")
    _require(snake.wins <= state.round + 1, "a snake has won more rounds than were played")


def _require(holds: bool, complaint: str) -> None:
    if not holds:
        raise ValueError(complaint)
