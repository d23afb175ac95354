"""The bar above the board: the level, the counters and the face, and the ways out."""

from functools import partial

from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import Button, Choice, Row, Space, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.setups import Setup
from scenes import places
from scenes.setups import last_options
from scenes.stage import Host

PLAYS_TOURNAMENT = "minesweeper.plays-tournament"


def bar(host: Host[Options, State], gauges: Widget | None, trainer: Widget) -> Widget:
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
        Space(),
        trainer.sized(42, 42),
        link("pencil", "play.set-up", places.GameHome("minesweeper")),
        link("trophy", "common.heroes", places.Heroes("minesweeper", board)),
        Button("", host.open_menu, "menu", tip=t("play.menu")).sized(42, 42),
        gap=8,
    )
    return Row(
        Row(level.sized(height=42), Space(), gap=0).sized(grow=1),
        gauges,
        links.sized(grow=1),
    )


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
