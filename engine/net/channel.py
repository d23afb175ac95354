"""Encryption from end to end: SPAKE2 agrees on a key, and ChaCha20-Poly1305 seals each message."""

from cryptography.exceptions import InvalidTag
from cryptography.hazmat.primitives.ciphers.aead import ChaCha20Poly1305
from cryptography.hazmat.primitives.hashes import SHA256
from cryptography.hazmat.primitives.kdf.hkdf import HKDF
from spake2 import SPAKE2_A, SPAKE2_B, SPAKEError
from spake2.ed25519_basic import NotOnCurve

SHARE_BYTES = 33
_TEXT, _BINARY = b"t", b"b"


class BrokenSealError(ConnectionError):
    """The other side has another password, or a message was changed, repeated or left out."""


class Channel:
    """Each direction has a key of its own, and numbers its messages."""

    def __init__(self, sending_key: bytes, receiving_key: bytes) -> None:
        self._sending = ChaCha20Poly1305(sending_key)
        self._receiving = ChaCha20Poly1305(receiving_key)
        self._sent = self._received = 0

    def seal(self, message: str | bytes) -> bytes:
        plain = _TEXT + message.encode() if isinstance(message, str) else _BINARY + message
        self._sent += 1
        return self._sending.encrypt(self._sent.to_bytes(12), plain, None)

    def unseal(self, sealed: str | bytes) -> str | bytes:
        if isinstance(sealed, str):
            raise BrokenSealError
        self._received += 1
        try:
            plain = self._receiving.decrypt(self._received.to_bytes(12), sealed, None)
        except InvalidTag as error:
            raise BrokenSealError from error
        return plain[1:].decode() if plain[:1] == _TEXT else plain[1:]


class KeyExchange:
    """Making one and finishing it each take some 5 ms."""

    def __init__(self, password: str, greeting: str, knock: str, *, is_host: bool) -> None:
        """What was said in the clear goes into the key, so that nobody can have changed it."""
        side = SPAKE2_B if is_host else SPAKE2_A
        self._spake = side(password.encode(), idA=knock.encode(), idB=greeting.encode())
        self._is_host = is_host
        self.share: bytes = self._spake.start()
        """For the other side."""

    def finish(self, their_share: bytes) -> Channel:
        """A wrong password shows only when the first message is unsealed."""
        if len(their_share) != SHARE_BYTES:
            raise BrokenSealError
        try:
            agreed = self._spake.finish(their_share)
        except (SPAKEError, NotOnCurve, ValueError) as error:
            raise BrokenSealError from error
        keys = HKDF(SHA256(), 64, salt=None, info=b"hero-arcade room").derive(agreed)
        hosts, guests = keys[:32], keys[32:]
        return Channel(hosts, guests) if self._is_host else Channel(guests, hosts)
