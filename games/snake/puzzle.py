"""The `puzzle` mode: the snake moves a cell for each command, and any move can be taken back.

Its clock counts moves. Ticks only carry the snake's glide into its new cell.
"""

from collections.abc import Sequence

from games.protocol import Command, Event
from games.snake.commands import Verb
from games.snake.events import Bumped, Crashed, Undone
from games.snake.food import helpings
from games.snake.grid import DIRECTIONS, Direction
from games.snake.movement import obstacle_ahead, step_snakes
from games.snake.options import Level
from games.snake.referee import lay_out
from games.snake.state import STEP, Phase, State

MOST_MOVES = 999
"""A puzzle is given up at this many, so that a bot which goes round in circles comes to an end."""


def play_tick(state: State, commands: Sequence[Command], events: list[Event]) -> None:
    for command in commands:
        if not state.is_over:
            _obey(state, command, events)
    snake = state.solo
    snake.progress = min(STEP, snake.progress + state.pace(snake))
    snake.resting = max(0, snake.resting - 1)


def is_trapped(state: State) -> bool:
    snake = state.solo
    ways = (way for way in DIRECTIONS if way != snake.facing.opposite)
    return all(obstacle_ahead(state, snake, way) for way in ways)


def star_moves(stage: Level) -> tuple[int, int]:
    """The most moves for two stars, and for three."""
    return stage.target + max(2, stage.target // 3), stage.target


def stars_in_reach(state: State) -> int:
    """For finishing with the moves made so far. A hint costs the third."""
    assert state.options.stage is not None
    two, three = star_moves(state.options.stage)
    return 1 + (len(state.moves) <= two) + (len(state.moves) <= three and not state.is_hinted)


def _obey(state: State, command: Command, events: list[Event]) -> None:
    match command:
        case (Verb.START | Verb.GO,):
            state.phase = Phase.PLAYING
        case (Verb.STEER | Verb.AIM as verb, way) if 0 <= way < 4:
            state.phase = Phase.PLAYING
            _try(state, DIRECTIONS[way], events, is_final=verb == Verb.AIM)
        case (Verb.UNDO, count) if count > 0 and state.moves:
            _replay(state, state.moves[:-count])
            events.append(Undone())
        case (Verb.HINT,):
            state.is_hinted = True
        case (Verb.FINISH,):
            state.phase = Phase.LOST


def _try(state: State, way: Direction, events: list[Event], *, is_final: bool) -> None:
    """A final move is a bot's, which has no undo: with it, a crash or a trap ends the game."""
    snake = state.solo
    if way == snake.facing.opposite:
        events.append(Bumped(snake.seat))
    elif (crash := obstacle_ahead(state, snake, way)) is None:
        _move(state, way, events)
        if not helpings(state):
            state.phase = Phase.WON
        elif len(state.moves) >= MOST_MOVES or (is_final and is_trapped(state)):
            state.phase = Phase.LOST
    elif is_final:
        snake.facing, snake.crash, snake.crashed_at = way, crash, state.clock
        state.phase, state.taken = Phase.LOST, set()
        events.append(Crashed(snake.seat, crash))
    else:
        events.append(Bumped(snake.seat))


def _move(state: State, way: Direction, events: list[Event]) -> None:
    snake = state.solo
    state.moves.append(way)
    state.clock += 1
    snake.facing, snake.progress, snake.resting = way, STEP, 0
    step_snakes(state, {snake: state.grid.neighbours[snake.head][way]}, events)


def _replay(state: State, moves: Sequence[Direction]) -> None:
    state.snakes, state.moves, state.clock = [], [], 0
    lay_out(state)
    for way in moves:
        _try(state, way, [], is_final=False)
    state.solo.progress, state.solo.resting = STEP, 0
