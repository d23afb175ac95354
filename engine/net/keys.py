"""What opens a room: a short code to type, and long keys for invitations and seats."""

import hmac
import secrets
import unicodedata

from pydantic import Field

from engine.recording import Id
from games.protocol import Model

_CODE_LETTERS = "ACDEFHJKMNPRTUVWXY34679"  # none that is easily misread or misheard
_CODE_LENGTH = 5


def new_code() -> str:
    return "".join(secrets.choice(_CODE_LETTERS) for _ in range(_CODE_LENGTH))


def tidy_code(typed: str) -> str:
    return "".join(unicodedata.normalize("NFKC", typed).upper().replace("-", " ").split())


def new_key() -> str:
    return secrets.token_hex(16)


def proof(key: str, nonce: str) -> str:
    """Tells a host which long key a guest holds. A code is too short to be shown in this way."""
    return hmac.new(key.encode(), nonce.encode(), "sha256").hexdigest()


class Keys(Model):
    room: str = Field(default_factory=lambda: secrets.token_hex(8))
    """No secret: it tells a guest that this is the room that they were in."""
    code: str = Field(default_factory=new_code)
    invitation: Id = Field(default_factory=new_key)
    owner: Id | None = None
    """Whoever joins with it runs the room. Without one, the room runs itself."""

    def renewed(self) -> "Keys":
        """The same room, which the old code and invitation do not open."""
        return Keys(room=self.room, owner=self.owner)
