"""Errors that are explained to the player, in the player's language."""

import errno
import re
import sqlite3
from collections.abc import Mapping
from dataclasses import dataclass, field

from pydantic import ValidationError

import assets
from games.errors import InputError

_LONGEST = 400
_PLACE = re.compile(r"(?P<english>.*?):? \(?(?:at )?line (?P<line>\d+),? column (?P<column>\d+)")
"""Where the parsers of JSON and TOML say that they stopped."""


class ArcadeError(Exception):
    """Names a message in `assets/text`, and holds the values that fill it.

    The kind is a line of `problem.toml`, or the whole key of a line in any other file.
    """

    def __init__(self, kind: str, /, **values: object) -> None:
        super().__init__(kind)  # what pickle builds it again from, before it sets the attributes
        self.kind = kind
        self.values = values

    def __str__(self) -> str:
        return ", ".join([self.kind, *(f"{name}: {value}" for name, value in self.values.items())])

    @property
    def key(self) -> str:
        return self.kind if "." in self.kind else f"problem.{self.kind}"


@dataclass(frozen=True)
class Text:
    """A line of `assets/text` and what fills it, such as may stand among an error's values."""

    key: str
    values: Mapping[str, object] = field(default_factory=dict)
    otherwise: "Text | None" = None
    """What is said if there is no such line."""

    def __str__(self) -> str:
        """In English, for logs and programmers."""
        text = self.known()
        return shortened(assets.line(text.key)[0].format(**text.values))

    def known(self) -> "Text":
        return self.otherwise if self.otherwise and not assets.has_line(self.key) else self


def cause(error: BaseException) -> Text:
    """One short phrase on what went wrong, naming the field where there is one."""
    match error:
        case InputError():
            values = error.values.items()
            return Text(
                error.key, {k: cause(v) if isinstance(v, Exception) else v for k, v in values}
            )
        case ValidationError():
            return _first_fault(error)
        case OSError(errno=int(number), strerror=str(english)):
            code = errno.errorcode.get(number, str(number))
            return _system_fault(english, code.removeprefix("WSA"))  # as Windows' sockets have it
        case sqlite3.Error():
            return _system_fault(str(error), getattr(error, "sqlite_errorname", "SQLITE_ERROR"))
    return _other(str(error))


def shortened(text: str) -> str:
    """A list of choices that is cut short must not pass for the whole list."""
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _first_fault(error: ValidationError) -> Text:
    first = error.errors()[0]
    key, values = f"cause.field.{first['type']}", first.get("ctx", {})
    if first["type"] == "value_error":
        fault = cause(values["error"])
    else:
        fault = Text(key, values, otherwise=_other(first["msg"]))
    if name := ".".join(map(str, first["loc"])):
        return Text("cause.in-field", {"field": name, "cause": fault})
    return fault


def _system_fault(english: str, code: str) -> Text:
    """Reads no text file: the disk may be what has just failed."""
    other = Text("cause.system.other", {"english": english, "code": code})
    return Text(f"cause.system.{code}", otherwise=other)


def _other(english: str) -> Text:
    if place := _PLACE.match(english):
        return Text("cause.syntax", place.groupdict())
    key = "cause.unfinished" if "at end of document" in english else "cause.other"
    return Text(key, {"english": english})
