"""Text that comes from people: the names they type, and files as they really save them."""

import io
import json
import unicodedata
from itertools import pairwise
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

from games.errors import InputError

NAME_LENGTH = 16

_BLANKS = "\u115f\u1160\u2800\u3164\uffa0\U0001d159"
"""Letters and symbols by Unicode's account, which draw nothing."""


def decode_text(data: bytes, errors: str = "strict") -> str:
    """Read UTF-8, -16 or -32, with or without a byte order mark, and with any line ending.

    Older encodings are refused and not guessed at: our files are too short to tell GBK from Big5.
    """
    try:
        text = io.TextIOWrapper(io.BytesIO(data), json.detect_encoding(data), errors).read()
    except UnicodeError as error:
        raise InputError("cause.not-text") from error
    return text.removesuffix("\x1a")  # how DOS ends a file


def characters(text: str) -> list[str]:
    """Split text as a reader would: an accented letter, a flag or a family emoji is one."""
    if text.isascii():
        return list(text)
    import regex  # slow to import, and the first frame seldom needs it

    return regex.findall(r"\X", text)


def printable(text: str) -> str:
    """Text without control codes, invisible characters or endless stacks of accents."""
    spaced = "".join(" " if char.isspace() or char in _BLANKS else char for char in text)
    sound = "".join(char for char in spaced if not _is_control(char))
    return "".join(
        character[:12]
        for character in characters(unicodedata.normalize("NFC", sound))
        if unicodedata.category(character[0]) not in ("Cf", "Mn", "Me")
    )


def clean_name(text: str) -> str:
    """A typed name as it will be shown. Raises ValueError if it is blank or too long."""
    name = _tidy(text)
    _check_length(len(characters(name)))
    return name


def _stored_name(text: str) -> str:
    """As `clean_name`, but what version 1.0 took for a name must still open.

    It took blank letters, and counted no spacing mark and nothing that follows a joiner.
    """
    name = _tidy(text) or "?" * any(char in _BLANKS for char in text)
    found = characters(name)
    uncounted = sum(
        before.endswith("\u200d") or unicodedata.category(character[0]) == "Mc"
        for before, character in pairwise(found)
    )
    _check_length(len(found) - uncounted)
    return name


def _tidy(text: str) -> str:
    # Taking one thing out can strand another, such as the accent on a leading space.
    while (cleaner := " ".join(printable(text).split())) != text:
        text = cleaner
    return text


def _check_length(length: int) -> None:
    if not 1 <= length <= NAME_LENGTH:
        raise InputError("cause.name-length", most=NAME_LENGTH)


def _is_control(char: str) -> bool:
    """Joiners and tags are spared: they are parts of emoji, flags and some scripts' words."""
    if char in "\u200c\u200d" or "\U000e0020" <= char <= "\U000e007f":
        return False
    return unicodedata.category(char) in ("Cc", "Cs", "Cf")


Name: TypeAlias = Annotated[str, Field(max_length=400), AfterValidator(_stored_name)]
