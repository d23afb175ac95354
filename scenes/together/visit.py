"""This window's stay in a room, which may be its own."""

from collections.abc import Mapping

from engine.net.address import PORT, Address
from engine.net.discovery import Discovery, own_networks
from engine.net.guest import Guest
from engine.net.hosting import Hosting
from engine.net.messages import PHRASES, Ticket
from engine.shell import sounds
from engine.shell.context import Context
from games.protocol import Occupant
from scenes.cabinet import AnyCabinet

_TICKET = "together.ticket"


def kept_ticket(context: Context) -> Ticket | None:
    """For the player's seat in the last room, in case the program was killed there."""
    try:
        return Ticket.model_validate_json(context.preference(_TICKET, ""))
    except ValueError:
        return None


def own_occupant(context: Context, cabinets: Mapping[str, AnyCabinet]) -> Occupant:
    """The current player, with their look for every game that the room may play."""
    occupant = context.occupant()
    for cabinet in cabinets.values():
        occupant = cabinet.dress(context, occupant)
    face = context.store.players.current.face
    return occupant.model_copy(update={"look": occupant.look | ({"face": face} if face else {})})


class Visit:
    def __init__(
        self, context: Context, guest: Guest, address: str, hosting: Hosting | None = None
    ) -> None:
        self.guest, self._context, self._hosting = guest, context, hosting
        self.addresses = [address]
        """Where friends can reach the room."""
        self._discovery: Discovery | None = None
        self._has_told_failure = False
        if guest.link.ticket:
            context.prefer(_TICKET, guest.link.ticket.model_dump_json())
        if hosting:
            hosts = [str(network.ip) for network in own_networks()] or [hosting.own_address.host]
            port = hosting.port
            self.addresses = [host if port == PORT else str(Address(host, port)) for host in hosts]
            self._discovery = Discovery()
            self._discovery.announce(hosting.room, context.player, port)

    @property
    def is_owner(self) -> bool:
        return bool(self.guest.me and self.guest.me.is_owner)

    @property
    def is_reconnecting(self) -> bool:
        return not (self.guest.link.is_connected or self.guest.failure)

    def poll(self) -> None:
        """Take in what the host has sent, and show what has been said or has gone wrong."""
        context, guest = self._context, self.guest
        guest.poll()
        while guest.said:
            said = guest.said.popleft()
            if said.phrase in PHRASES:
                phrase = context.t(f"together.phrase.{said.phrase}")
                context.toasts.show(context.t("together.said", name=said.name, phrase=phrase))
            else:
                context.toasts.show(context.t(f"together.news.{said.phrase}", name=said.name))
            context.audio.play(sounds.FOCUS)
        if guest.failure and not self._has_told_failure:
            self._has_told_failure = True
            context.warn(guest.failure)

    def close(self) -> None:
        if self._hosting:  # first, so that no guest sees the owner leave a room that goes on
            self._hosting.close()
        if self._discovery:
            self._discovery.close()
        self.guest.close()
