"""How a game stands against the player's best."""

from engine.language import Translator
from engine.run import Run
from engine.store.entry import Entry
from games.snake.entry import GAME
from games.snake.options import TOP_SPEED, Options
from games.snake.state import State
from scenes.snake import text


def speed_of(best: Entry, options: Options) -> int:
    """As last set in that game, if its result says."""
    speed = best.figures.get("speed")
    return next((each for each in range(TOP_SPEED + 1) if each == speed), options.speed)


def shown(t: Translator, best: Entry | None, options: Options) -> str:
    score = GAME.mode_of(options).score
    return "—" if best is None or (value := score.of(best)) is None else score.show(t, value)


def with_speed(t: Translator, best: Entry | None, options: Options) -> str:
    """A level's best time, and its speed if that was not the level's own."""
    if best is None or (speed := speed_of(best, options)) == options.speed:
        return shown(t, best, options)
    return f"{t('snake.named.speed', value=text.speeds(t)[speed])} · {shown(t, best, options)}"


def lead_over(best: Entry, run: Run[Options, State]) -> int | None:
    """In points or in milliseconds, or None for a timed game that did not get to its goal."""
    score, result = run.mode.score, run.result()
    return None if score.of(result) is None else int(score.worth(result) - score.worth(best))


def splits_of(best: Entry | None) -> list[int]:
    """A time attack's, in milliseconds, the last of them at its goal."""
    stored = best.details.get("splits_ms") if best else None
    if best is None or not isinstance(stored, list):
        return []
    return [*(split for split in stored if isinstance(split, int)), best.score or 0]
