"""Turning, stepping and crashing. Snakes move at once, so the order of seats decides nothing."""

from games.protocol import Event
from games.snake.events import Bumped, Crashed, Turned
from games.snake.food import eat, restock
from games.snake.grid import OUTSIDE, Cell, Direction
from games.snake.state import MAX_TURNS, STEP, Crash, Kind, Moves, Obstacle, Snake, State


def queue_turn(snake: Snake, direction: Direction) -> bool:
    """Add a turn to those that are waiting. Going back on oneself is refused."""
    if direction == (snake.turns[-1] if snake.turns else snake.headings[0]).opposite:
        return False
    is_new = direction != (snake.turns[-1] if snake.turns else snake.facing)
    if is_new and len(snake.turns) < MAX_TURNS:
        snake.turns.append(direction)
    return True


def move_snakes(state: State, events: list[Event]) -> None:
    """Give every snake a tick's progress, and step those that have enough."""
    moves: Moves = {}
    for snake in state.living:
        if snake.resting:
            snake.resting -= 1
            continue
        snake.progress += state.pace(snake)
        if snake.progress >= STEP:
            if snake.turns:
                snake.facing = snake.turns.pop(0)
            moves[snake] = _target(state, snake)
    if moves:
        step_snakes(state, moves, events)


def obstacle_ahead(state: State, snake: Snake, way: Direction) -> Crash | None:
    """What a lone snake would meet with a step this way."""
    facing, snake.facing = snake.facing, way
    crash = _obstacle(state, snake, {snake: _target(state, snake)})
    snake.facing = facing
    return crash


def step_snakes(state: State, moves: Moves, events: list[Event]) -> None:
    # A snake that is stopped keeps its tail where it is, which may stop another.
    stopped: dict[Snake, Crash] = {}
    while found := {snake: hit for snake in moves if (hit := _obstacle(state, snake, moves))}:
        stopped |= found
        moves = {snake: cell for snake, cell in moves.items() if snake not in found}

    meals = _advance(state, moves, events)
    _stop(state, stopped, events)
    for rule in state.rules:
        rule.after_steps(state, moves, events)
    if meals:
        restock(state)
        for rule in state.rules:
            rule.after_meals(state, meals, events)


def _target(state: State, snake: Snake) -> Cell:
    return state.grid.neighbours[snake.head][snake.facing]


def _grows(state: State, cell: Cell) -> bool:
    return cell in state.foods and state.foods[cell].kind != Kind.POISON


def _obstacle(state: State, snake: Snake, moves: Moves) -> Crash | None:
    cell = moves[snake]
    if cell == OUTSIDE:
        return Crash(Obstacle.WALL, snake.head)
    if cell in state.rocks:
        return Crash(Obstacle.ROCK, cell)
    if cell in state.boxes:
        return Crash(Obstacle.BOX, cell)
    for rival in state.living:
        if rival is not snake and (moves.get(rival) == cell or _face_to_face(state, snake, rival)):
            return Crash(Obstacle.HEAD_ON, cell)
    if cell not in state.taken and cell not in state.crates:
        return None
    if any(rule.makes_way(state, snake, moves) for rule in state.rules):
        return None
    if cell in state.crates:
        return Crash(Obstacle.CRATE, cell)
    if any(cell == mover.body[-1] and not _grows(state, moves[mover]) for mover in moves):
        return None  # that tail is leaving
    return Crash(Obstacle.ITSELF if cell in snake.body else Obstacle.RIVAL, cell)


def _face_to_face(state: State, snake: Snake, rival: Snake) -> bool:
    return _target(state, snake) == rival.head and _target(state, rival) == snake.head


def _advance(state: State, moves: Moves, events: list[Event]) -> int:
    """Move tails, then heads, then eat. Returns the number of meals."""
    for snake, cell in moves.items():
        if snake.facing != snake.headings[0]:
            events.append(Turned(snake.seat))
        snake.body.appendleft(state.landing(cell))
        snake.headings.appendleft(snake.facing)
        snake.vacated = None
        if not _grows(state, cell):
            state.drop_tail(snake)
        snake.progress = 0 if snake.waited else snake.progress - STEP
        snake.waited = 0
        snake.steps += 1
    state.taken.update(snake.head for snake in moves)
    found = [(snake, state.foods[cell]) for snake, cell in moves.items() if cell in state.foods]
    events += [eat(state, snake, food) for snake, food in found]
    return sum(food.kind != Kind.POISON for _, food in found)


def _stop(state: State, stopped: dict[Snake, Crash], events: list[Event]) -> None:
    """Hold snakes at their obstacles for a short grace, in which a late turn still saves them."""
    grace = state.options.tuning.grace
    doomed: dict[Snake, Crash] = {}
    for snake, crash in stopped.items():
        if not snake.waited:
            events.append(Bumped(snake.seat))
        snake.progress = STEP
        snake.waited += 1
        snake.turns.clear()
        if not any(rule.spares(state, snake) for rule in state.rules) and snake.waited > grace:
            doomed[snake] = crash
    # Head on, both go, whichever of them ran out of grace first.
    for snake, crash in list(doomed.items()):
        for rival in state.living:
            contests = rival in stopped and _target(state, rival) == crash.cell
            if crash.obstacle == Obstacle.HEAD_ON and (
                contests or _face_to_face(state, snake, rival)
            ):
                doomed[rival] = Crash(Obstacle.HEAD_ON, _target(state, rival))
    for snake, crash in doomed.items():
        snake.crash, snake.crashed_at, snake.progress = crash, state.clock, STEP
        state.taken = {cell for other in state.living for cell in other.body}
        events.append(Crashed(snake.seat, crash))
