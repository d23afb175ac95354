"""Records that the player has lost: hearing of them, and going after them."""

from engine.shell.context import Context
from engine.shell.scene import Home, Route
from engine.store.entry import Entry
from engine.store.holders import Fall, fallen
from engine.widgets import Button, Screen, Widget
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.names import level_name
from scenes.setups import with_own_choices

_HEARD = "heroes.heard"
"""The row of the last result that the player has been shown to have beaten a record of theirs."""


def news(context: Context) -> list[Fall]:
    """The latest first."""
    return fallen(context.store.results, context.preference(_HEARD, 0))


def mark_heard(context: Context, falls: list[Fall]) -> None:
    if falls:
        context.prefer(_HEARD, falls[0].number)


def headline(context: Context, fall: Fall) -> str:
    t, record = context.t, fall.record
    board = level_name(t, context.games[record.game], record.level)
    return t("heroes.fallen", name=record.name, game=t(f"{record.game}.title"), board=board)


def play_route(context: Context, game: str, level: str) -> Route:
    setup = with_own_choices(context, game, context.games[game].setup_at(level))
    return Home(places.NewGame(game, setup))


def race_button(screen: Screen, cabinet: AnyCabinet, record: Entry) -> Widget | None:
    """Only for a record that has a ghost."""
    context = screen.context
    if not (cabinet.has_ghost(record) and context.store.replays.has(record.replay)):
        return None

    def race() -> None:
        new = cabinet.race(context, record)
        screen.go(Home(new) if new else play_route(context, record.game, record.level))

    return Button(context.t("heroes.race"), race, "ghost")
