"""Finding rooms on the local network, with multicast DNS."""

import contextlib
import threading
from collections.abc import Collection, Sequence
from ipaddress import ip_address
from typing import NamedTuple

from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from engine.net.address import Address, confined_to
from engine.net.interfaces import Interface, own_interfaces
from games.text import clean_name

_SERVICE = "_hero-arcade._tcp.local."
_MOST_ROOMS = 50
_WATCH_SECONDS = 2


class Found(NamedTuple):
    owner: str
    address: Address


class Announcement(NamedTuple):
    room: str
    owner: str
    port: int


def nearest(addresses: Collection[str], interfaces: Sequence[Interface]) -> str | None:
    """Of a host's addresses, one on a network that this machine is on too.

    Two machines can have one address on networks of their own, such as VirtualBox's. So ours
    counts only if the host has no other, as a room in another window has not.
    """
    theirs = {*addresses} - {str(each.ip) for each in interfaces} or addresses
    shared = (one for each in interfaces for one in theirs if ip_address(one) in each.network)
    return next(shared, None)


class Discovery:
    """With no multicast, or in a confined program, it finds nothing. An address still works."""

    def __init__(self, announcement: Announcement | None = None) -> None:
        """It announces a room, or else looks for them."""
        self.rooms: dict[str, Found] = {}
        self.interfaces = own_interfaces()
        """These two are replaced, and never changed, by other threads."""
        self._announcement, self._closed = announcement, threading.Event()
        self._thread = threading.Thread(target=self._follow_network, name="discovery", daemon=True)
        self._thread.start()

    def close(self) -> None:
        self._closed.set()
        threading.Thread(target=self._thread.join, name="goodbye").start()  # the program waits

    def _follow_network(self) -> None:
        """zeroconf reads the interfaces once, so it is started again whenever they change."""
        while not self._closed.is_set():
            with contextlib.ExitStack() as started:
                with contextlib.suppress(OSError, RuntimeError, Error):
                    self._start(started)
                while not self._closed.wait(_WATCH_SECONDS):
                    if (now := own_interfaces()) != self.interfaces:
                        self.interfaces, self.rooms = now, {}
                        break

    def _start(self, started: contextlib.ExitStack) -> None:
        addresses = [str(each.ip) for each in self.interfaces if each.version == 4]
        # Whichever addresses zeroconf is given, it listens on all, and answers whoever asks.
        if confined_to() or not addresses:
            return
        zeroconf = Zeroconf(addresses, ip_version=IPVersion.V4Only)
        started.callback(zeroconf.close)
        if self._announcement is None:
            ServiceBrowser(zeroconf, _SERVICE, [self._notice])
            return
        room, owner, port = self._announcement
        # On a public address, whoever asks may be anywhere, and so is told no name.
        owner = next((each for each in addresses if ip_address(each).is_global), owner)
        info = ServiceInfo(
            _SERVICE,
            f"{room}.{_SERVICE}",
            port,
            properties={"owner": owner.encode()[:240].decode(errors="ignore")},
            server=f"{room}.local.",
            parsed_addresses=addresses,
        )
        zeroconf.register_service(info, cooperating_responders=True)

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        found = None
        with contextlib.suppress(ValueError, Error, RuntimeError):  # anyone may announce anything
            is_there = state_change is not ServiceStateChange.Removed
            info = zeroconf.get_service_info(service_type, name, 1500) if is_there else None
            if info and info.port:
                host = nearest(info.parsed_addresses(IPVersion.V4Only), self.interfaces)
                owner = clean_name(info.decoded_properties.get("owner") or "")
                found = Found(owner, Address(host, info.port)) if host else None
        others = {key: room for key, room in self.rooms.items() if key != name}
        self.rooms = others | {name: found} if found and len(others) < _MOST_ROOMS else others
