"""Addresses as people type them, and the socket that a room listens on."""

import contextlib
import errno
import os
import socket
import unicodedata
from ipaddress import IPv6Address
from typing import NamedTuple
from urllib.parse import urlsplit

from engine.problem import ArcadeError, cause

PORT = 7317
"""Where a room listens if it can, so that an address needs no port."""
EVERYWHERE = ("0.0.0.0", "::")
"""Either one means every address of both kinds."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @property
    def url(self) -> str:
        return f"ws://{self}"

    @staticmethod
    def parse(typed: str) -> "Address":
        """`HOST` or `HOST:PORT`. Raises ArcadeError."""
        with contextlib.suppress(ValueError):
            return Address(str(IPv6Address(_plain(typed))), PORT)
        try:
            parts = urlsplit(f"//{_plain(typed)}")
            is_bare = parts.netloc == _plain(typed) and not {*" @"} & {*parts.netloc}
            if parts.hostname and is_bare and parts.hostname.encode("idna"):
                return Address(parts.hostname, PORT if parts.port is None else parts.port)
        except ValueError:
            pass
        raise ArcadeError("together.problem.address", address=typed)


def room_url(typed: str) -> str:
    """From `HOST`, `HOST:PORT`, or a `ws://` or `wss://` address. Raises ArcadeError."""
    scheme, is_url, rest = _plain(typed).partition("://")
    if not is_url:
        return Address.parse(typed).url
    Address.parse(rest.partition("/")[0])
    if scheme.lower() not in ("ws", "wss"):
        raise ArcadeError("together.problem.address", address=typed)
    return f"{scheme.lower()}://{rest}"


def shown(url: str) -> str:
    """As short as it can be typed."""
    bare = url.removeprefix("ws://")
    has_its_port = bare.rpartition(":")[2].isdecimal() and "/" not in bare
    return bare.removesuffix(f":{PORT}") if has_its_port else url


def confined_to() -> str | None:
    """The one address that the program may listen on, if the user has named one."""
    return os.environ.get("HERO_ARCADE_LISTEN", "").strip() or None


def listen(address: Address) -> socket.socket:
    """Raises ArcadeError, as when the port is taken."""
    host = confined_to() or address.host
    try:
        if host in EVERYWHERE and socket.has_dualstack_ipv6():
            both = ("::", address.port)
            return socket.create_server(both, family=socket.AF_INET6, dualstack_ipv6=True)
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server(
            socket.getaddrinfo(host, address.port, family)[0][4], family=family
        )
    except socket.gaierror as error:
        raise ArcadeError("together.problem.unknown-name", address=host) from error
    except OSError as error:
        where = Address(host, address.port)
        if error.errno == errno.EAFNOSUPPORT:
            raise ArcadeError("together.problem.no-ipv6", address=where) from error
        raise ArcadeError("together.problem.listen", address=where, cause=cause(error)) from error


def _plain(typed: str) -> str:
    """A Chinese input method types digits, colons, brackets and full stops in full width."""
    return unicodedata.normalize("NFKC", typed).translate(str.maketrans("。【】", ".[]")).strip()
