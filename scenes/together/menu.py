"""The menu of a shared match, which goes on behind it."""

from engine.net.messages import Request
from engine.net.remote import RemoteSession
from engine.shell.canvas import SMALL, Canvas
from engine.shell.events import Click, Input, Key
from engine.shell.scene import Pop
from engine.widgets import Button, Label, Row, Screen, Widget, dialog
from scenes import actions
from scenes.play.screen import Play
from scenes.together import parts
from scenes.together.visit import Visit


class RoomMenu(Screen):
    is_overlay = True

    def __init__(self, play: Play, session: RemoteSession, visit: Visit) -> None:
        super().__init__(play.context)
        self.game, self._play, self._session, self._visit = play.game, play, session, visit
        self._was_running = session.is_running

    @property
    def is_moving(self) -> bool:
        return self._play.is_moving

    def build(self) -> Widget:
        t, visit, muted = self.context.t, self._visit, self.context.canvas.theme.muted
        notes = [t("together.goes-on")] if self._was_running else []
        if code := visit.guest.access.code:
            notes.append(t("together.invitation", address=visit.addresses[0], code=code))
        end = Button(t("together.end"), self._end, "flag").sized(grow=1)
        leave = Button(t("together.leave"), self._leave, "exit").sized(grow=1)
        return dialog(
            t("play.menu"),
            Label("\n".join(notes), SMALL, muted, "center", wrap=True),
            Button(t("together.back-to-game"), self.back, "play", kind="primary"),
            parts.phrases(self.context, visit, across=4),
            Row(end if visit.is_owner and self._was_running else None, leave),
            width=520,
        )

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self._play.begin_frame(elapsed)
        self._play.update(elapsed)
        is_past = self._visit.guest.session is not self._session
        if is_past or self._was_running != self._session.is_running:
            self.back()

    def draw(self, canvas: Canvas) -> None:
        self._play.draw(canvas)
        super().draw(canvas)

    def handle(self, event: Input) -> None:
        if isinstance(event, Key | Click) and not event.down:  # or a held key would stay held
            self._play.on_input(event)
        super().handle(event)

    def on_input(self, event: Input) -> None:
        if self.context.keys.pressed(event, actions.MENU):
            self.back()
        else:
            super().on_input(event)

    def _end(self) -> None:
        self._visit.guest.tell(Request(type="stop"))
        self.back()

    def _leave(self) -> None:
        self.go(Pop())
        self._play.leave()
