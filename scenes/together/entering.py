"""The dialogs on the way into a room: opening one's own, and giving the code of another."""

from collections.abc import Mapping

from engine.net.guest import Guest
from engine.net.hosting import Hosting
from engine.net.invitation import Invitation
from engine.net.messages import RoomSetup
from engine.net.plan import room_modes
from engine.problem import ArcadeError
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Replace
from engine.store.paths import player_folder
from engine.widgets import Button, Label, Row, Screen, TextField, Toggle, Widget, dialog
from games.catalog import TOGETHER
from scenes import last_room
from scenes.cabinet import AnyCabinet
from scenes.together.lobby import LobbyScreen
from scenes.together.visit import IN_A_ROOM, Visit, kept_ticket, own_occupant


class _Entering(Screen):
    is_overlay = True

    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        self._guest: Guest | None = None
        self._hosting: Hosting | None = None
        self._problem: ArcadeError | None = None

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if (guest := self._guest) is None:
            return
        guest.poll()
        if guest.lobby:
            visit = Visit(self.context, guest, self._hosting)
            self._guest = self._hosting = None  # they are the lobby's now
            self.go(Replace(LobbyScreen(self.context, self._cabinets, visit)))
        elif guest.failure:
            self._fail(guest.failure)

    def close(self) -> None:
        for each in (self._hosting, self._guest):
            if each:
                each.close()
        self._guest = self._hosting = None

    def _fail(self, problem: ArcadeError) -> None:
        self.close()
        self._problem = problem
        self.refresh(refocus=True)

    def _status(self, text: str) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        if self._problem:
            return Label(t.explain(self._problem), SMALL, theme.danger, "center", wrap=True)
        return Label(text, SMALL, theme.muted, "center", wrap=True)


class HostDialog(_Entering):
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        super().__init__(context, cabinets)
        games = [game for game in cabinets if game in TOGETHER]
        last = context.preference("launcher.game", "")
        game = last if last in games else games[-1]
        setup, store = RoomSetup(game=game, preset=next(iter(room_modes(game)))), context.store
        folder = player_folder(store.folder, store.players.current.id)
        self._hosting = Hosting(setup, folder / "room.json")

    def build(self) -> Widget:
        t = self.context.t
        status = self._status(t("together.opening"))
        return dialog(t("together.host"), status, Button(t("common.cancel"), self.back))

    def update(self, elapsed: int) -> None:
        try:
            if (hosting := self._hosting) and not self._guest and hosting.is_ready():
                occupant = own_occupant(self.context, self._cabinets)
                self._guest = Guest(
                    hosting.owners_invitation, occupant, ticket=kept_ticket(self.context)
                )
        except ArcadeError as error:
            self._fail(error)
        super().update(elapsed)


class JoinDialog(_Entering):
    def __init__(
        self,
        context: Context,
        cabinets: Mapping[str, AnyCabinet],
        address: str,
        code: str,
        *,
        title: str = "",
        name: str | None = None,
        watches: bool = False,
    ) -> None:
        """`address` may be an invitation. With that or a code, it joins at once.

        Raises ArcadeError if it is neither.
        """
        if context in IN_A_ROOM:
            raise ArcadeError("together.problem.in-a-room")
        super().__init__(context, cabinets)
        self._invitation, self._code = Invitation.typed(address), code
        self._title = title or (
            context.t("together.join-title") if self._invitation.key else address
        )
        self._name, self._watches = name, watches
        self._join()
        last_room.forget(context)  # or a room that has gone would stay on the launcher

    def build(self) -> Widget:
        t, is_joining = self.context.t, self._guest is not None
        field = TextField(self._code, self._type, placeholder=t("together.code"), limit=32)
        can_join = bool(self._invitation.key or self._code.strip()) and not is_joining
        join = Button(t("together.join"), self._join, "play", kind="primary", enabled=can_join)
        return dialog(
            self._title[:40],
            None if self._invitation.key else field.focus_first(),
            self._status(t("together.joining" if is_joining else "together.code-about")),
            Toggle(t("together.only-watch"), self._watches, self.setter("_watches")),
            Row(Button(t("common.cancel"), self.back).sized(grow=1), join.sized(grow=1)),
        )

    def _type(self, code: str) -> None:
        self._code, self._problem = code, None

    def _join(self) -> None:
        if not (self._invitation.key or self._code.strip()):
            return
        occupant = own_occupant(self.context, self._cabinets)
        occupant = occupant.model_copy(update={"name": self._name or occupant.name})
        invitation, ticket = self._invitation._replace(code=self._code), kept_ticket(self.context)
        self._guest = Guest(invitation, occupant, watches=self._watches, ticket=ticket)
        self._problem = None
