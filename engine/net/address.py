"""Addresses as people type them, and the socket that a room listens on."""

import os
import socket
from typing import NamedTuple
from urllib.parse import urlsplit

from engine.problem import ArcadeError, cause

PORT = 7317
"""Where a room listens if it can, so that an address needs no port."""


class Address(NamedTuple):
    host: str
    port: int

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"

    @staticmethod
    def parse(typed: str) -> "Address":
        """`HOST` or `HOST:PORT`. Raises ArcadeError."""
        try:
            parts = urlsplit(f"//{typed.strip()}")
            if parts.hostname and not parts.path and parts.hostname.encode("idna"):
                return Address(parts.hostname, PORT if parts.port is None else parts.port)
        except ValueError:
            pass
        raise ArcadeError("together.problem.address", address=typed)


def room_url(typed: str) -> str:
    """From `HOST`, `HOST:PORT`, or a `ws://` or `wss://` address. Raises ArcadeError."""
    scheme, is_url, rest = typed.strip().partition("://")
    if not is_url:
        return f"ws://{Address.parse(typed)}"
    Address.parse(rest.partition("/")[0])
    if scheme.lower() not in ("ws", "wss"):
        raise ArcadeError("together.problem.address", address=typed)
    return f"{scheme.lower()}://{rest}"


def confined_to() -> str | None:
    """The one address that hosting and discovery may use, if the user has named one."""
    return os.environ.get("HERO_ARCADE_LISTEN", "").strip() or None


def listen(address: Address) -> socket.socket:
    """Raises ArcadeError, as when the port is taken."""
    host = confined_to() or address.host
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        return socket.create_server((host, address.port), family=family, backlog=256)
    except OSError as error:
        where = Address(host, address.port)
        raise ArcadeError("together.problem.listen", address=where, cause=cause(error)) from error
