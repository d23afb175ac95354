"""Someone's own bot: a Python file that defines `decide(view, seat)`.

It is the user's code, with the user's rights. So only a name on the command line ever leads here.
"""

import codecs
import os
import re
from pathlib import Path
from typing import NamedTuple

from engine.problem import ArcadeError, cause, shortened
from engine.store import files
from games.protocol import Occupant
from games.text import NAME_LENGTH, characters, decode_text, printable

UNRANKED = "bot"
MAX_BYTES = 16 << 20
_HAS_DECIDE = re.compile(rb"^(def |from .* import .*)?\bdecide\b", re.MULTILINE)


class BotFile(NamedTuple):
    path: Path
    source: bytes
    """As it was when it was read, so that an edit does not change a match half way."""

    @staticmethod
    def read(path: Path) -> "BotFile":
        try:
            source = files.read(path, MAX_BYTES)
        except OSError as error:
            raise ArcadeError("unreadable", path=path, cause=cause(error)) from error
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):  # which Python refuses
            source = decode_text(source, "replace").encode()
        return BotFile(path, source)

    @property
    def occupant(self) -> Occupant:
        name = "".join(characters(printable(self.path.name).strip())[:NAME_LENGTH])
        return Occupant(kind="script", name=name or None)

    @property
    def seems_a_bot(self) -> bool:
        """Without running it: a folder of bots may hold their helpers too."""
        return bool(_HAS_DECIDE.search(self.source.removeprefix(b"\xef\xbb\xbf")))

    def imports(self, module: str) -> bool:
        name = re.escape(os.fsencode(module))
        return bool(re.search(rb"(?m)^\s*(from|import) +%b\b" % name, self.source))

    def check_syntax(self) -> None:
        """Raises ArcadeError, naming the line."""
        try:
            compile(self.source, str(self.path), "exec", dont_inherit=True)
        except (SyntaxError, ValueError) as error:
            line = getattr(error, "lineno", None) or 1
            raise fault("bots.cannot-start", self.path, line, error) from error


def fault(kind: str, path: Path | str, line: int, error: BaseException) -> ArcadeError:
    said = error.msg if isinstance(error, SyntaxError) else error
    said = shortened(f"{type(error).__name__}: {said}".removesuffix(": "))
    return ArcadeError(kind, path=path, line=line, error=said)
