"""Errors that are explained to the player, in the player's language."""

import errno
import re
import sqlite3
from collections.abc import Mapping
from typing import NamedTuple

from pydantic import ValidationError

from games.errors import InputError

_LONGEST = 400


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


class Text(NamedTuple):
    """Among an error's values, the key of a text that is to go there."""

    key: str


class Cause(str):
    """What went wrong, in English, with what a `Translator` needs to say it in Chinese."""

    line: str
    """The key of a line in `assets/text`, or that line's English."""
    values: Mapping[str, object]


def cause(error: BaseException) -> Cause:
    """One short line on what went wrong, naming the field where there is one."""
    match error:
        case InputError():
            return _cause(str(error), error.key, **error.values)
        case ValidationError():
            return _first_fault(error)
        case OSError(errno=int(number), strerror=str(english)):
            code = errno.errorcode.get(number, str(number))
            return _system_fault(english, code.removeprefix("WSA"))  # as Windows' sockets have it
        case sqlite3.Error():
            return _system_fault(str(error), getattr(error, "sqlite_errorname", "SQLITE_ERROR"))
    # Where the parsers of JSON and TOML say that they stopped.
    if place := re.search(r"line (\d+),? column (\d+)", str(error)):
        return _cause(str(error), "cause.syntax", line=place[1], column=place[2])
    if "at end of document" in str(error):
        return _cause(str(error), "cause.unfinished")
    return _cause(str(error), "cause.other")


def shortened(text: str) -> str:
    """A list of choices that is cut short must not pass for the whole list."""
    return text if len(text) <= _LONGEST else text[: _LONGEST - 1] + "…"


def _first_fault(error: ValidationError) -> Cause:
    first = error.errors()[0]
    values = first.get("ctx", {})
    if first["type"] == "value_error":
        fault = cause(values["error"])
    else:
        if "expected" in values:
            values["expected"] = values["expected"].replace(" or ", ", ")
        fault = _cause(first["msg"], f"cause.field.{first['type']}", **values)
    if field := ".".join(map(str, first["loc"])):
        return _cause(f"{field}: {fault}", "cause.in-field", field=field, cause=fault)
    return fault


def _system_fault(english: str, code: str) -> Cause:
    return _cause(english, f"cause.system.{code}", code=code)


def _cause(english: str, line: str, /, **values: object) -> Cause:
    made = Cause(shortened(english))
    made.line = line
    made.values = {
        name: cause(value) if isinstance(value, BaseException) else value
        for name, value in values.items()
    }
    return made
