"""What the results card says about a finished game."""

import math
from collections.abc import Callable, Iterator

from engine.language import Translator, clock
from engine.shell.scene import Push
from engine.store.entry import Entry
from engine.widgets import Column, Widget
from games.setups import CUSTOM
from games.snake.options import TICK_RATE, Options
from games.snake.referee import achieved, champion
from games.snake.rules import passed
from games.snake.state import Phase, State
from scenes.places import NewGame
from scenes.play.parts import offer
from scenes.snake import bests, ghost, players, text
from scenes.snake.hud.match import contestant
from scenes.snake.hud.splits import Times, split_table
from scenes.snake.levels.screen import MyLevels
from scenes.stage import Figure, Host, Summary


def summarise(
    host: Host[Options, State], best: Entry | None, splits: Times, restart: Callable[[], None]
) -> Summary:
    """`best` and `splits` are the player's from before this game."""
    t, run = host.context.t, host.run
    state, stage = run.state, run.options.stage
    if run.options.mode == "versus":
        return _match(host, restart)
    if run.options.is_puzzle:
        moves = Figure(t("snake.moves"), str(len(state.moves)))
        return Summary(*_puzzle_verdict(t, state), lead=moves, offers=list(_offers(host)))
    headline, detail = _verdict(t, state)
    lead, extras = None, []
    if stage and state.phase == Phase.WON:
        headline, detail = t("snake.level-done"), _lines(detail, text.star_times(t, stage))
    elif stage:
        lead = Figure(text.goal(t, stage), f"{achieved(stage, state.solo):,} / {stage.target:,}")
    elif run.options.goal:
        extras = [split_table(host.context, run, splits)] if state.splits else []
        if state.phase != Phase.WON:
            lead = Figure(t("snake.figure.apples"), f"{state.solo.meals} / {run.options.apples}")
        detail = _lines(detail, *_goals_passed(host, splits))
    is_full = state.phase == Phase.WON and not state.room
    return Summary(
        headline,
        _lines(detail, _against_ghost(host, best)),
        extras=extras,
        again=(t("play.again"), restart),
        lead=lead,
        details=_details(t, state),
        offers=list(_offers(host)),
        feat="first" if is_full else None,
    )


def _lines(*lines: str) -> str:
    return "\n".join(filter(None, lines))


def _verdict(t: Translator, state: State) -> tuple[str, str]:
    if state.phase == Phase.LOST:
        return t("snake.game-over"), text.crash_cause(t, state.solo)
    if state.phase == Phase.WON and state.room:
        return t("snake.goal-reached"), ""
    if state.phase == Phase.WON:
        return t("snake.you-win"), t("snake.board-filled")
    headline = t("snake.time-up" if "rush" in state.options.rules else "snake.well-done")
    return headline, t("snake.meals", count=state.solo.meals)


def _puzzle_verdict(t: Translator, state: State) -> tuple[str, str]:
    stage = state.options.stage
    assert stage is not None
    if state.phase != Phase.WON:
        return t("snake.puzzling.unsolved"), text.crash_cause(t, state.solo)
    if len(state.moves) > stage.target:
        return t("snake.puzzling.solved"), text.star_times(t, stage)
    detail = t("snake.puzzling.hint-costs" if state.is_hinted else "snake.puzzling.at-par")
    return t("snake.puzzling.solved"), detail


def _goals_passed(host: Host[Options, State], splits: Times) -> Iterator[str]:
    """Those at which this run set a best."""
    t, run = host.context.t, host.run
    for options, result in passed(run.state) if set(run.unranked) <= {CUSTOM} else ():
        if result.score is not None and result.score < splits.get(options.apples, math.inf):
            time = run.mode.score.show(t, result.score)
            yield t("snake.best-on-the-way", count=options.apples, time=time)


def _details(t: Translator, state: State) -> list[Figure]:
    snake, floor = state.solo, len(state.grid.cells) - len(state.rocks)
    pace = f"{state.clock / TICK_RATE / snake.meals:.2f}" if snake.meals else None
    values = {
        "figure.apples": f"{snake.meals:,}",
        "figure.length": f"{len(snake.body):,}",
        "time": text.time_of(state.clock),
        "figure.steps": f"{snake.steps:,}",
        "covered": f"{100 * len(set(snake.body)) // floor}%",
        "per-apple": t("snake.seconds", count=pace) if pace else "—",
    }
    return [Figure(t(f"snake.{name}"), value) for name, value in values.items()]


def _against_ghost(host: Host[Options, State], best: Entry | None) -> str:
    t, run = host.context.t, host.run
    if not best or ghost.REASON not in run.unranked or (lead := bests.lead_over(best, run)) is None:
        return ""
    if run.mode.score.lowest_is_best:
        margin = t("snake.seconds", count=f"{abs(lead) / 1000:.2f}")
    else:
        margin = t("snake.points", count=abs(lead))
    return t(f"snake.ghost-{'ahead' if lead > 0 else 'behind' if lead else 'level'}", margin=margin)


def _offers(host: Host[Options, State]) -> Iterator[Widget]:
    context, options = host.context, host.run.options
    if ghost.REASON in host.run.unranked:
        alone = NewGame("snake", options=options)
        yield offer(context.t("snake.play-alone"), lambda: host.restart(alone), "play")
    if (stage := options.stage) and stage.number is None:  # back to where it can be edited
        back = context.t("snake.my-levels")
        yield offer(back, lambda: host.go(Push(MyLevels(context, stage.name))), "pencil")


def _match(host: Host[Options, State], restart: Callable[[], None]) -> Summary:
    t, run, state = host.context.t, host.run, host.run.state
    winner = champion(state)
    if winner is None:
        headline = t("snake.match-drawn")
    elif players.is_you(run, winner):
        headline = t("snake.you-win")
    else:
        headline = t("snake.match-won", name=players.name(t, run, winner))
    seats = sorted(range(run.options.seats), key=lambda seat: -state.snakes[seat].wins)
    standings = [contestant(host.context, run, seat) for seat in seats]
    figures = [
        Figure(t("snake.rounds"), str(state.round + 1)),
        Figure(t("snake.time"), clock(run.clock_ms)),  # as the history has it, countdowns and all
    ]
    detail = text.round_verdict(t, run)[1]
    return Summary(
        headline, detail, figures, [Column(*standings, gap=4)], (t("snake.rematch"), restart)
    )
