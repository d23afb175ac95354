"""A room between matches: who is there, the evening's score, and what is played next."""

from collections.abc import Mapping

from engine.net.messages import Lobby, Prefer, Request
from engine.net.remote import RemoteSession
from engine.shell.canvas import CAPTION, HEADING, SMALL, TITLE
from engine.shell.context import Context
from engine.shell.scene import Pop, Push
from engine.shell.theme import Colour
from engine.widgets import (
    Button,
    Choice,
    Column,
    Label,
    Row,
    Screen,
    Scroll,
    Widget,
    page,
)
from games.catalog import TOGETHER
from scenes.cabinet import AnyCabinet
from scenes.together import parts
from scenes.together.outside import OutsideDialog
from scenes.together.play import RoomPlay
from scenes.together.setup import SetupForm
from scenes.together.visit import Visit


class LobbyScreen(Screen):
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet], visit: Visit) -> None:
        super().__init__(context)
        assert visit.guest.lobby is not None
        self.visit, self._cabinets, self._lobby = visit, cabinets, visit.guest.lobby
        self._form = SetupForm(self, cabinets, visit)
        self._played: RemoteSession | None = None
        self._shown = self._situation

    def enter(self) -> None:
        self._lobby = self.visit.guest.lobby or self._lobby
        super().enter()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        visit, guest = self.visit, self.visit.guest
        if guest.session is self._played:
            visit.poll()
        if (session := guest.session) and session is not self._played:
            self._played = session
            cabinet = self._cabinets[session.run.game.id]
            self.go(Push(RoomPlay(self.context, cabinet, session, visit)))
        elif guest.failure:
            self.go(Pop())
        elif guest.lobby and self._situation != self._shown:
            self._lobby, self._shown = guest.lobby, self._situation
            self.refresh()

    def back(self) -> None:
        parts.ask_to_leave(self, self.visit, Pop())

    def close(self) -> None:
        self.visit.close()

    def build(self) -> Widget:
        t, lobby = self.context.t, self._lobby
        owner = next((each.occupant.name for each in lobby.members if each.is_owner), None)
        title = t("together.room-of", name=owner) if owner else t("together.room")
        panels = Row(self._people(lobby).sized(grow=1), self._next_match(lobby).sized(grow=1))
        return page(
            self,
            title if len(title) < 20 else t("together.room"),
            panels.sized(grow=1),
            parts.phrases(self.context, self.visit, across=8, has_focus=not self.visit.is_owner),
            beside=self._invitation(),
            width=1100,
        )

    @property
    def accent(self) -> Colour:
        return self.context.canvas.theme.palette(self._form.shown(self._lobby).game.id)["accent"]

    @property
    def _situation(self) -> tuple[object, ...]:
        visit = self.visit
        return visit.guest.lobby, visit.guest.access, visit.is_reconnecting, visit.urls

    def _invitation(self) -> Widget | None:
        if not (code := self.visit.guest.access.code):
            return None
        t, theme, addresses = self.context.t, self.context.canvas.theme, self.visit.addresses

        def figure(name: str, value: Widget) -> Widget:
            return Column(Label(name, CAPTION, theme.muted, "right"), value, gap=0)

        where = Label("\n".join(addresses), SMALL, align="right", wrap=True)
        return Row(
            figure(t("together.address-title"), where.sized(170)),
            figure(t("together.code"), Label(code[:12], TITLE, theme.gold, "right")),
            Button("", self.visit.copy_invitation, "copy", tip=t("together.copy")).sized(42, 42),
            gap=16,
        )

    def _people(self, lobby: Lobby) -> Widget:
        t, me = self.context.t, self.visit.guest.me
        members = sorted(lobby.members, key=lambda member: (member.watches, -member.wins))
        rows = [parts.member_row(self, self.visit, lobby, member) for member in members]
        advice = Label(
            t("together.alone"), SMALL, self.context.canvas.theme.muted, "center", wrap=True
        )
        return Column(
            Label(t("together.people", count=len(members)), HEADING),
            Scroll(Column(*rows, advice if len(rows) == 1 else None, gap=6)).sized(grow=1),
            Button(t("together.outside"), self._invite, "together") if self.visit.is_host else None,
            self._role(lobby, me.team, me.watches) if me else None,
            gap=10,
            pad=16,
            panel=True,
        )

    def _role(self, lobby: Lobby, team: int | None, watches: bool) -> Widget:
        t, teams = self.context.t, range(lobby.teams)
        roles = {"play": t("together.any-team" if teams else "together.i-play")}
        roles |= {str(each): t("together.team", number=each + 1) for each in teams}
        roles["watch"] = t("together.i-watch")

        def choose(role: str) -> None:
            chosen = int(role) if role.isdecimal() else None
            self.visit.guest.tell(Prefer(team=chosen, watches=role == "watch"))

        role = "watch" if watches else str(team) if team in teams else "play"
        return Choice(roles, role, choose).sized(height=38)

    def _next_match(self, lobby: Lobby) -> Widget:
        t, theme, visit = self.context.t, self.context.canvas.theme, self.visit
        players = sum(not member.watches for member in lobby.members)
        most = TOGETHER[self._form.shown(lobby).game.id].most_people
        note = t("together.only-seats", count=most) if players > most else ""
        if visit.is_reconnecting:
            note = t("together.reconnecting")
        elif not visit.is_owner and any(member.is_owner for member in lobby.members):
            note = note or t("together.host-starts")
        elif lobby.has_owner and not visit.is_owner:
            note = t("together.owner-awaited")
        elif not visit.is_owner:
            waits = t("together.awaited", count=lobby.awaited)
            note = waits if lobby.awaited else t("together.starts-soon")
        start = Button(
            t("together.start"), self._start, "play", kind="primary", enabled=players > 0
        )
        return Column(
            *self._form.build(lobby),
            Label(note, SMALL, theme.muted, "center", wrap=True) if note else None,
            start.focus_first() if visit.is_owner else None,
            gap=10,
            pad=16,
            panel=True,
        )

    def _invite(self) -> None:
        self.go(Push(OutsideDialog(self.context, self.visit)))

    def _start(self) -> None:
        self.visit.guest.tell(Request(type="start"))
