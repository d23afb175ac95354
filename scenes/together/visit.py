"""This window's stay in a room, which may be its own."""

import sys
import time
from collections.abc import Mapping, Sequence
from weakref import WeakSet

from engine.net.address import Address, confined_to, shown
from engine.net.discovery import Announcement, Discovery
from engine.net.guest import Guest
from engine.net.hosting import Hosting
from engine.net.invitation import Invitation
from engine.net.keys import new_key
from engine.net.messages import PHRASES, BoardPart, Choose, Guessing, Placing, RoomSetup, Ticket
from engine.net.router import PortMapping
from engine.shell import sounds
from engine.shell.context import Context
from engine.store.evenings import Entrant, Evenings, match_key, rivalries
from games.protocol import Occupant
from games.setups import Setup
from scenes import last_room
from scenes.cabinet import AnyCabinet

_PARTS_A_SECOND = 60
"""Well within what a room takes from a guest."""
_TICKET = "together.ticket"
_OPENED = "together.opened-room"
"""The last room for which the player had the router asked."""
IN_A_ROOM: WeakSet[Context] = WeakSet()
"""A window is in one room at a time."""


def kept_ticket(context: Context) -> Ticket | None:
    """For the player's seat in the last room, in case the program was killed there."""
    try:
        return Ticket.model_validate_json(context.preference(_TICKET, ""))
    except ValueError:
        return None


def own_occupant(context: Context, cabinets: Mapping[str, AnyCabinet]) -> Occupant:
    """The current player, with their look for every game, and one colour for all of them."""
    occupant = context.occupant()
    for cabinet in cabinets.values():
        occupant = cabinet.dress(context, occupant)
    player = context.store.players.current
    own = {"colour": player.colour} | ({"face": player.face} if player.face else {})
    return occupant.model_copy(update={"look": occupant.look | own})


class Visit:
    def __init__(self, context: Context, guest: Guest, hosting: Hosting | None = None) -> None:
        self.guest, self._context, self._hosting = guest, context, hosting
        self._discovery: Discovery | None = None
        self._mapping: PortMapping | None = None
        self._has_told_failure = False
        self._evenings, self._kept_cup = Evenings(context.store), ""
        self.rivalries = rivalries(self._evenings.contests())
        self._choice: list[BoardPart | Choose] = []
        self._may_choose_at = 0.0
        IN_A_ROOM.add(context)
        if not hosting:  # the ticket lets them back in, so any key will do
            last_room.remember(context, str(Invitation(self.urls, new_key())))
        if guest.link.ticket:
            context.prefer(_TICKET, guest.link.ticket.model_dump_json())
        if hosting:
            announcement = Announcement(hosting.keys.room, context.player, hosting.port)
            self._discovery = Discovery(announcement)
            last_room.remember(context, "")
            if context.preference(_OPENED, "") == hosting.keys.room:  # it has been brought back
                self.ask_router()

    @property
    def urls(self) -> tuple[str, ...]:
        """Where friends may reach the room, the likeliest first."""
        if not (self._hosting and self._discovery):
            return self.guest.link.invitation.urls
        port = self._hosting.port
        addresses = [Address(str(each.ip), port) for each in self._discovery.interfaces]
        if self._mapping and self._mapping.answer and self._mapping.answer.address:
            addresses.insert(1, self._mapping.answer.address)
        return tuple(each.url for each in addresses) or self.guest.link.invitation.urls

    @property
    def addresses(self) -> list[str]:
        """Those to read out: the likeliest, and one more that is short enough."""
        first, *others = map(shown, self.urls)
        short = [each for each in others if self.is_host and not each.startswith("[")]
        return [first, *short[:1]]

    @property
    def has_global_address(self) -> bool:
        interfaces = self._discovery.interfaces if self._discovery else []
        return any(each.ip.is_global for each in interfaces)

    @property
    def is_host(self) -> bool:
        """Whether the room runs on this machine, and so closes when the player leaves."""
        return self._hosting is not None

    @property
    def is_owner(self) -> bool:
        return bool(self.guest.me and self.guest.me.is_owner)

    @property
    def is_reconnecting(self) -> bool:
        return not (self.guest.link.is_connected or self.guest.failure)

    def copy_invitation(self) -> None:
        if key := self.guest.access.key:
            self._context.copy(str(Invitation(self.urls, key)), "together.copied")

    def ask_router(self) -> PortMapping:
        """Again, if it has said no: the player may have changed its settings."""
        assert self._hosting is not None
        self._context.prefer(_OPENED, self._hosting.keys.room)
        if (mapping := self._mapping) and mapping.answer and not mapping.answer.address:
            mapping.close()
            self._mapping = None
        self._mapping = self._mapping or PortMapping(self._hosting.port, confined_to())
        return self._mapping

    def choose(self, setup: RoomSetup, board: Sequence[BoardPart]) -> None:
        """After a large board, the next choice waits a moment, and only the latest is sent."""
        self._choice = [*board, Choose(setup=setup)]
        self._send_choice()

    def _send_choice(self) -> None:
        if self._choice and (now := time.monotonic()) >= self._may_choose_at:
            self._may_choose_at = now + (len(self._choice) - 2) / _PARTS_A_SECOND
            for message in self._choice:
                self.guest.tell(message)
            self._choice = []

    def poll(self) -> None:
        """Take in what the host has sent, and show what has been said or has gone wrong."""
        context, guest = self._context, self.guest
        guest.poll()
        self._keep_history()
        self._send_choice()
        while guest.said:
            said = guest.said.popleft()
            if isinstance(said, Guessing):
                key = "together.code-locked" if said.is_locked else "together.guessing"
                context.toasts.show(context.t(key, count=said.count), warning=True)
            elif said.phrase in PHRASES:
                phrase = context.t(f"together.phrase.{said.phrase}")
                context.toasts.show(context.t("together.said", name=said.name, phrase=phrase))
            else:
                context.toasts.show(context.t(f"together.news.{said.phrase}", name=said.name))
            context.audio.play(sounds.FOCUS)
        if guest.failure and not self._has_told_failure:
            self._has_told_failure = True
            last_room.forget(context)
            context.warn(guest.failure)

    def close(self) -> None:
        if self._hosting:  # first, so that no guest sees the owner leave a room that goes on
            self._hosting.close()
            if sys.exception() is None:
                last_room.forget(self._context)
        if self._discovery:
            self._discovery.close()
        if self._mapping:
            self._mapping.close()
        self.guest.close()
        IN_A_ROOM.discard(self._context)

    def _keep_history(self) -> None:
        guest, evenings = self.guest, self._evenings
        while guest.reports:
            report = guest.reports.popleft()
            game, preset, values = report.setup.game, report.setup.preset, report.setup.values
            evenings.add(
                match_key(game, report.seed, report.id),
                map(self._entrant, report.placings),
                game=game,
                setup=Setup(preset=preset, values=values),
                rounds=[report.round] if report.round else [],
            )
            self.rivalries = rivalries(evenings.contests())
        if guest.lobby and (cup := guest.lobby.cup) and cup.is_over and cup.id != self._kept_cup:
            self._kept_cup = cup.id
            evenings.add(f"cup/{cup.id}", map(self._entrant, cup.standings), rounds=cup.rounds)

    def _entrant(self, placing: Placing) -> Entrant:
        return Entrant(
            name=placing.occupant.name or self._context.t("common.player"),
            place=placing.place,
            look=placing.occupant.look,
            points=placing.total if placing.points else None,
            is_me=placing.member == self.guest.id,
            is_bot=placing.occupant.kind == "script",
        )
