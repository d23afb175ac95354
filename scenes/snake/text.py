"""A game's state, in the player's language."""

from engine.language import Translator, clock
from games.protocol import Seat
from games.snake.options import AUTO, TICK_RATE, TOP_SPEED, Options, Stage
from games.snake.state import Kind, Snake, State


def time_of(ticks: int) -> str:
    return clock(ticks * 1000 // TICK_RATE)


def time_left(ticks: int) -> str:
    """Rounded up, so that it shows 0:00 only when the time is over."""
    return time_of(max(ticks, 0) + TICK_RATE - 1)


def speeds(t: Translator) -> dict[int, str]:
    return {AUTO: t("snake.auto")} | {speed: str(speed) for speed in range(1, TOP_SPEED + 1)}


def seat_name(t: Translator, options: Options, seat: Seat) -> str:
    if seat < options.humans:
        return t("snake.you") if options.humans == 1 else t("snake.player", number=seat + 1)
    number = seat - options.humans + 1
    return t("snake.bot") if options.bots == 1 else t("snake.bot-number", number=number)


def level_name(t: Translator, level: str) -> str:
    """Such as `Wrap · Small`, or a campaign level's number and name."""
    mode, _, part = level.partition("/")
    if mode == "campaign" and part.isdecimal():
        return f"{t('snake.level.campaign')} {stage_name(t, int(part))}"
    keys = {f"snake.level.{name}": name for name in (mode, part) if name}
    return " · ".join(t(key) if t.has(key) else name for key, name in keys.items())


def stage_name(t: Translator, number: int) -> str:
    key = f"snake.stage.{number}"
    return f"{number} · {t(key)}" if t.has(key) else str(number)


def goal(t: Translator, stage: Stage) -> str:
    return t(f"snake.goal.{stage.goal}", target=f"{stage.target:,}")


def star_times(t: Translator, stage: Stage) -> str:
    two, three = (time_of(seconds * TICK_RATE) for seconds in stage.star_seconds)
    return t("snake.star-times", two=two, three=three)


def food_value(state: State) -> str:
    values = [state.value(state.foods[cell]) for cell in state.cells_with(Kind.APPLE)]
    return str(max(values)) if values else "—"


def crash_cause(t: Translator, snake: Snake) -> str:
    return t(f"snake.crash.{snake.crash.obstacle.name.lower()}") if snake.crash else ""


def round_verdict(t: Translator, state: State) -> tuple[str, str]:
    """Who took the round, and why."""
    winner = state.round_winner
    if winner is None:
        headline = t("snake.round-drawn")
    elif winner == 0 and state.options.humans == 1:
        headline = t("snake.round-yours")
    else:
        headline = t("snake.round-won", name=seat_name(t, state.options, winner))
    if len(state.living) > 1:
        return headline, t("snake.longest-wins")
    causes = [
        t("snake.crash-of", name=seat_name(t, state.options, snake.seat), cause=cause)
        for snake in state.snakes
        if (cause := crash_cause(t, snake))
    ]
    return headline, "\n".join(causes)


def status_line(t: Translator, state: State) -> str:
    snake = state.snakes[0]
    if len(state.snakes) > 1:
        parts = [f"{seat_name(t, state.options, each.seat)} {each.wins}" for each in state.snakes]
    else:
        parts = [
            f"{t('snake.score')} {snake.score:,}",
            f"{t('snake.figure.length')} {len(snake.body)}",
            *([t("snake.autopilot")] if snake.piloted else []),
        ]
    return "   ·   ".join(parts)
