"""Play together: host a room, pick one that was found, or give an address."""

import contextlib
from collections.abc import Mapping
from functools import partial

from engine.net.discovery import Discovery, Found
from engine.net.invitation import Invitation
from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Column,
    Icon,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    TextField,
    Tile,
    Widget,
    page,
)
from scenes.cabinet import AnyCabinet
from scenes.home.nearby import at_one_screen
from scenes.players.badge import Badge
from scenes.together.entering import HostDialog, JoinDialog
from scenes.together.evenings import EveningsScreen

_ADDRESS = "together.address"


class Rooms(Screen):
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        self._discovery: Discovery | None = None
        self._found: dict[str, Found] = {}
        self._address, self._name = context.preference(_ADDRESS, ""), ""

    def enter(self) -> None:
        super().enter()
        self._discovery = Discovery()

    def cover(self) -> None:
        super().cover()
        self.close()

    def close(self) -> None:
        if self._discovery:
            self._discovery.close()
        self._discovery = None

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._discovery and self._discovery.rooms != self._found:
            self._found = self._discovery.rooms
            self.refresh()

    def build(self) -> Widget:
        panels = Row(self._hosting().sized(grow=2), self._joining().sized(grow=3), gap=16)
        title = self.context.t("launcher.together")
        nearby = at_one_screen(self, self._cabinets.values())
        nights = Button(self.context.t("cup.nights"), self._show_nights, "trophy")
        return page(self, title, panels.sized(grow=1), nearby, beside=Row(nights, self._who()))

    def _who(self) -> Widget:
        """Someone who has never needed a name needs one now."""
        context, player = self.context, self.context.store.players.current
        if player.name:
            return Row(Badge(player), Label(player.name, STRONG, elide=True), gap=8)
        field = TextField(
            self._name,
            self.setter("_name"),
            submit=self._take_name,
            placeholder=context.t("together.name"),
        )
        return Row(Badge(player), field.sized(200, 42), gap=8)

    def _hosting(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        host = Button(t("together.host"), self._host, "plus", kind="primary")
        return Column(
            Label(t("together.host-title"), HEADING),
            Space(),
            Icon("together", 96, self.accent),
            Label(t("together.host-about"), colour=muted, align="center", wrap=True),
            Space(),
            host.focus_first(not self._found),
            pad=18,
            panel=True,
        )

    def _joining(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        rooms: Widget = Scroll(Column(*map(self._room, sorted(self._found.values())), gap=8))
        if not self._found:
            looking = Label(t("together.looking"), colour=muted, align="center", wrap=True)
            rooms = Column(Space(), looking, Space())
        field = TextField(
            self._address,
            self.setter("_address"),
            submit=self._join_typed,
            placeholder=t("together.address"),
            limit=1000,
        )
        join = Button(t("together.join"), self._join_typed, enabled=bool(self._address.strip()))
        return Column(
            Label(t("together.join-title"), HEADING),
            rooms.sized(grow=1),
            Label(t("together.by-address"), CAPTION, muted),
            Row(field.sized(height=44, grow=1), join, gap=8),
            pad=18,
            panel=True,
        )

    def _room(self, room: Found) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        title = t("together.room-of", name=room.owner)
        words = Column(
            Label(title, STRONG, elide=True), Label(str(room.address), SMALL, muted), gap=0
        )
        content = Row(Icon("together", 28, self.accent), words.sized(grow=1), pad=10)
        tile = Tile(content, partial(self._join, str(room.address), "", title))
        tile.name = str(room.address)
        return tile

    def _show_nights(self) -> None:
        self.go(Push(EveningsScreen(self.context)))

    def _host(self) -> None:
        self._take_name()
        self.go(Push(HostDialog(self.context, self._cabinets)))

    def _join_typed(self) -> None:
        """An invitation, or an address that the code may follow."""
        try:
            if Invitation.find(self._address):
                self._join(self._address, "", "")
            elif words := self._address.split():
                self._join(words[0], "".join(words[1:]), words[0])
                self.context.prefer(_ADDRESS, words[0])
        except ArcadeError as error:
            self.context.warn(error)

    def _join(self, address: str, code: str, title: str) -> None:
        self._take_name()
        self.go(Push(JoinDialog(self.context, self._cabinets, address, code, title=title)))

    def _take_name(self) -> None:
        store = self.context.store
        with contextlib.suppress(ValueError):  # none was typed
            if known := store.players.named(self._name.strip()):
                self.context.switch_player(known)
            elif not store.players.current.name:
                store.rename_player(store.players.current, self._name)
