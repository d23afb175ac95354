"""Level files, built in or a player's own: `key: value` lines, and a picture of the board."""

import re
import unicodedata
from typing import Any

from games.errors import InputError
from games.protocol import BoardFile, Library
from games.snake.options import MAX_NAME
from games.text import decode_text, printable

FOLDER = "snake/levels"
MAX_LEVEL_BYTES = 64 << 10
_KEYS = ("goal", "stars", "speed", "foods", "rules")


def level_count(library: Library) -> int:
    return sum(re.fullmatch(r"\d+\.txt", name) is not None for name in library.names(FOLDER))


def load_level(number: int, library: Library) -> dict[str, Any]:
    count = level_count(library)
    if not 1 <= number <= count:
        raise InputError("level: the campaign has levels 1 to {count}", count=count)
    try:
        return read_level(number, library.read(f"{FOLDER}/{number:02}.txt"))
    except ValueError as error:
        raise InputError("level {number}: {cause}", number=number, cause=error) from error


def seems_a_level(data: bytes) -> bool:
    """Even one that has a fault, or lacks a line."""
    try:
        text = _plain_text(data)
    except ValueError:
        return False
    return any(key.strip() in ("goal", "stars") for key in re.findall(r"^(.*?):", text, re.M))


def own_level(file: BoardFile) -> dict[str, Any]:
    """The options that a player's own level sets. It is named after its file."""
    fields = read_level(None, file.data)
    fields["stage"]["name"] = level_name(file.name)
    return fields


def level_name(file_name: str) -> str:
    return printable(re.sub(r"(?i)\.txt$", "", file_name)[:MAX_NAME])[:MAX_NAME].strip()


def read_level(number: int | None, data: bytes) -> dict[str, Any]:
    """The options that a level file sets."""
    if len(data) > MAX_LEVEL_BYTES:
        raise InputError("the file is larger than {size} KB", size=MAX_LEVEL_BYTES >> 10)
    header: dict[str, list[str]] = {}
    picture: list[str] = []
    for line in _plain_text(data).splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and (key not in _KEYS or key in header):
            raise InputError(
                "{key!r} is repeated, or is not one of {keys}", key=key[:40], keys=", ".join(_KEYS)
            )
        if colon:
            header[key] = value.replace(",", " ").split()
        elif key:
            picture.append("".join(key.split()))
    if len(header.get("goal", ())) != 2:
        raise InputError("it needs a goal, such as `goal: food 10`")
    if len(header.get("stars", ())) != 2:
        raise InputError("it needs the seconds for two stars and for three: `stars: 40 25`")
    if not picture:
        raise InputError("it needs a picture")
    if header.get("speed") == ["auto"]:
        del header["speed"]
    goal, target = header["goal"]
    return {
        "width": len(picture[0]),
        "height": len(picture),
        "start_length": "".join(picture).count("o") + 1,
        "rules": header.get("rules", []),
        **{key: " ".join(header[key]) for key in ("speed", "foods") if key in header},
        "stage": {
            "number": number,
            "picture": picture,
            "goal": goal,
            "target": target,
            "star_seconds": header["stars"],
        },
    }


def _plain_text(data: bytes) -> str:
    """In lower case, and with the full-width signs of a Chinese keyboard as the usual ones."""
    return unicodedata.normalize("NFKC", decode_text(data)).lower()
