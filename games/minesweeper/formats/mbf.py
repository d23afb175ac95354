"""Boards as MBF: width, height and the count of mines, and then each mine's column and row."""

import re
import struct

from games.errors import InputError
from games.minesweeper.grid import Cell, Cells, Grid, members
from games.minesweeper.options import checked_grid

_HEADER = struct.Struct(">BBH")


def board_mbf(grid: Grid, mines: Cells) -> bytes:
    places = b"".join(bytes(grid.place(mine)) for mine in members(mines))
    return _HEADER.pack(grid.width, grid.height, mines.bit_count()) + places


def as_mbf(data: bytes) -> bytes | None:
    """The MBF that a file holds, as it is or written in hexadecimal, if the lengths agree."""
    text = data.translate(None, b"\0\xef\xbb\xbf\xfe\xff")  # whatever its encoding
    if re.fullmatch(rb"(?:\s*+[0-9a-fA-F]{2})++\s*", text):
        spelt = bytes.fromhex(text.decode())
        if _has_stated_length(spelt):
            return spelt
    is_text = not text.translate(None, b"*. \t\r\n")
    return data if _has_stated_length(data) and not is_text else None


def read_mbf(data: bytes) -> tuple[Grid, list[Cell]]:
    if len(data) < _HEADER.size:
        raise InputError("minesweeper.cause.mbf-cut")
    width, height, count = _HEADER.unpack_from(data)
    places = data[_HEADER.size :]
    if len(places) < 2 * count:
        raise InputError("minesweeper.cause.mbf-short", mines=count)
    if len(places) > 2 * count:
        raise InputError("minesweeper.cause.mbf-long", mines=count)
    grid, mines = checked_grid(width, height), set[Cell]()
    for x, y in zip(places[::2], places[1::2], strict=True):
        if (cell := grid.cell(x, y)) is None:
            raise InputError("minesweeper.cause.outside", x=x, y=y, width=width, height=height)
        if cell in mines:
            raise InputError("minesweeper.cause.twice", x=x, y=y)
        mines.add(cell)
    return grid, sorted(mines)


def _has_stated_length(data: bytes) -> bool:
    return len(data) == _HEADER.size + 2 * int.from_bytes(data[2:4])
