"""A game's state, in the player's language."""

from engine.language import Translator, clock
from games.protocol import CUSTOM
from games.snake.options import AUTO, TICK_RATE, TOP_SPEED, Options, Stage
from games.snake.state import Kind, Snake, State
from scenes.snake import players
from scenes.snake.players import SnakePosition


def time_of(ticks: int) -> str:
    return clock(ticks * 1000 // TICK_RATE)


def time_left(ticks: int) -> str:
    """Rounded up, so that it shows 0:00 only when the time is over."""
    return time_of(max(ticks, 0) + TICK_RATE - 1)


def speeds(t: Translator) -> dict[int, str]:
    return {AUTO: t("snake.auto")} | {speed: str(speed) for speed in range(1, TOP_SPEED + 1)}


def level_name(t: Translator, level: str) -> str:
    """Such as `Wrap · Small`, or a campaign level's number and name."""
    mode, _, part = level.partition("/")
    if mode == "campaign" and part.isdecimal():
        return f"{t('snake.level.campaign')} {stage_name(t, int(part))}"
    keys = {f"snake.level.{name}": name for name in (mode, part) if name}
    return " · ".join(t(key) if t.has(key) else name for key, name in keys.items())


def game_name(t: Translator, level: str, options: Options) -> str:
    """As `level_name`, but a custom game is named for what it is."""
    if options.stage and options.stage.number is None:
        return options.stage.name or t("snake.own-level")
    return level_name(t, f"{options.mode}/{CUSTOM}" if level == CUSTOM else level)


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
        for snake in state.snakes
        if (cause := crash_cause(t, snake))
    ]
    return headline, "\n".join(causes)


def status_line(t: Translator, position: SnakePosition) -> str:
    state = position.state
    if len(state.snakes) > 1:
        parts = [f"{players.name(t, position, each.seat)} {each.wins}" for each in state.snakes]
    else:
        parts = [
            f"{t('snake.score')} {state.solo.score:,}",
            f"{t('snake.figure.length')} {len(state.solo.body)}",
            *([t("snake.autopilot")] if players.is_piloted(position, position.viewer) else []),
        ]
    return "   ·   ".join(parts)
