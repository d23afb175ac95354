"""The list of players, beside the name and the badge of the current one."""

from functools import partial

from engine.shell.canvas import CAPTION, SMALL
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.store.players import COLOURS, Player
from engine.widgets import (
    Button,
    Column,
    Confirm,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    Tile,
    Widget,
    page,
    rows_of,
)
from scenes.players.badge import Badge, player_tile
from scenes.players.merge import MergePlayers
from scenes.players.name import NameField
from scenes.players.picker import AddPlayer

FACES = (None, *"🐱🐶🦊🐼🐸🐙🦄🐝🚀👾🌻🍉⚽🎸👑")
_ACROSS = 8


def look_rows(context: Context) -> list[Widget]:
    """The colours and the faces that the current player can choose from."""
    t, muted, players = context.t, context.canvas.theme.muted, context.store.players
    player = players.current

    def tile(offered: Player, tip: str = "") -> Widget:
        change = partial(players.change, player.id, colour=offered.colour, face=offered.face)
        badge = Row(Space(), Badge(offered, 36), Space(), gap=0, pad=6)
        made = Tile(badge, change, chosen=offered == player, tip=tip)
        made.name = tip or f"face {offered.face}"
        return made.sized(grow=1)

    colours = [tile(player._replace(colour=one), t(f"players.colour.{one}")) for one in COLOURS]
    faces = [tile(player._replace(face=face)) for face in FACES]
    return [
        Label(t("players.colours"), CAPTION, muted),
        Row(*colours, gap=6),
        Label(t("players.faces"), CAPTION, muted),
        *(Row(*row, gap=6) for row in rows_of(_ACROSS, faces)),
    ]


class Players(Screen):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._players, self._name = context.store.players, NameField(context)

    def build(self) -> Widget:
        context, t, current = self.context, self.context.t, self._players.current
        tiles = [
            player_tile(context, one, partial(self._switch, one), chosen=one.id == current.id)
            .focus_first(one.id == current.id)
            for one in self._players.all()
        ]  # fmt: skip
        add = Button(t("players.add-title"), lambda: self.go(Push(AddPlayer(context))), "plus")
        merge = Button(t("players.merge"), self._merge) if len(tiles) > 1 else None
        everyone = Column(Scroll(Column(*tiles, gap=8)), add, merge).sized(230)
        body = Row(everyone, self._editor(current, can_remove=len(tiles) > 1), gap=16)
        return page(self, t("players.title"), body.sized(grow=1), width=860)

    def cover(self) -> None:
        super().cover()
        self._name.commit()

    def close(self) -> None:
        self._name.commit()

    def _editor(self, player: Player, *, can_remove: bool) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        remove = Button(t("players.remove"), self._ask_to_remove, "trash", kind="danger")
        return Column(
            Row(Badge(player, 72), self._name.build().sized(height=44, grow=1), gap=16),
            *look_rows(self.context),
            Space(),
            Label(t("players.about"), SMALL, muted, wrap=True),
            Row(
                remove if can_remove else None,
                Space(),
                Button(t("common.done"), self.back, kind="primary").sized(130),
            ),
            gap=8,
            pad=18,
            panel=True,
        ).sized(grow=1)

    def _switch(self, player: Player) -> None:
        self._name.commit()
        self.context.switch_player(player)

    def _merge(self) -> None:
        self.go(Push(MergePlayers(self.context)))

    def _ask_to_remove(self) -> None:
        self._name.commit()
        t, player = self.context.t, self._players.current
        title = t("players.remove-title", name=player.shown(t))
        remove = partial(self._players.remove, player)
        ask = Confirm(self.context, title, t("players.remove-text"), t("players.remove"), remove)
        self.go(Push(ask))
