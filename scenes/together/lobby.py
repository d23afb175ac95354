"""A room between matches: who is there and what is played next, or else its cup."""

from collections.abc import Mapping

from engine.net import cup
from engine.net.messages import Lobby, Prefer, Request
from engine.net.remote import RemoteSession
from engine.shell.canvas import CAPTION, HEADING, SMALL, TITLE
from engine.shell.context import Context
from engine.shell.events import Input, Key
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
from scenes.cabinet import AnyCabinet
from scenes.together import parts
from scenes.together.cup.card import RoundCard
from scenes.together.cup.planner import Planner
from scenes.together.cup.podium import Podium
from scenes.together.evenings import EveningsScreen
from scenes.together.outside import OutsideDialog
from scenes.together.people import turns_note
from scenes.together.play import RoomPlay
from scenes.together.profile import ProfileDialog
from scenes.together.setup import SetupForm
from scenes.together.visit import Visit


class LobbyScreen(Screen):
    goes_on_covered = True

    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet], visit: Visit) -> None:
        super().__init__(context)
        assert visit.guest.lobby is not None
        self.visit, self._cabinets, self._lobby = visit, cabinets, visit.guest.lobby
        self._form = SetupForm(self, cabinets, visit)
        self._played: RemoteSession | None = None
        self._shown = self._situation
        self._planner = Planner(self, visit, self._lobby)
        self._view: RoundCard | Podium | None = None
        self._view_of: tuple[str, int] | None = None
        """The cup that the view is of, and its rounds so far."""
        self._follow(self._lobby)

    @property
    def is_moving(self) -> bool:
        return self._view is not None and self._view.is_moving

    def enter(self) -> None:
        self._follow(self.visit.guest.lobby or self._lobby)
        super().enter()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        visit, guest = self.visit, self.visit.guest
        if self._view:
            self._view.update(elapsed)
        if guest.session is self._played:
            visit.poll()
        if (session := guest.session) and session is not self._played:
            self._played = session
            cabinet = self._cabinets[session.run.game.id]
            self.go(Push(RoomPlay(self.context, cabinet, session, visit)))
        elif guest.failure:
            self.go(Pop())
        elif guest.lobby and self._situation != self._shown:
            self._follow(guest.lobby)

    def update_covered(self, elapsed: int) -> None:
        guest = self.visit.guest
        if guest.session is self._played and not guest.failure:
            self.visit.poll()
        else:
            self.go(Pop())  # whatever is on top, since a match has begun or the room has gone

    def handle(self, event: Input) -> None:
        """A cup's standings come up by themselves, perhaps while Space is still being tapped."""
        if not (self._view and isinstance(event, Key) and event.name == "space"):
            super().handle(event)

    def on_input(self, event: Input) -> None:
        if not parts.shared_key(self, self.visit, self._cabinets[self._next_game], event):
            super().on_input(event)

    def back(self) -> None:
        if isinstance(self._view, Podium):
            self._view = None
            self.refresh(refocus=True)
        else:
            parts.ask_to_leave(self, self.visit, Pop())

    def close(self) -> None:
        self.visit.close()

    def build(self) -> Widget:
        t, lobby = self.context.t, self._lobby
        if (state := lobby.cup) and isinstance(self._view, RoundCard):
            title = t("cup.round", number=state.played + 1, count=len(state.rounds))
            body = self._view.build(lobby, state)
            return page(self, title, *body, beside=self._invitation(), width=1100)
        if state and isinstance(self._view, Podium):
            onward = Button(t("together.to-lobby"), self.back, "together", kind="primary")
            body = [self._view.build(state).sized(grow=1), onward.focus_first().sized(320)]
            return page(self, self._view.title(state), *body, width=1100)
        owner = next((each.occupant.name for each in lobby.members if each.is_owner), None)
        title = t("together.room-of", name=owner) if owner else t("together.room")
        panels = Row(self._people(lobby).sized(grow=1), self._next_match(lobby).sized(grow=1))
        return page(
            self,
            title if len(title) < 20 else t("together.room"),
            panels.sized(grow=1),
            parts.phrases(self.context, self.visit, has_focus=not self.visit.is_owner),
            beside=self._invitation(),
            width=1100,
        )

    @property
    def accent(self) -> Colour:
        if self._view or self._planner.is_chosen:
            return self.context.canvas.theme.accent
        return self.context.canvas.theme.palette(self._form.shown(self._lobby).game.id)["accent"]

    @property
    def _next_game(self) -> str:
        lobby = self._lobby
        if lobby.cup and lobby.is_in_cup:
            return cup.game_of(lobby.cup.rounds[lobby.cup.played])
        if self._planner.is_chosen and lobby.rounds:
            return cup.game_of(lobby.rounds[0])
        return self._form.shown(lobby).game.id

    @property
    def _situation(self) -> tuple[object, ...]:
        visit = self.visit
        return visit.guest.lobby, visit.guest.access, visit.is_reconnecting, visit.urls

    def _follow(self, lobby: Lobby) -> None:
        """A cup's card or podium comes up once, when the cup has moved on."""
        self._lobby, self._shown, state = lobby, self._situation, lobby.cup
        self._planner.follow(lobby)
        view_of = None if state is None else (state.id, -1 if state.is_over else state.played)
        self.refresh(refocus=view_of != self._view_of)
        if view_of == self._view_of:
            return
        was_there, self._view_of, self._view = self._view_of is not None, view_of, None
        if state and not state.is_over:
            name = state.rounds[state.played]
            self._view = RoundCard(self, self.visit, self._cabinets[cup.game_of(name)], name)
        elif state and (
            was_there or self.visit.guest.id in {one.member for one in state.standings}
        ):
            self._view = Podium(self.context)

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
        nights = Button("", self._show_nights, "trophy", kind="quiet", tip=t("cup.nights"))
        profile = Button(t("together.profile"), self._edit_profile, "pencil", style=CAPTION)
        heading = Label(t("together.people", count=len(members)), HEADING)
        return Column(
            Row(heading.sized(grow=1), nights.sized(34, 30)),
            Scroll(Column(*rows, advice if len(rows) == 1 else None, gap=6)).sized(grow=1),
            profile.sized(height=34),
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
        note, planner = turns_note(t, lobby), self._planner
        if visit.is_reconnecting:
            note = t("together.host-awaited")
        elif not visit.is_owner and any(member.is_owner for member in lobby.members):
            note = note or t("together.host-starts")
        elif lobby.has_owner and not visit.is_owner:
            note = t("together.owner-awaited")
        elif not visit.is_owner:
            waits = t("together.awaited", count=lobby.awaited)
            note = waits if lobby.awaited else t("together.starts-soon")
        verb = t("cup.start" if planner.is_chosen else "together.start")
        can_start = players > 0 and (planner.is_chosen or not self._form.fault)
        start = Button(verb, self._start, "play", kind="primary", enabled=can_start)
        heading: Widget | None = Label(t("cup.title"), HEADING) if planner.is_chosen else None
        if visit.is_owner:
            kinds = {True: t("cup.title"), False: t("cup.single")}
            heading = Choice(kinds, planner.is_chosen, planner.choose).sized(height=36)
        return Column(
            heading,
            *(planner.build() if planner.is_chosen else self._form.build(lobby)),
            Label(note, SMALL, theme.muted, "center", wrap=True) if note else None,
            start.focus_first() if visit.is_owner else None,
            gap=10,
            pad=16,
            panel=True,
        )

    def _edit_profile(self) -> None:
        self.go(Push(ProfileDialog(self.context, self._cabinets, self.visit, self._next_game)))

    def _invite(self) -> None:
        self.go(Push(OutsideDialog(self.context, self.visit)))

    def _start(self) -> None:
        self.visit.guest.tell(Request(type="start-cup" if self._planner.is_chosen else "start"))

    def _show_nights(self) -> None:
        self.go(Push(EveningsScreen(self.context)))
