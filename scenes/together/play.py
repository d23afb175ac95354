"""The play screen of a shared match, which nobody can pause or save."""

from pygame import Rect

from engine.net.messages import Request
from engine.net.remote import RemoteSession
from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Home, Pop, Push
from engine.store.entry import Entry
from engine.ticker import SECOND
from engine.widgets import Button, Widget
from games.protocol import Seat
from scenes import actions, names
from scenes.cabinet import AnyCabinet
from scenes.play.autosave import Autosave
from scenes.play.results import ResultsCard
from scenes.play.screen import Play
from scenes.stage import Policy, Summary
from scenes.together import parts
from scenes.together.menu import Offer, RoomMenu
from scenes.together.visit import Visit

_GREETING_MS = 5000
_LAST_LOOK = 6 * SECOND
"""At the end of a cup's round, before the standings."""
_MENUS_OWN_KEYS = {"return", "pad-a"}
"""A game may have these too, but they count as keys of play only for someone who has used them."""


class _Recorder(Autosave):
    """It records the player's results from the confirmed game."""

    _session: RemoteSession

    def record_leaving(self) -> None:
        """Whoever leaves in the middle keeps the game so far."""
        session = self._session
        if session.seat is not None and session.confirmed.tick and not session.results:
            self._record(session.seat)
        elif session.seat is not None and session.confirmed.tick and session.confirmed.has_replay:
            # Others may have played on, or the start of the match has only now arrived.
            self._context.store.extend_replay(session.confirmed)

    def _record(self, seat: Seat) -> Entry:
        context, session = self._context, self._session
        if session.seat is None or not session.confirmed.tick:
            return self._unstored(seat)
        return context.store.finish(session.confirmed, context.player, seat=seat)


class _Panel(ResultsCard):
    @property
    def _play(self) -> "RoomPlay":
        assert isinstance(self._host, RoomPlay)
        return self._host

    def summary(self) -> Summary:
        t, summary = self._context.t, super().summary()
        session, guest = self._play.remote, self._play.visit.guest
        if session.has_ended and not session.confirmed.is_over:  # so nobody has won or lost
            reason = t.explain(guest.failure) if guest.failure else ""
            reason = t("together.problem.too-slow") if session.is_too_slow else reason
            return summary._replace(headline=t("together.cut-short"), detail=reason)
        if session.has_ended and guest.lobby and not self._play.is_a_round:
            lines = (self._play.next_match, summary.detail, parts.evening_score(t, guest.lobby))
            return summary._replace(detail="\n".join(filter(None, lines)))
        return summary

    def main_button(self, summary: Summary) -> Widget:
        t, play = self._context.t, self._play
        if play.session.is_running and summary.again:  # such as another life
            return super().main_button(summary)
        if play.session.is_running:
            return Button(t("together.others-play"), play.open_menu, "clock").focus_first()
        if play.can_rematch:
            tip = self._context.keys.tip(t("together.rematch"), actions.RESTART)
            return Button(t("together.rematch"), play.rematch, "restart", kind="primary", tip=tip)
        onward = "cup.standings" if play.is_a_round else "together.to-lobby"
        text = t("together.leave" if play.visit.guest.failure else onward)
        return Button(text, play.to_lobby, "together", kind="primary")

    def other_actions(self) -> list[Offer]:
        play = self._play
        if play.can_rematch:
            return [("together.to-lobby", "together", play.to_lobby), self._chat]
        return [] if play.visit.guest.failure else [self._chat]

    @property
    def _chat(self) -> Offer:
        return ("play.menu", "menu", self._host.open_menu)


class RoomPlay(Play):
    policy = Policy(may_pause=False, may_save=False, may_restart=False, may_rank=False)
    autosave: _Recorder
    autosave_type = _Recorder
    card_type = _Panel
    goes_on_covered = True

    def __init__(
        self, context: Context, cabinet: AnyCabinet, session: RemoteSession, visit: Visit
    ) -> None:
        self.visit, self.remote = visit, session
        self.is_a_round = bool(visit.guest.lobby and visit.guest.lobby.is_in_cup)
        self._since_end = 0
        self._chosen_at_start = _chosen(context, visit)
        self._unused_keys = set(_MENUS_OWN_KEYS)
        super().__init__(context, cabinet, session)
        self._shown = self._situation

    @property
    def toast_area(self) -> Rect:
        return self.stage.toast_area

    @property
    def can_rematch(self) -> bool:
        is_barred = self.is_a_round or self.session.is_running or self.visit.guest.failure
        return self.visit.is_owner and not is_barred

    @property
    def next_match(self) -> str:
        """What the owner has chosen since this match began, if anything."""
        chosen = _chosen(self.context, self.visit)
        is_news = chosen != self._chosen_at_start
        return self.context.t("together.next-is", name=chosen) if is_news else ""

    def _ways_on(self) -> list[Offer]:
        """For the menu, where the keys of play do work."""
        if self.session.is_running:
            return []
        again = [("together.rematch", "restart", self.rematch)] if self.can_rematch else []
        return [*again, ("together.to-lobby", "together", self.to_lobby)]

    def rematch(self) -> None:
        if self.can_rematch:
            self.visit.guest.tell(Request(type="start"))

    def to_lobby(self) -> None:
        self.go(Pop())

    def leave(self) -> None:
        parts.ask_to_leave(self, self.visit, Home())

    def open_menu(self) -> None:
        if self.visit.guest.failure:  # the room has gone, and with it all that the menu offers
            self.to_lobby()
        else:
            self.go(Push(RoomMenu(self, self.remote, self.visit, self._ways_on())))

    def handle(self, event: Input) -> None:
        if isinstance(event, Key) and event.down and event.intent == "accept":
            if not self.card:
                self._unused_keys.discard(event.name)
            elif self._is_key_of_play(event) and not self._offers_a_life:
                return
        super().handle(event)

    def on_input(self, event: Input) -> None:
        if self.context.keys.pressed(event, actions.RESTART):
            self.rematch()
        elif not parts.shared_key(self, self.visit, self.cabinet, event):
            super().on_input(event)

    def update_covered(self, elapsed: int) -> None:
        if self.visit.guest.session is self.remote:
            self.begin_frame(elapsed)
            self.update(elapsed)
        else:
            self.go(Pop())  # whatever is on top, since the next match has begun

    def update(self, elapsed: int) -> None:
        guest, session = self.visit.guest, self.remote
        if guest.session is session:
            self.visit.poll()
        is_past = guest.session is not session
        if (is_past or guest.failure) and not session.has_ended:
            session.drain()
        super().update(elapsed)
        if session.has_ended and not self.entry:  # it was cut short, between two ticks
            self._tick()
        if self._shown != self._situation:
            if self.next_match not in ("", self._shown[-1]) and not self.visit.is_owner:
                self.context.toasts.show(self.next_match)
            self._shown = self._situation
            self.refresh(refocus=True)
        self._since_end += elapsed if self.is_a_round and session.has_ended else 0
        is_cup_on = not self.is_a_round and guest.lobby and guest.lobby.is_in_cup
        is_awaited = (is_cup_on or self._since_end > _LAST_LOOK) and not guest.failure
        if (is_past or is_awaited) and not self._is_covered:
            self.to_lobby()  # which goes straight on to the new match

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self.session.is_running and (notice := self._notice):
            text, field = self.context.t(f"together.{notice}"), self.stage.field.rect
            centre = (field.centerx, field.top + field.height // 6)
            canvas.badge(text, STRONG, fill=canvas.theme.panel, pad=(16, 8), center=centre)

    def close(self) -> None:
        self.autosave.record_leaving()
        super().close()

    def _is_key_of_play(self, key: Key) -> bool:
        action = self.context.keys.action(key, self.cabinet.actions)
        return action is not None and key.name not in self._unused_keys

    @property
    def _offers_a_life(self) -> bool:
        return bool(self.session.is_running and self.card and self.card.summary().again)

    @property
    def _notice(self) -> str | None:
        session = self.remote
        notices = {
            "reconnecting": self.visit.is_reconnecting,
            "get-ready": session.is_waiting,
            "stalled": session.is_stalled and not self.visit.is_host,
            "you-watch": session.seat is None and session.run.clock_ms < _GREETING_MS,
        }
        return next((notice for notice, holds in notices.items() if holds), None)

    @property
    def _situation(self) -> tuple[bool, bool, str, str]:
        guest = self.visit.guest
        score = parts.evening_score(self.context.t, guest.lobby) if guest.lobby else ""
        return self.session.is_running, guest.failure is None, score, self.next_match


def _chosen(context: Context, visit: Visit) -> str:
    """The game and the mode that the lobby shows."""
    if (lobby := visit.guest.lobby) is None:
        return ""
    t, game = context.t, lobby.setup.game
    if lobby.offers_cup:
        return t("cup.title")
    mode = names.mode_name(t, game, context.games[game].mode(lobby.setup.preset))
    return f"{t(f'{game}.title')} · {mode}"
