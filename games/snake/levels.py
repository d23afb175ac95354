"""Level files, built in or a player's own: `key: value` lines, and a picture of the board.

The campaign's and the puzzles are numbered from `01.txt` without gaps, and named by `level.N` and
`puzzle.N` in Snake's texts.
"""

import base64
import re
import unicodedata
import zlib
from typing import Any

from games.errors import InputError
from games.protocol import BoardFile, Library
from games.snake.options import MAX_NAME
from games.snake.things import SIGN
from games.text import decode_text, printable

FOLDER, PUZZLE_FOLDER = "snake/levels", "snake/puzzles"
MAX_LEVEL_BYTES = 64 << 10
_KEYS = ("goal", "stars", "speed", "foods", "rules")
_CELL = re.compile(rf"{SIGN}|\S")
_CODE = re.compile(r"snake-level:([a-z0-9+/=\s]*)", re.IGNORECASE)
"""Anywhere in a message, which a chat may have broken into lines."""


def load_level(number: int, library: Library, folder: str = FOLDER) -> dict[str, Any]:
    try:
        return read_level(number, library.read(f"{folder}/{number:02}.txt"))
    except ValueError as error:
        raise InputError("snake.cause.in-level", number=number, cause=error) from error


def level_kind(data: bytes) -> str | None:
    """`level` or `code` for what seems to be one, even if it has a fault or lacks a line."""
    try:
        text = _plain_text(data)
    except ValueError:
        return None
    keys = [line.partition(":")[0].strip() for line in text.splitlines() if ":" in line]
    if _CODE.search(text):
        return "code"
    return "level" if "goal" in keys or "stars" in keys else None


def share_code(file: BoardFile) -> str:
    """A level and its name as one line. It has no sign that a chat would take for markup."""
    lines = [level_name(file.name), *decode_text(file.data).splitlines()]
    tight = (line if ":" in line else "".join(line.split()) for line in lines[1:])
    packed = zlib.compress("\n".join([lines[0], *tight]).encode(), level=9)
    return f"snake-level:{base64.b64encode(packed).decode()}"


def unpack(file: BoardFile) -> BoardFile:
    """The level file that a share code stands for. Any other file is returned as it is."""
    if (code := _CODE.search(decode_text(file.data))) is None:
        return file
    letters = "".join(code[1].split()).partition("=")[0]
    unpacker = zlib.decompressobj()
    try:
        # Whatever follows the code is left over, so it need only make up whole groups of four.
        packed = base64.b64decode(letters + "A" * (-len(letters) % 4))
        text = unpacker.decompress(packed, MAX_LEVEL_BYTES)
    except zlib.error as error:
        raise InputError("snake.cause.bad-code") from error
    if not unpacker.eof:
        raise InputError("snake.cause.bad-code")
    name, _, level = text.partition(b"\n")
    return BoardFile(name.decode(errors="replace"), level)


def own_level(file: BoardFile) -> dict[str, Any]:
    """The options that a player's own level sets. It is named after its file."""
    file = unpack(file)
    fields = read_level(None, file.data)
    fields["stage"]["name"] = level_name(file.name)
    return fields


def level_name(file_name: str) -> str:
    return printable(re.sub(r"(?i)\.txt$", "", file_name)[:MAX_NAME])[:MAX_NAME].strip()


def read_level(number: int | None, data: bytes) -> dict[str, Any]:
    """The options that a level file sets."""
    if len(data) > MAX_LEVEL_BYTES:
        raise InputError("snake.cause.too-large", size=MAX_LEVEL_BYTES >> 10)
    header: dict[str, list[str]] = {}
    rows: list[list[str]] = []
    for line in _plain_text(data).splitlines():
        key, colon, value = (part.strip() for part in line.partition(":"))
        if colon and (key not in _KEYS or key in header):
            raise InputError("snake.cause.bad-line", key=key[:40], keys=", ".join(_KEYS))
        if colon:
            header[key] = value.replace(",", " ").split()
        elif key:
            rows.append(_CELL.findall(re.sub(r"(?<=[kbcmp])1", "", key)))
    if len(header.get("goal", ())) != 2:
        raise InputError("snake.cause.no-goal")
    goal, target = header["goal"]
    if goal != "puzzle" and len(header.get("stars", ())) != 2:
        raise InputError("snake.cause.no-stars")
    if not rows:
        raise InputError("snake.cause.no-picture")
    if header.get("speed") == ["auto"]:
        del header["speed"]
    signs = enumerate(sign for row in rows for sign in row)
    things = [(cell, sign) for cell, sign in signs if re.fullmatch(SIGN, sign)]
    picture = ["".join(re.sub(SIGN, ".", sign) for sign in row) for row in rows]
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
            "things": things,
            **({} if goal == "puzzle" else {"star_seconds": header["stars"]}),
        },
    }


def _plain_text(data: bytes) -> str:
    """In lower case, and with the full-width signs of a Chinese keyboard as the usual ones."""
    return unicodedata.normalize("NFKC", decode_text(data)).lower()
