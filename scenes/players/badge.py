"""A player's badge: a disc in their colour, with their face or the first letter of their name."""

from collections.abc import Callable

from pygame import Rect

from engine.shell.canvas import CAPTION, STRONG, Canvas, Style
from engine.shell.context import Context
from engine.store.entry import Entry
from engine.store.players import COLOURS, Player
from engine.widgets import Label, Row, Tile, Widget
from games.text import characters


class Badge(Widget):
    def __init__(self, player: Player, size: float = 28) -> None:
        super().__init__()
        self.width = self.height = self._size = size
        self._player = player

    def draw(self, canvas: Canvas) -> None:
        player, size, palette = self._player, self._size, canvas.theme.palette("players")
        disc = Rect(0, 0, canvas.px(size), canvas.px(size))
        disc.center = self.rect.center
        canvas.box(disc, palette[player.colour], size / 2)
        if mark := player.face or player.name:
            first, share = characters(mark.upper())[0], 0.56 if player.face else 0.46
            canvas.text(
                first, disc, Style(round(size * share), bold=True), palette["ink"], "center"
            )
        else:
            canvas.icon("player", disc.center, size * 0.62, palette["ink"])


def person_behind(context: Context, entry: Entry) -> Player:
    """Results from before there were players bear names that may be nobody's here."""
    players = context.store.players
    found = players.named(entry.name, removed_too=True)
    return found or Player(entry.player, entry.name, COLOURS[-1], None)


class NameTag(Widget):
    """Who is playing: their badge and as much of their name as fits, in the middle."""

    def __init__(self, context: Context) -> None:
        super().__init__()
        player = context.store.players.current
        self.children = [Badge(player, 24), Label(player.shown(context.t), CAPTION, elide=True)]

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(24)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect, (badge, name), side = rect, self.children, min(canvas.px(30), rect.width)
        width = min(name.wanted_width(canvas), rect.width - side)
        width = width if rect.width >= canvas.px(70) else 0
        whole = rect.move_to(width=min(side + width, rect.width)).move_to(center=rect.center)
        badge.place(canvas, whole.move_to(width=side))
        name.place(canvas, Rect(whole.x + side, rect.y, width, rect.height))

    def draw(self, canvas: Canvas) -> None:
        for child in self.children:
            if child.rect:
                child.draw(canvas)


def player_tile(
    context: Context,
    player: Player,
    action: Callable[[], object],
    *,
    chosen: bool = False,
    named: bool = True,
    tip: str = "",
) -> Tile:
    """A button with a badge, and the name if there is room for it."""
    name = Label(player.shown(context.t), STRONG, elide=True).sized(grow=1) if named else None
    tile = Tile(Row(Badge(player), name, gap=8, pad=7), action, chosen=chosen, tip=tip)
    tile.name = player.id
    return tile
