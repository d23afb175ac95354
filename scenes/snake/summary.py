"""What the results panel says about a finished game."""

from collections.abc import Callable

import assets
from engine.shell.scene import Push
from engine.store.results import Entry
from engine.store.settings import Setup
from engine.widgets import Button, Drawing, Widget
from games.snake.campaign import level_count
from games.snake.options import Options, Stage
from games.snake.referee import achieved, champion, stars_in_reach
from games.snake.state import Phase, State
from scenes.places import NewGame, SetUp
from scenes.snake import ghost, players, text
from scenes.snake.hud.stars import draw_stars
from scenes.stage import Figure, Host, Summary


def summarise(
    host: Host[Options, State], best: Entry | None, rival: State | None, restart: Callable[[], None]
) -> Summary:
    """`best` is the record before this game, and `rival` the ghost that it raced."""
    if host.run.options.mode == "versus":
        return _match(host, restart)
    t, run, state = host.context.t, host.run, host.run.state
    snake = state.solo
    record = best.score or 0 if best else 0
    is_record = bool(host.entry and host.entry.ranked and snake.score > record)
    figures = [
        Figure(t("snake.score"), f"{snake.score:,}", is_record),
        Figure(t("snake.figure.length"), str(len(snake.body))),
        Figure(t("snake.time"), text.time_of(state.clock)),
    ]
    if state.phase == Phase.LOST:
        headline, detail = t("snake.game-over"), text.crash_cause(t, snake)
    elif state.phase == Phase.WON:
        headline, detail = t("snake.you-win"), t("snake.board-filled")
    else:
        is_timed = "rush" in run.options.rules
        headline = t("snake.time-up" if is_timed else "snake.well-done")
        detail = t("snake.meals", count=snake.meals)
    again = t("snake.try-again" if state.phase == Phase.LOST else "play.again")
    summary = Summary(headline, detail, figures, again=(again, restart))
    if run.options.stage:
        return _level(host, run.options.stage, summary, restart)
    if rival and best:
        lead = snake.score - record
        verdict = "ahead" if lead > 0 else "behind" if lead else "level"
        summary = summary._replace(
            detail=f"{detail}\n{t(f'snake.ghost-{verdict}', count=abs(lead))}"
        )
    return summary._replace(extras=_ghost_buttons(host, host.entry if is_record else best, rival))


def _ghost_buttons(
    host: Host[Options, State], best: Entry | None, rival: State | None
) -> list[Widget]:
    context, run = host.context, host.run
    if rival:
        alone = NewGame("snake", options=run.options)
        return [Button(context.t("snake.play-alone"), lambda: host.restart(alone), "play")]
    if best is None or not best.ranked or run.daily:
        return []

    def race() -> None:
        if new := ghost.race(context, best, run.options.colour):
            host.restart(new)

    return [Button(context.t("snake.race"), race, "snake/ghost")]


def _level(
    host: Host[Options, State], stage: Stage, summary: Summary, restart: Callable[[], None]
) -> Summary:
    t, state = host.context.t, host.run.state
    if state.phase != Phase.WON:
        done = f"{text.goal(t, stage)} ({achieved(stage, state.solo):,} / {stage.target:,})"
        return summary._replace(detail=f"{summary.detail}\n{done}")
    earned = stars_in_reach(stage, state.clock)
    stars = Drawing(lambda canvas, area: draw_stars(canvas, area, earned, 48)).sized(height=64)
    if stage.number is None:
        detail = text.star_times(t, stage)
        return summary._replace(headline=t("snake.level-done"), detail=detail, extras=[stars])
    if host.run.unranked:  # the next level has not been earned
        return summary._replace(headline=t("snake.level-done"), detail=text.goal(t, stage))
    is_last = stage.number >= level_count(assets)
    values = {"level": str(stage.number + 1), "colour": state.options.colour}
    onward = NewGame("snake", Setup(preset="campaign", values=values))
    return summary._replace(
        headline=t("snake.campaign-done" if is_last else "snake.level-done"),
        detail=text.star_times(t, stage),
        extras=[stars, Button(t("snake.try-again"), restart, "restart")],
        again=(t("snake.all-levels"), lambda: host.go(Push(SetUp("snake"))))
        if is_last
        else (t("snake.next-level"), lambda: host.restart(onward)),
        again_icon="menu" if is_last else "play",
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
    figures = [
        Figure(players.name(t, run, snake.seat), str(snake.wins), snake.seat == winner)
        for snake in state.snakes
    ]
    detail = text.round_verdict(t, run)[1]
    return Summary(headline, detail, figures, again=(t("snake.rematch"), restart))
