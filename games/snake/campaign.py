"""The campaign's level files: a few `key: value` lines, and then a picture of the board."""

import re
from typing import Any

from games.protocol import Library
from games.text import decode_text

FOLDER = "snake/levels"
MAX_LEVEL_BYTES = 64 << 10
_KEYS = ("goal", "stars", "speed", "foods", "rules")


def level_count(library: Library) -> int:
    return sum(re.fullmatch(r"\d+\.txt", name) is not None for name in library.names(FOLDER))


def load_level(number: int, library: Library) -> dict[str, Any]:
    count = level_count(library)
    if not 1 <= number <= count:
        raise ValueError(f"level: the campaign has levels 1 to {count}")
    try:
        return read_level(number, library.read(f"{FOLDER}/{number:02}.txt"))
    except ValueError as error:
        raise ValueError(f"level {number}: {error}") from error


def read_level(number: int, data: bytes) -> dict[str, Any]:
    """The options that a level file sets."""
    if len(data) > MAX_LEVEL_BYTES:
        raise ValueError(f"the file is larger than {MAX_LEVEL_BYTES >> 10} KB")
    header: dict[str, list[str]] = {}
    picture: list[str] = []
    for line in decode_text(data).lower().splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and (key not in _KEYS or key in header):
            raise ValueError(f"{key[:40]!r} is repeated, or is not one of {', '.join(_KEYS)}")
        if colon:
            header[key] = value.replace(",", " ").split()
        elif key:
            picture.append("".join(key.split()))
    if len(header.get("goal", ())) != 2:
        raise ValueError("it needs a goal, such as `goal: food 10`")
    if len(header.get("stars", ())) != 2:
        raise ValueError("it needs the seconds for two stars and for three: `stars: 40 25`")
    if not picture:
        raise ValueError("it needs a picture")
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
