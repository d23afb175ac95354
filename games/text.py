"""Text that comes from people: the names they type, and files as they really save them."""

import codecs
import unicodedata
from typing import Annotated, TypeAlias

from pydantic import AfterValidator, Field

NAME_LENGTH = 16


def decode_text(data: bytes) -> str:
    """Read UTF-8 or UTF-16, with or without a byte order mark, and with any line ending."""
    if data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:  # no mark, but the first character is half empty
        encoding = "utf-16-le" if data[0] else "utf-16-be"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        raise ValueError(f"byte {error.start} is not UTF-8 or UTF-16 text") from error
    return text.replace("\r\n", "\n").replace("\r", "\n").removesuffix("\x1a")


def characters(text: str) -> list[str]:
    """Split text as a reader would: an accented letter, a flag or a family emoji is one."""
    found: list[str] = []
    for char in text:
        last = found[-1] if found else ""
        ends_flag = len(last) == 1 and all("\U0001f1e6" <= c <= "\U0001f1ff" for c in last + char)
        modifies = (
            unicodedata.category(char) in ("Mn", "Mc", "Me")
            or char == "\u200d"
            or "\U0001f3fb" <= char <= "\U0001f3ff"
            or "\U000e0020" <= char <= "\U000e007f"
        )
        if last and (ends_flag or modifies or last.endswith("\u200d")):
            found[-1] += char
        else:
            found.append(char)
    return found


def printable(text: str) -> str:
    """Text without control codes, invisible characters or endless stacks of accents."""
    spaced = "".join(" " if char.isspace() else char for char in text)
    sound = "".join(char for char in spaced if unicodedata.category(char) not in ("Cc", "Cs"))
    return "".join(
        character[:12]
        for character in characters(unicodedata.normalize("NFC", sound))
        if unicodedata.category(character[0]) not in ("Cf", "Mn", "Me")
    )


def clean_name(text: str) -> str:
    name = text
    # Taking one thing out can strand another, such as the accent on a leading space.
    while (cleaner := " ".join(printable(name).split())) != name:
        name = cleaner
    if not 1 <= len(characters(name)) <= NAME_LENGTH:
        raise ValueError(f"a name has 1 to {NAME_LENGTH} characters")
    return name


Name: TypeAlias = Annotated[str, Field(max_length=400), AfterValidator(clean_name)]
