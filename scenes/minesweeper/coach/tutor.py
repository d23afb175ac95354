"""The list of lessons."""

import assets
from engine.shell.canvas import CAPTION
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import Button, Column, Label, Row, Screen, Widget
from games.minesweeper.entry import GAME
from games.minesweeper.lessons import lessons
from games.minesweeper.options import Options
from scenes.places import NewGame


def is_finished(context: Context, lesson: Options) -> bool:
    return context.store.results.has_won(GAME.id, GAME.level(lesson))


def lesson_list(screen: Screen) -> Widget:
    """The set-up screen's panel of lessons."""
    context = screen.context

    def button(name: str, options: Options) -> Widget:
        begin = Home(NewGame("minesweeper", options=options))
        icon = "check" if is_finished(context, options) else None
        return Button(context.t(f"coach.level.{name}"), lambda: screen.go(begin), icon)

    return Column(
        Label(context.t("trainer.tab.course"), CAPTION, screen.accent),
        Row(*(button(*lesson).sized(grow=1) for lesson in lessons(assets).items()), gap=8),
        gap=8,
        pad=14,
        panel=True,
    )
