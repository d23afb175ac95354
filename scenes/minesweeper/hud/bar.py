"""The bar above the board: the level, the counters and the face, and the ways out."""

from collections.abc import Callable
from functools import partial

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import Button, Choice, Row, Space, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.setups import Setup
from scenes import places
from scenes.players.badge import NameTag
from scenes.setups import last_options
from scenes.stage import Host

PLAYS_TOURNAMENT = "minesweeper.plays-tournament"
_LEAST_FOR_LEVELS = 150


class Bar(Widget):
    def __init__(self, level: Widget, gauges: Widget | None, name: Widget, links: Widget) -> None:
        super().__init__()
        self.children = [level, gauges or Space(), name, links]

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect  # the rest waits for the board's place: see `Lined`

    def centre_on(self, canvas: Canvas, x: int) -> None:
        (level, gauges, name, links), rect, gap = self.children, self.rect, canvas.px(8)
        middle = rect.move_to(width=gauges.wanted_width(canvas)).move_to(centerx=x)
        end = rect.move_to(width=links.wanted_width(canvas)).move_to(right=rect.right)
        left = rect.move_to(width=middle.left - gap - rect.left)
        right = Rect(middle.right + gap, rect.y, end.left - middle.right - 2 * gap, rect.height)
        if left.width < min(canvas.px(_LEAST_FOR_LEVELS), right.width):
            left, right = right, left
        for widget, area in ((level, left), (gauges, middle), (name, right), (links, end)):
            widget.place(canvas, area)


class Lined(Widget):
    """A screen with the face over its board, which beside the results may be off the middle."""

    def __init__(self, screen: Widget, top: Bar, middle: Callable[[], int]) -> None:
        super().__init__()
        self.children, self._top, self._middle = [screen], top, middle

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        self.children[0].place(canvas, rect)
        self._top.centre_on(canvas, self._middle())


def bar(host: Host[Options, State], gauges: Widget | None, trainer: Widget) -> Bar:
    t, run = host.context.t, host.run
    names = {level: t(f"minesweeper.level.{level}") for level in quick_levels(host.context)}
    occasion = run.options.occasion
    special = occasion and t(f"minesweeper.level.{occasion.split('/')[0]}")
    level = Choice(
        names, special or run.options.size_name or t("common.custom"), partial(change_level, host)
    )

    def link(icon: str, tip: str, place: places.GameHome | places.Heroes) -> Widget:
        return Button("", lambda: host.go(Push(place)), icon, tip=t(tip)).sized(42, 42)

    board = run.level if run.level in run.game.boards else None
    links = Row(
        trainer.sized(42, 42),
        link("pencil", "play.set-up", places.GameHome("minesweeper")),
        link("trophy", "common.heroes", places.Heroes("minesweeper", board)),
        Button("", host.open_menu, "menu", tip=t("play.menu")).sized(42, 42),
        gap=8,
    )
    return Bar(Row(level.sized(height=42), Space(), gap=0), gauges, NameTag(host.context), links)


def quick_levels(context: Context) -> tuple[str, str, str]:
    """Those of the bar and of the keys 1, 2 and 3. The first is the small one last played."""
    is_tournament = context.preference(PLAYS_TOURNAMENT, False)
    return "tournament" if is_tournament else "beginner", "intermediate", "expert"


def change_level(host: Host[Options, State], level: str) -> None:
    """A board that was fixed says nothing of the start, so the player's own choice stays."""
    options = host.run.options
    chosen = last_options(host.context, "minesweeper") if options.layout else options
    values = {"start": str(host.run.game.values(chosen)["start"])}
    host.restart(places.NewGame("minesweeper", Setup(preset=level, values=values)))
