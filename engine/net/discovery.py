"""Finding rooms on the local network, with multicast DNS."""

import contextlib
import threading
from collections.abc import Collection
from ipaddress import IPv4Interface, ip_address
from typing import NamedTuple

import ifaddr
from zeroconf import Error, IPVersion, ServiceBrowser, ServiceInfo, ServiceStateChange, Zeroconf

from engine.net.address import Address, confined_to
from games.text import clean_name

_SERVICE = "_hero-arcade._tcp.local."
_MOST_ROOMS = 50


class Found(NamedTuple):
    owner: str
    address: Address


def own_networks() -> list[IPv4Interface]:
    """This machine's addresses that others may reach, or the one that it is confined to."""
    every = [
        IPv4Interface(f"{ip.ip}/{ip.network_prefix}")
        for adapter in ifaddr.get_adapters()
        for ip in adapter.ips
        if ip.is_IPv4
    ]
    if only := confined_to():
        return [network for network in every if str(network.ip) == only]
    # An address that a machine gave itself, for lack of a router, is the last to be tried.
    outward = sorted((n for n in every if not n.is_loopback), key=lambda n: n.is_link_local)
    return outward or every


def nearest(addresses: Collection[str], networks: list[IPv4Interface]) -> str | None:
    """Of a host's addresses, one on a network that this machine is on too."""
    shared = (one for each in networks for one in addresses if ip_address(one) in each.network)
    return next(shared, None)


class Discovery:
    """Where the network allows no multicast it finds nothing, and an address still works."""

    def __init__(self) -> None:
        self.rooms: dict[str, Found] = {}
        """It is replaced, and never changed, by the thread that listens."""
        self._networks = own_networks()
        self._zeroconf: Zeroconf | None = None
        self._addresses = [str(network.ip) for network in self._networks]
        if self._addresses:
            with contextlib.suppress(OSError, RuntimeError):
                self._zeroconf = Zeroconf(self._addresses, ip_version=IPVersion.V4Only)

    def browse(self) -> None:
        if self._zeroconf:
            ServiceBrowser(self._zeroconf, _SERVICE, [self._notice])

    def announce(self, room: str, owner: str, port: int) -> None:
        info = ServiceInfo(
            _SERVICE,
            f"{room}.{_SERVICE}",
            port,
            properties={"owner": owner.encode()[:240].decode(errors="ignore")},
            server=f"{room}.local.",
            parsed_addresses=self._addresses,
        )

        def register(zeroconf: Zeroconf) -> None:
            with contextlib.suppress(Error, RuntimeError):  # closed before it was done
                zeroconf.register_service(info, cooperating_responders=True)

        if self._zeroconf:
            threading.Thread(target=register, args=[self._zeroconf], daemon=True).start()

    def close(self) -> None:
        if self._zeroconf:  # it takes a moment to say goodbye
            threading.Thread(target=self._zeroconf.close, name="goodbye").start()
        self._zeroconf = None

    def _notice(
        self, zeroconf: Zeroconf, service_type: str, name: str, state_change: ServiceStateChange
    ) -> None:
        found = None
        with contextlib.suppress(ValueError, Error, RuntimeError):  # anyone may announce anything
            is_there = state_change is not ServiceStateChange.Removed
            info = zeroconf.get_service_info(service_type, name, 1500) if is_there else None
            if info and info.port:
                host = nearest(info.parsed_addresses(IPVersion.V4Only), self._networks)
                owner = clean_name(info.decoded_properties.get("owner") or "")
                found = Found(owner, Address(host, info.port)) if host else None
        others = {key: room for key, room in self.rooms.items() if key != name}
        self.rooms = others | {name: found} if found and len(others) < _MOST_ROOMS else others
