"""A game's trophies, each of which starts a game that can earn it."""

from collections.abc import Sequence

from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.scene import Home, Push, Route
from engine.store.fairness import DAILY
from engine.store.trophies import Award
from engine.widgets import Column, Icon, Label, ProgressBar, Row, Screen, Tile, Widget
from scenes import places
from scenes.records.heroes.rivalry import play_route
from scenes.setups import with_own_choices


def trophy_tiles(screen: Screen, game: str, awards: Sequence[Award]) -> list[Widget]:
    return [_tile(screen, game, award) for award in awards]


def _tile(screen: Screen, game: str, award: Award) -> Widget:
    t, theme, trophy = screen.context.t, screen.context.canvas.theme, award.trophy
    key = f"trophies.{game}.{trophy.name}"
    words: list[Widget] = [
        Label(t(key), STRONG, theme.gold if award.earned else None, wrap=True),
        Label(t(f"{key}-how"), SMALL, theme.muted, wrap=True),
    ]
    if award.earned:
        words.append(Label(f"✓ {t.date(award.earned)}", CAPTION, theme.gold))
    elif trophy.needed > 1:
        bar = ProgressBar(lambda: award.done / trophy.needed, theme.palette(game)["accent"])
        count = Label(t("trophies.count", done=award.done, total=trophy.needed), CAPTION)
        words.append(Row(bar.sized(height=5, grow=1), count, gap=8))
    cup = Icon("trophy", 28, theme.gold if award.earned else theme.line)
    tile = Tile(
        Row(cup, Column(*words, gap=1).sized(grow=1), gap=10, pad=10),
        lambda: screen.go(_route(screen.context, game, award)),
    )
    tile.name = f"{game} {trophy.name}"
    return tile


def _route(context: Context, game: str, award: Award) -> Route:
    start = award.trophy.start
    if DAILY in award.trophy.unranked:  # the one attempt is not begun by a stray click
        return Push(places.Daily())
    if isinstance(start, str):
        return Push(places.GameHome(game, start))
    if start:
        return Home(places.NewGame(game, with_own_choices(context, game, start)))
    return play_route(context, game, award.trophy.parts[award.next_part][0])
