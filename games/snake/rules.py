"""Snake, tick by tick."""

from collections.abc import Iterator, Sequence

from pydantic import JsonValue

from games.protocol import Command, Event, Order, Outcome, Result, Seat
from games.rng import Rng
from games.snake import puzzle
from games.snake.commands import Verb
from games.snake.events import Ended, Started
from games.snake.grid import DIRECTIONS
from games.snake.movement import move_snakes, queue_turn
from games.snake.options import AUTO, TICK_RATE, TOP_SPEED, Options
from games.snake.referee import champion, lay_out, rules_for, stars_in_reach
from games.snake.sight import seen_from
from games.snake.snapshot import fingerprint as fingerprint
from games.snake.snapshot import restore as restore
from games.snake.snapshot import snapshot as snapshot
from games.snake.state import Phase, Snake, State

rules_version = 3
tick_rate = TICK_RATE


def start(options: Options, seed: int) -> State:
    state = State(options, options.grid, rules_for(options), Rng(seed), options.speed)
    lay_out(state)
    return state


def step(state: State, orders: Sequence[Order]) -> list[Event]:
    if state.is_over:
        return []
    events: list[Event] = []
    if state.options.is_puzzle:
        puzzle.play_tick(state, [command for seat, command in orders if seat == 0], events)
    else:
        _play_tick(state, orders, events)
    if state.is_over:
        events.append(Ended(won=state.phase == Phase.WON))
    return events


def _play_tick(state: State, orders: Sequence[Order], events: list[Event]) -> None:
    before = state.phase
    for seat, command in orders:
        if 0 <= seat < len(state.snakes):
            _obey(state, state.snakes[seat], command)
    if state.delay:
        _count_down(state)
    if state.phase == Phase.PLAYING:
        if before != Phase.PLAYING:
            events.append(Started())
        state.clock += 1
        move_snakes(state, events)
        for rule in state.rules:
            rule.after_tick(state, events)


def _obey(state: State, snake: Snake, command: Command) -> None:
    match command:
        case (Verb.AIM | Verb.STEER as verb, way) if 0 <= way < 4 and snake.crash is None:
            if snake.turns and verb == Verb.AIM:
                snake.turns.clear()
            if queue_turn(snake, DIRECTIONS[way]) and not state.clock and _is_awaited(state, snake):
                _begin(state)
        case (Verb.START,):
            _begin(state)
        case (Verb.GO,) if _is_awaited(state, snake):
            _begin(state)
        case (Verb.SPRINT, 0 | 1 as held) if state.options.goal is None:
            snake.sprinting = bool(held)
        case (Verb.PILOT, 0 | 1 as on):
            snake.piloted = bool(on)
        case (Verb.AWAY, 0 | 1 as is_away):
            snake.is_away = bool(is_away)
        case (Verb.SPEED, speed) if AUTO <= speed <= TOP_SPEED and state.options.goal is None:
            state.speed = speed
        case (Verb.FINISH,) if "peaceful" in state.options.rules:
            state.phase = Phase.FINISHED


def _is_awaited(state: State, snake: Snake) -> bool:
    """A game waits for a person, if it has one."""
    return snake.seat < max(state.options.humans, 1)


def _begin(state: State) -> None:
    """Rivals get a countdown, to start level."""
    if state.phase != Phase.WAITING:
        return
    if len(state.snakes) == 1:
        state.phase = Phase.PLAYING
    else:
        state.phase, state.delay = Phase.COUNTDOWN, state.options.tuning.countdown_ticks


def _count_down(state: State) -> None:
    state.delay -= 1
    if state.delay:
        return
    if state.phase == Phase.INTERVAL:
        state.round += 1
        lay_out(state)
        state.phase, state.delay = Phase.COUNTDOWN, state.options.tuning.countdown_ticks
    else:
        state.phase = Phase.PLAYING


def view(state: State, seats: Sequence[Seat]) -> State:
    """The state itself, since a copy costs several ticks. Only the dark hides anything from it."""
    return seen_from(state, seats) if "lights" in state.options.rules else state


def is_over(state: State) -> bool:
    return state.is_over


def result(state: State, seat: Seat) -> Result:
    snake, stage = state.snakes[seat], state.options.stage
    versus = state.options.mode == "versus"
    outcome: Outcome
    if not state.is_over:
        outcome = "unfinished"
    elif state.phase == Phase.FINISHED:
        outcome = "finished"
    else:
        won = champion(state) == seat if versus else state.phase == Phase.WON
        outcome = "won" if won else "lost"
    figures: dict[str, int | float | None] = {"steps": snake.steps, "length": len(snake.body)}
    if versus:
        return Result(outcome=outcome, score=snake.wins, figures=figures)
    if state.options.is_puzzle:
        is_solved = outcome == "won"
        figures |= {"apples": snake.meals, "stars": puzzle.stars_in_reach(state) * is_solved}
        moves = len(state.moves) if is_solved else None
        if stage and moves:  # as with a level's time, below
            figures["spare_moves"] = stage.target - moves
        return Result(
            outcome=outcome, score=moves, figures=figures, details={"setup": state.options.key}
        )
    figures |= {"apples": snake.meals, "speed": state.speed, "time_ms": milliseconds(state.clock)}
    details: dict[str, JsonValue] = {"setup": state.options.key}
    score: int | None = snake.score
    if stage is not None:
        figures["stars"] = stars_in_reach(stage, state.clock) if outcome == "won" else 0
        if outcome == "won":  # a replay that leads in any figure is kept, and so the fastest is
            figures["spare_ms"] = 1000 * min(stage.star_seconds) - milliseconds(state.clock)
    elif state.options.goal is not None:
        score = milliseconds(state.clock) if outcome == "won" else None
        details["splits_ms"] = [milliseconds(tick) for tick in state.splits]
    return Result(outcome=outcome, score=score, figures=figures, details=details)


def passed(state: State) -> Iterator[tuple[Options, Result]]:
    """Each shorter time attack that this one has finished, as if it had ended there."""
    for options in state.options.shorter:
        if laps := state.laps[options.apples - 1 :]:
            time, lap = milliseconds(laps[0].clock), laps[0]
            figures = {"steps": lap.steps, "length": lap.length, "apples": options.apples}
            figures |= {"speed": state.speed, "time_ms": time}
            splits = [milliseconds(state.laps[meal - 1].clock) for meal in options.split_meals]
            details = {"setup": options.key, "splits_ms": splits}
            fields = {"outcome": "won", "score": time, "figures": figures, "details": details}
            yield options, Result.model_validate(fields)


def milliseconds(ticks: int) -> int:
    return ticks * 1000 // TICK_RATE
