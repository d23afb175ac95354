"""What the coach adds to the results panel."""

from functools import partial

from engine.language import clock
from engine.shell.canvas import CAPTION
from engine.widgets import Button, Column, Label, Progress, Row, Space, Widget, rows_of
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import text
from scenes.minesweeper.coach import tutor
from scenes.minesweeper.coach.coaching import Coaching
from scenes.minesweeper.coach.text import verdict
from scenes.stage import Host, Summary

_MOST_LISTED = 40
_REVIEWED_AT_ONCE = 1000
"""On a board with no more cells, a progress bar would only flicker."""


def reviewed(host: Host[Options, State], coaching: Coaching, summary: Summary) -> Summary:
    t, state = host.context.t, host.run.state
    detail = ""
    shown = coaching.explanation.result
    if guess := (shown and shown.guess) or coaching.verdict.result:
        detail = verdict(t, guess)
    elif state.is_won and coaching.survived.result == []:
        detail = t("coach.result.flawless")
    if state.is_won and (lesson := state.options.lesson):
        return Summary(
            t("coach.lesson.done"),
            detail,
            extras=[tutor.checklist(host.context, lesson)],
            again=tutor.next_lesson(host),
            again_icon="play",
        )
    survived = _survived(host, coaching)
    return summary._replace(
        detail=detail,
        figures=() if state.options.lesson else summary.figures,
        extras=[*summary.extras, survived] if survived else summary.extras,
    )


def _survived(host: Host[Options, State], coaching: Coaching) -> Widget | None:
    t, state = host.context.t, host.run.state
    if coaching.survived.is_running and state.board.grid.size > _REVIEWED_AT_ONCE:
        label = Label(t("coach.result.reviewing"), CAPTION, align="center")
        return Column(label, Progress(lambda: coaching.reviewed), gap=4)
    if not (guesses := coaching.survived.result):
        return None
    began = state.moves[0].ms
    buttons: list[Widget] = [
        Button(
            f"{clock(guess.move.ms - began)} · {text.percent(guess.chance)}%",
            partial(coaching.revisit, guess),
            style=CAPTION,
        ).sized(height=30, grow=1)
        for guess in guesses[:_MOST_LISTED]
    ]
    buttons += [Space() for _ in range(-len(buttons) % 3)]
    heading = t("coach.result.survived", count=len(guesses))
    return Column(
        Label(heading, CAPTION, host.context.canvas.theme.muted, "center", wrap=True),
        *(Row(*row, gap=6) for row in rows_of(3, buttons)),
        gap=6,
    )
