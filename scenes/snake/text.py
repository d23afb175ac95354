"""A game's state, in the player's language."""

from engine.language import Translator, clock
from games.scores import stopwatch
from games.snake.food import helpings
from games.snake.modes import FIXED_SPEEDS
from games.snake.options import AUTO, TICK_RATE, Level, Options
from games.snake.puzzle import star_moves
from games.snake.rules import milliseconds
from games.snake.state import Kind, Snake, State
from games.text import characters
from scenes.snake import players
from scenes.snake.players import SnakePosition

_SHORT_NAME = 12
_MOST_CAUSES = 3


def time_of(ticks: int) -> str:
    return clock(milliseconds(ticks))


def difference(milliseconds: int, best: int) -> str:
    """Between two times as the stopwatch shows them, so that the figures add up."""
    hundredths = milliseconds // 10 - best // 10
    return ("−" if hundredths < 0 else "+") + stopwatch(10 * abs(hundredths))


def time_left(ticks: int) -> str:
    """Rounded up, so that it shows 0:00 only when the time is over."""
    return time_of(max(ticks, 0) + TICK_RATE - 1)


def speeds(t: Translator) -> dict[int, str]:
    return {AUTO: t("snake.speed.auto")} | {speed: str(speed) for speed in FIXED_SPEEDS}


def shortened(name: str) -> str:
    """A level's name, for a place that cannot cut it short by itself."""
    letters = characters(name)
    return name if len(letters) <= _SHORT_NAME else "".join(letters[: _SHORT_NAME - 1]) + "…"


def goal(t: Translator, stage: Level) -> str:
    return t(f"snake.goal.{stage.goal}", target=f"{stage.target:,}")


def star_times(t: Translator, stage: Level) -> str:
    if stage.goal == "puzzle":
        return t("snake.star-moves", two=star_moves(stage)[0], three=stage.target)
    two, three = (time_of(seconds * TICK_RATE) for seconds in stage.star_seconds)
    return t("snake.star-times", two=two, three=three)


def puzzle_notes(t: Translator, options: Options) -> str:
    """What each thing on the board does or, with only apples, what a puzzle asks."""
    things = options.things
    placed = {"poison": things.toadstools, "keys": things.keys}
    placed |= {"crates": things.crates, "portal": things.portals}
    lines = [f"puzzling.{name}" for name, cells in placed.items() if cells]
    lines += [f"about.{rule}" for rule in options.rules]
    return "\n".join(t(f"snake.{line}") for line in lines or ["puzzling.rule"])


def food_value(state: State) -> str:
    values = [state.value(state.foods[cell]) for cell in state.cells_with(Kind.APPLE)]
    return str(max(values)) if values else "—"


def crash_cause(t: Translator, snake: Snake) -> str:
    return t(f"snake.crash.{snake.crash.obstacle.name.lower()}") if snake.crash else ""


def round_verdict(t: Translator, position: SnakePosition) -> tuple[str, str]:
    """Who took the round, and why."""
    state = position.state
    if (winner := state.round_winner) is None:
        headline = t("snake.round-drawn")
    elif players.is_you(position, winner):
        headline = t("snake.round-yours")
    else:
        headline = t("snake.round-won", name=players.name(t, position, winner))
    if len(state.living) > 1:
        return headline, t("snake.longest-wins")
    causes = [
        t("snake.crash-of", name=players.name(t, position, snake.seat), cause=cause)
        for snake in sorted(state.snakes, key=lambda snake: snake.crashed_at)
        if (cause := crash_cause(t, snake))
    ]
    return headline, "\n".join(causes[-_MOST_CAUSES:])


def status(t: Translator, position: SnakePosition) -> list[tuple[str, str]]:
    """A watched game's figures, each with its name."""
    state = position.state
    if len(state.snakes) > 1:
        return [(players.name(t, position, each.seat), str(each.wins)) for each in state.snakes]
    if state.options.is_puzzle:
        left = (t("snake.puzzling.left"), str(helpings(state)))
        return [(t("snake.moves"), str(len(state.moves))), left]
    level = state.options.stage
    is_timed = state.options.goal or (level and level.goal != "score")
    time = stopwatch(milliseconds(state.clock)) if is_timed else time_of(state.clock)
    return [
        *([] if is_timed else [(t("snake.score"), f"{state.solo.score:,}")]),
        (t("snake.figure.apples"), str(state.solo.meals)),
        (t("snake.time"), time),
        *([(t("snake.autopilot"), "")] if players.is_piloted(position, position.viewer) else []),
    ]
