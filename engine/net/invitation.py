"""One line that holds a room's long key and every address that may reach it.

It is letters and digits, which no chat program takes for a link, a smiley or formatting.
"""

import base64
import binascii
import re
import struct
import unicodedata
from ipaddress import ip_address
from typing import NamedTuple

from engine.net.address import Address, room_url
from engine.problem import ArcadeError

MOST_ADDRESSES = 8

_PREFIX = "hero-room-"
_FOUND = re.compile(rf"{_PREFIX}([a-z2-7\s]{{8,4000}})")  # a mail program may have wrapped it
_HEAD = struct.Struct(">HH")  # the size of the rest, and its checksum
_KEY_BYTES, _LONGEST_URL = 16, 255
_IP_SIZES = (4 + 2, 16 + 2)
_URL = 0
"""Any other kind of entry is the size of an IP address and its port."""


class Invitation(NamedTuple):
    urls: tuple[str, ...]
    key: str = ""
    code: str = ""
    """For someone who has typed an address and a code. The line never holds it."""

    def __str__(self) -> str:
        body = bytes.fromhex(self.key) + b"".join(map(_pack, self.urls[:MOST_ADDRESSES]))
        packed = _HEAD.pack(len(body), binascii.crc_hqx(body, 0)) + body
        return _PREFIX + base64.b32encode(packed).decode().rstrip("=").lower()

    @staticmethod
    def find(text: str) -> "Invitation | None":
        """In whatever was pasted. Raises ArcadeError for one that is cut short or changed."""
        found = _FOUND.search(unicodedata.normalize("NFKC", text[:100_000]).lower())
        if found is None:
            return None
        letters = "".join(found[1].split()).upper()
        packed = base64.b32decode(letters + "A" * (8 - len(letters) % 8))
        size, checksum = _HEAD.unpack_from(packed)
        body = packed[_HEAD.size : _HEAD.size + size]
        try:
            urls = _unpack(body[_KEY_BYTES:])
            if urls and len(body) == size and binascii.crc_hqx(body, 0) == checksum:
                return Invitation(urls, body[:_KEY_BYTES].hex())
        except (ValueError, IndexError, ArcadeError):
            pass
        raise ArcadeError("together.problem.broken-invitation")

    @staticmethod
    def typed(text: str, code: str = "") -> "Invitation":
        """An invitation, or else an address. Raises ArcadeError."""
        found = Invitation.find(text) or Invitation((room_url(text),))
        return found._replace(code=code)


def _pack(url: str) -> bytes:
    try:
        address = Address.parse(url.removeprefix("ws://"))
        entry = ip_address(address.host).packed + address.port.to_bytes(2)
    except (ValueError, ArcadeError):
        text = url.encode()[:_LONGEST_URL]
        return bytes([_URL, len(text)]) + text
    return bytes([len(entry)]) + entry


def _unpack(data: bytes) -> tuple[str, ...]:
    urls: list[str] = []
    while data and len(urls) < MOST_ADDRESSES:
        if data[0] in _IP_SIZES:
            entry, data = data[1 : 1 + data[0]], data[1 + data[0] :]
            urls.append(Address(str(ip_address(entry[:-2])), int.from_bytes(entry[-2:])).url)
        else:
            entry, data = data[2 : 2 + data[1]], data[2 + data[1] :]
            urls.append(room_url(entry.decode()))
    return tuple(urls)
