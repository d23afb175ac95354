"""This machine's own addresses, with the one that friends are likeliest to reach first."""

import re
import socket
from ipaddress import IPv4Interface, IPv6Interface, ip_interface
from typing import TypeAlias

import ifaddr

from engine.net.address import confined_to

Interface: TypeAlias = IPv4Interface | IPv6Interface

_FOR_GUEST_SYSTEMS = re.compile(
    r"^(docker|br-|veth|virbr|lxcbr|lxdbr|cni|podman|vboxnet|vmnet|bridge1)|VirtualBox|VMware|Hyper-V",
    re.IGNORECASE,
)
_TUNNEL = re.compile(r"^(u?tun|tap|wg|zt|ipsec)|vpn|tunnel|tailscale|zerotier|wireguard", re.I)
_FAR_AWAY = {4: "203.0.113.1", 6: "2001:db8:ffff::1"}
"""Addresses that are kept for examples, and so lie on the default route."""
_MOST_IPV6 = 2
"""A system makes up a new one every day, and keeps the old ones for a while."""


def own_interfaces() -> list[Interface]:
    """Those that others may reach, or the one that the program is confined to."""
    named = {
        ip_interface((ip.ip if isinstance(ip.ip, str) else ip.ip[0], ip.network_prefix)): name
        for adapter in ifaddr.get_adapters()
        for name in [adapter.nice_name]
        for ip in adapter.ips
    }
    if only := confined_to():
        return [each for each in named if str(each.ip) == only]
    usual = {_source_towards(address) for address in _FAR_AWAY.values()}
    outward = [
        each
        for each, name in named.items()
        if not (each.is_loopback or (each.version == 6 and each.is_link_local))
        and (str(each.ip) in usual or (not _FOR_GUEST_SYSTEMS.search(name) and _is_up(each)))
    ]
    outward.sort(
        key=lambda each: (
            each.is_link_local,  # a machine gave it to itself, for lack of a router
            bool(_TUNNEL.search(named[each])),
            each.version,
            str(each.ip) not in usual,
        )
    )
    spare = [each for each in outward if each.version == 6][_MOST_IPV6:]
    return [each for each in outward if each not in spare] or [IPv4Interface("127.0.0.1/8")]


def _is_up(interface: Interface) -> bool:
    """An adapter that is down keeps its address, but has no route to its neighbours."""
    network = interface.network
    if network.num_addresses <= 2:
        return True
    neighbour = network[2] if interface.ip == network[1] else network[1]
    source = _source_towards(str(neighbour))
    return source is not None and ip_interface(source).ip in network


def _source_towards(address: str) -> str | None:
    """Asks the routing table: connecting a UDP socket sends nothing."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    try:
        with socket.socket(family, socket.SOCK_DGRAM) as probe:
            probe.connect((address, 9))
            return str(probe.getsockname()[0])
    except OSError:
        return None
