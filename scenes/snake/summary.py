"""What the results panel says about a finished game."""

from collections.abc import Callable

from engine.language import Translator
from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.scene import Push
from engine.store.entry import Entry
from engine.widgets import Button, Column, Icon, Label, Row, Space, Widget
from games.protocol import CUSTOM
from games.setups import Setup
from games.snake.entry import GAME
from games.snake.modes import CAMPAIGN
from games.snake.options import TICK_RATE, Level, Options
from games.snake.referee import achieved, champion, stars_in_reach
from games.snake.rules import milliseconds
from games.snake.state import Phase, State
from scenes.home.ladder import stars as star_row
from scenes.places import GameHome, NewGame
from scenes.snake import bests, ghost, players, text
from scenes.snake.hud.match import contestant
from scenes.snake.hud.splits import split_table
from scenes.snake.levels.screen import MyLevels
from scenes.stage import Figure, Host, Summary


def summarise(
    host: Host[Options, State], best: Entry | None, restart: Callable[[], None]
) -> Summary:
    """`best` is the player's best from before this game."""
    run = host.run
    if run.options.mode == "versus":
        return _match(host, restart)
    t, state, stage = host.context.t, run.state, run.options.stage
    is_best = bests.is_new_best(run, best)
    again = t("snake.try-again" if state.phase == Phase.LOST else "play.again")
    summary = Summary(*_verdict(t, state), _figures(t, state, is_best), again=(again, restart))
    if stage:
        summary = _level(host, stage, summary, restart)
    elif run.options.goal and state.splits:
        summary = summary._replace(extras=[split_table(host.context, run, best)])
    elif state.phase == Phase.WON:
        summary = summary._replace(
            extras=[_trophy(host, t("snake.filled-in", count=state.solo.steps))]
        )
    elif run.unranked or run.level not in run.game.boards:  # else the hero board fills the panel
        summary = summary._replace(extras=[_breakdown(host)])
    buttons = [*_race_button(host, host.entry if is_best else best), *_levels_button(host)]
    return summary._replace(
        detail="\n".join(filter(None, [summary.detail, _comparison(host, best, is_best)])),
        extras=[*summary.extras, *buttons],
    )


def _verdict(t: Translator, state: State) -> tuple[str, str]:
    if state.phase == Phase.LOST:
        return t("snake.game-over"), text.crash_cause(t, state.solo)
    if state.phase == Phase.WON:
        return (
            (t("snake.goal-reached"), "")
            if state.room
            else (t("snake.you-win"), t("snake.board-filled"))
        )
    headline = t("snake.time-up" if "rush" in state.options.rules else "snake.well-done")
    return headline, t("snake.meals", count=state.solo.meals)


def _figures(t: Translator, state: State, is_best: bool) -> list[Figure]:
    is_timed, snake = GAME.mode_of(state.options).score.lowest_is_best, state.solo
    score = Figure(t("snake.score"), f"{snake.score:,}", is_best and not is_timed)
    time = text.stopwatch(milliseconds(state.clock)) if is_timed else text.time_of(state.clock)
    return [
        *([] if state.options.goal else [score]),
        Figure(t("snake.figure.apples"), str(snake.meals)),
        Figure(t("snake.time"), time, is_best and is_timed),
    ]


def _comparison(host: Host[Options, State], best: Entry | None, is_best: bool) -> str:
    """With the ghost, or with the player's best where no hero board shows it."""
    t, run = host.context.t, host.run
    lead = bests.lead_over(best, run) if best else None
    if ghost.REASON in run.unranked and lead is not None:
        is_timed = run.mode.score.lowest_is_best
        margin = t("snake.seconds" if is_timed else "snake.points", count=_margin(lead, is_timed))
        verdict = "ahead" if lead > 0 else "behind" if lead else "level"
        return t(f"snake.ghost-{verdict}", margin=margin)
    if run.level in run.game.boards:
        return ""
    if is_best:
        return t("snake.new-best")
    return t("snake.your-best", best=bests.shown(t, best, run.options)) if best else ""


def _margin(lead: int, is_timed: bool) -> int | str:
    return f"{abs(lead) / 1000:.2f}" if is_timed else abs(lead)


def _race_button(host: Host[Options, State], best: Entry | None) -> list[Widget]:
    context, run = host.context, host.run
    if ghost.REASON in run.unranked:
        alone = NewGame("snake", options=run.options)
        return [Button(context.t("snake.play-alone"), lambda: host.restart(alone), "play")]
    if best is None or run.daily or CAMPAIGN.step_at(run.level) is not None:
        return []

    def race() -> None:
        if new := ghost.race(context, best):
            host.restart(new)

    return [Button(context.t("snake.race"), race, "ghost")]


def _levels_button(host: Host[Options, State]) -> list[Widget]:
    """From a player's own level, back to where it can be edited."""
    context, options = host.context, host.run.options
    if (stage := options.stage) is None or stage.number is not None:
        return []

    def show() -> None:
        host.go(Push(MyLevels(context, stage.name)))

    return [Button(context.t("snake.my-levels"), show, "pencil")]


def _breakdown(host: Host[Options, State]) -> Widget:
    t, state, muted = host.context.t, host.run.state, host.context.canvas.theme.muted
    snake, floor = state.solo, len(state.grid.cells) - len(state.rocks)
    pace = f"{state.clock / TICK_RATE / snake.meals:.2f}" if snake.meals else None
    rows = {
        "figure.length": f"{len(snake.body):,}",
        "covered": f"{100 * len(set(snake.body)) // floor}%",
        "figure.steps": f"{snake.steps:,}",
        "per-apple": t("snake.seconds", count=pace) if pace else "—",
    }
    return Column(
        *(
            Row(Label(t(f"snake.{name}"), SMALL, muted).sized(grow=1), Label(value, CAPTION))
            for name, value in rows.items()
        ),
        gap=2,
    )


def _trophy(host: Host[Options, State], caption: str) -> Widget:
    gold = host.context.canvas.theme.gold
    return Row(Space(), Icon("trophy", 44, gold), Label(caption, STRONG, gold), Space(), gap=8)


def _level(
    host: Host[Options, State], stage: Level, summary: Summary, restart: Callable[[], None]
) -> Summary:
    t, state = host.context.t, host.run.state
    if state.phase != Phase.WON:
        done = f"{text.goal(t, stage)} ({achieved(stage, state.solo):,} / {stage.target:,})"
        extras = [_breakdown(host)] if stage.number else []  # an own level has its buttons
        return summary._replace(detail=f"{summary.detail}\n{done}", extras=extras)
    earned = stars_in_reach(stage, state.clock)
    stars = star_row(earned, 48)
    lines = [summary.detail, text.star_times(t, stage)]  # the first says that the board is full
    summary = summary._replace(
        headline=t("snake.level-done"), detail="\n".join(filter(None, lines))
    )
    if not set(host.run.unranked) <= {CUSTOM}:  # neither the stars nor the next level are earned
        return summary._replace(detail=text.goal(t, stage))
    if stage.number is None:
        return summary._replace(extras=[stars])
    retry, count = Button(t("snake.try-again"), restart, "restart"), len(CAMPAIGN.steps)
    if stage.number < count:
        values = {"level": str(stage.number + 1), "colour": state.options.colour}
        onward = NewGame("snake", Setup(preset="campaign", values=values))
        again = (t("snake.next-level"), lambda: host.restart(onward))
        return summary._replace(extras=[stars, retry], again=again, again_icon="play")
    held = host.context.store.progress("snake", CAMPAIGN).stars
    return summary._replace(
        headline=t("snake.campaign-done"),
        extras=[
            stars,
            _trophy(host, t("snake.stars-held", count=held, most=CAMPAIGN.most_stars * count)),
            retry,
        ],
        again=(t("snake.all-levels"), lambda: host.go(Push(GameHome("snake", CAMPAIGN.name)))),
        again_icon="menu",
    )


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
        Figure(t("snake.time"), text.time_of(state.clock)),
    ]
    detail = text.round_verdict(t, run)[1]
    return Summary(headline, detail, figures, standings, again=(t("snake.rematch"), restart))
