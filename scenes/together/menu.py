"""The menu of a shared match, which goes on behind it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias

from pygame import Rect

from engine.net.messages import Request
from engine.net.remote import RemoteSession
from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key
from engine.shell.scene import Pop, Push
from engine.widgets import Button, Column, Confirm, Label, Row, Screen, Scroll, Widget, dialog
from scenes import actions
from scenes.play.screen import Play
from scenes.together import parts
from scenes.together.visit import Visit

Offer: TypeAlias = tuple[str, str, Callable[[], object]]
"""A button's text key, its icon and its action."""
_ROWS_IN_VIEW = 7


class RoomMenu(Screen):
    is_overlay = True

    def __init__(
        self, play: Play, session: RemoteSession, visit: Visit, ways_on: Sequence[Offer]
    ) -> None:
        super().__init__(play.context)
        self.game, self._play, self._session, self._visit = play.game, play, session, visit
        self._ways_on = ways_on
        self._was_running = session.is_running
        self._is_a_round = bool(visit.guest.lobby and visit.guest.lobby.is_in_cup)
        self._end = "cup.end-round" if self._is_a_round else "together.end"

    @property
    def is_moving(self) -> bool:
        return self._play.is_moving

    @property
    def toast_area(self) -> Rect | None:
        return self._play.toast_area

    def build(self) -> Widget:
        t, visit, muted = self.context.t, self._visit, self.context.canvas.theme.muted
        notes = [t("together.goes-on")] if self._was_running else []
        if code := visit.guest.access.code:
            notes.append(t("together.invitation", address=visit.addresses[0], code=code))
        end = Button(t(self._end), partial(self._close_and, self._ask_to_end), "flag").sized(grow=1)
        people = Push(_People(self.context, visit))
        remove = Button(t("together.remove-someone"), lambda: self.go(people), "player")
        copy = Button(t("together.copy"), visit.copy_invitation, "copy").sized(grow=1)
        who = [copy] * bool(visit.guest.access.key) + [remove.sized(grow=1)] * visit.is_owner
        onward = [
            Button(t(key), partial(self._close_and, act), icon).sized(grow=1)
            for key, icon, act in self._ways_on
        ]
        leave = Button(
            t("together.leave"), partial(self._close_and, self._play.leave), "exit"
        ).sized(grow=1)
        return dialog(
            t("play.menu"),
            Label("\n".join(notes), SMALL, muted, "center", wrap=True),
            Button(t("together.back-to-game"), self.back, "play", kind="primary"),
            parts.phrases(self.context, visit),
            Row(*onward) if onward else None,
            Row(*who) if who else None,
            Row(end if visit.is_owner and self._was_running else None, leave),
            width=600,
        )

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._was_running != self._session.is_running and not self._play.routes:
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

    def _ask_to_end(self) -> None:
        t, stop = self.context.t, partial(self._visit.guest.tell, Request(type="stop"))
        run = self._session.run
        counts = self._is_a_round or run.game.ending(run.options)
        text = t("together.end-counts" if counts else "together.end-void")
        self._play.go(
            Push(Confirm(self.context, t(f"{self._end}-title"), text, t(self._end), stop))
        )

    def _close_and(self, act: Callable[[], object]) -> None:
        self.go(Pop())
        act()


class _People(Screen):
    """For the owner, to remove someone without going back to the lobby."""

    is_overlay = True

    def __init__(self, context: Context, visit: Visit) -> None:
        super().__init__(context)
        self._visit, self._lobby = visit, visit.guest.lobby

    def build(self) -> Widget:
        t, lobby = self.context.t, self._lobby
        assert lobby is not None
        rows = [parts.member_row(self, self._visit, lobby, member) for member in lobby.members]
        listed = Scroll(Column(*rows, gap=6)).sized(height=48 * min(len(rows), _ROWS_IN_VIEW))
        return dialog(t("together.remove-someone"), listed, Button(t("common.done"), self.back))

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._lobby != self._visit.guest.lobby:
            self._lobby = self._visit.guest.lobby
            self.refresh()
