"""A player's best at a set-up, whether or not that has a hero board."""

from engine.language import Translator
from engine.run import Run
from engine.shell.context import Context
from engine.store.entry import Entry
from engine.store.results import COUNTS
from games.protocol import CUSTOM
from games.snake.modes import BOARDS, level_of, setup_of
from games.snake.options import TOP_SPEED, Options
from games.snake.rules import milliseconds
from games.snake.state import Phase, State
from scenes.snake import text


def is_timed(options: Options) -> bool:
    """Whether the best game is the fastest, and not the one with the highest score."""
    return options.goal is not None or options.stage is not None


def personal_best(context: Context, options: Options) -> Entry | None:
    results, level = context.store.results, level_of(options)
    if options.mode == "versus":
        return None
    if level in BOARDS:
        return results.best("snake", level)
    if level.startswith("campaign/"):  # where the merit is the stars, which many times share
        where = f"game = 'snake' AND level = ? AND player = ? AND {COUNTS} ORDER BY tick LIMIT 1"
        return next(iter(results.select(where, level, results.player)), None)
    return results.best_of_setup("snake", setup_of(options))


def last_time_attack(context: Context) -> str | None:
    """The hero board that the player last ran for."""
    results = context.store.results
    where = "game = 'snake' AND level LIKE 'time-attack/%' AND player = ? ORDER BY number DESC"
    latest = results.select(f"{where} LIMIT 1", results.player)
    return next((entry.level for entry in latest if entry.level in BOARDS), None)


def shown(best: Entry | None, options: Options) -> str:
    if best is None:
        return "—"
    return text.stopwatch(milliseconds_of(best)) if is_timed(options) else f"{best.score or 0:,}"


def speed_of(best: Entry, options: Options) -> int:
    """As last set in that game. A format 1 result does not say."""
    speed = best.figures.get("speed")
    return next((each for each in range(TOP_SPEED + 1) if each == speed), options.speed)


def with_speed(t: Translator, best: Entry | None, options: Options) -> str:
    """A level's best time, and its speed if that was not the level's own."""
    if best is None or (speed := speed_of(best, options)) == options.speed:
        return shown(best, options)
    return f"{t('snake.speed-number', number=text.speeds(t)[speed])} · {shown(best, options)}"


def milliseconds_of(entry: Entry) -> int:
    """A format 1 result has only its tick."""
    return int(entry.figures.get("time_ms") or milliseconds(entry.tick))


def lead_over(best: Entry, state: State) -> int | None:
    """In points or in milliseconds, or None for a timed game that did not get to its goal."""
    if not is_timed(state.options):
        return state.solo.score - (best.score or 0)
    return milliseconds_of(best) - milliseconds(state.clock) if state.phase == Phase.WON else None


def is_new_best(run: Run[Options, State], best: Entry | None) -> bool:
    """`best` is the one from before this game."""
    if not set(run.unranked) <= {CUSTOM} or run.game.merit(run.level, run.result()) is None:
        return False
    return best is None or (lead_over(best, run.state) or 0) > 0


def splits_of(best: Entry | None) -> list[int]:
    """A time attack's, in milliseconds, the last of them at its goal."""
    stored = best.details.get("splits_ms") if best else None
    if best is None or not isinstance(stored, list):
        return []
    return [*(split for split in stored if isinstance(split, int)), milliseconds_of(best)]
