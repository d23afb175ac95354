"""How a game stands against the player's best."""

from engine.language import Translator
from engine.run import Run
from engine.store.entry import Entry
from engine.store.results import Results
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


def best_splits(results: Results, options: Options) -> dict[int, int]:
    """The milliseconds to beat at counts of apples: those of the player's best time attack, and at
    each shorter goal their best for that.
    """
    splits: dict[int, object] = {}
    if options.goal and (best := results.best_with(GAME, options)):
        stored = best.details.get("splits_ms")
        splits |= zip(options.split_meals, stored if isinstance(stored, list) else [], strict=False)
        splits[options.apples] = best.score
    for shorter in options.shorter:
        if best := results.best_with(GAME, shorter):
            splits[shorter.apples] = best.score
    return {apples: time for apples, time in splits.items() if isinstance(time, int)}
