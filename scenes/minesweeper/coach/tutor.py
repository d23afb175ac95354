"""A lesson's guide, which lights one deduction at a time and waits for the player to act on it."""

from collections.abc import Callable
from typing import Literal, NamedTuple

import assets
from engine.shell.canvas import CAPTION, HEADING, Style
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import Button, Column, Icon, Label, Row, Screen, Widget
from games.minesweeper.board import Position
from games.minesweeper.coach import Hint, hint
from games.minesweeper.entry import GAME
from games.minesweeper.grid import Cells, first_of
from games.minesweeper.lessons import lessons
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions, text
from scenes.minesweeper.coach.text import on_screen
from scenes.places import NewGame
from scenes.stage import Host


class Task(NamedTuple):
    """What to do next, and the step of a hint that gives the reason."""

    action: Literal["flag", "unflag", "open", "chord"]
    position: Position
    hint: Hint
    step: int = 0


def next_task(state: State) -> Task | None:
    """None outside a lesson, and where a player who went their own way has no short deduction."""
    if not (state.options.lesson and state.moves) or state.is_over:
        return None
    board, position = state.board, state.board.position()
    if wrong := board.flags & ~board.mines:
        return Task("unflag", position, Hint(first_of(wrong)))
    advice = hint(position, state.moves[-1].cell)
    if not advice or not advice.steps or any(step.is_supposed for step in advice.steps):
        return None
    for index, step in enumerate(advice.steps):
        if step.mines & ~board.flags:
            return Task("flag", position, advice, index)
    chords = state.options.lesson == "chords" and advice.steps[-1].rule == "satisfied"
    return Task("chord" if chords else "open", position, advice, len(advice.steps) - 1)


def instruction(context: Context, task: Task, flags: Cells) -> str:
    t, hint = context.t, task.hint
    if task.action == "unflag":
        return t("coach.task.unflag")
    step = hint.steps[task.step]
    action = t(f"coach.task.{task.action}", count=(step.mines & ~flags | step.safe).bit_count())
    return text.joined(t, on_screen(t, task.position, hint)[task.step], action)


def heading(context: Context, lesson: str) -> Widget:
    """The lesson's name and its idea, which stay above the board."""
    t, course = context.t, list(lessons(assets))
    if lesson not in course:  # a save can name any lesson
        return Column()
    name, number = t(f"coach.level.{lesson}"), course.index(lesson) + 1
    title = t("coach.lesson.title", number=number, total=len(course), name=name)
    label = context.keys.label
    idea = t(f"coach.lesson.{lesson}", flag=label(actions.FLAG), open=label(actions.OPEN))
    return Column(
        Label(title, HEADING, context.canvas.theme.palette("minesweeper")["accent"], "center"),
        Label(idea, Style(15), align="center", wrap=True),
        gap=4,
        pad=12,
        panel=True,
    )


def is_finished(context: Context, lesson: Options) -> bool:
    return context.store.results.has_won(GAME.id, GAME.level(lesson))


def checklist(context: Context, just_won: str) -> Widget:
    """Every lesson, with a tick on those that have been won."""
    theme, rows = context.canvas.theme, []
    for name, lesson in lessons(assets).items():
        is_done = name == just_won or is_finished(context, lesson)
        icon = Icon("check", 18, theme.good) if is_done else Icon("right", 18, theme.muted)
        title = context.t(f"coach.level.{name}")
        rows.append(Row(icon, Label(title, colour=None if is_done else theme.muted).sized(grow=1)))
    return Column(*rows, gap=10, pad=16)


def next_lesson(host: Host[Options, State]) -> tuple[str, Callable[[], object]]:
    """The text and action of a button to the next lesson: the first, from outside the course."""
    course, now = lessons(assets), host.run.options.lesson
    later = list(course.values())[list(course).index(now) + 1 if now in course else 0 :]
    new = NewGame("minesweeper", options=later[0] if later else None)
    key = "begin" if now is None else "next" if later else "finish"
    return host.context.t(f"coach.lesson.{key}"), lambda: host.restart(new)


def lesson_list(screen: Screen) -> Widget:
    """The set-up screen's panel of lessons."""
    context = screen.context

    def button(name: str, options: Options) -> Widget:
        begin = Home(NewGame("minesweeper", options=options))
        icon = "check" if is_finished(context, options) else None
        return Button(context.t(f"coach.level.{name}"), lambda: screen.go(begin), icon)

    return Column(
        Label(context.t("coach.lessons"), CAPTION, screen.accent),
        Row(*(button(*lesson).sized(grow=1) for lesson in lessons(assets).items()), gap=8),
        gap=8,
        pad=14,
        panel=True,
    )
