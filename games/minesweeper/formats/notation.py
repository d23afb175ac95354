"""The ways in which players write a board or a position down, brought to rows of plain signs."""

import re
from typing import NamedTuple, TypeAlias
from unicodedata import normalize

from games.errors import InputError
from games.text import decode_text

MAX_BYTES = 1 << 20

Rows: TypeAlias = dict[int, str]
"""Lines by their numbers, in capitals, with a character for each cell and any spaces left in."""

_PICTURES = str.maketrans(
    dict.fromkeys("💣💥", "*")
    | dict.fromkeys("🚩⚑❌", "F")
    | dict.fromkeys("⬜⬛🟦■□❓❔", "#")
    | dict.fromkeys("\ufe0f\u20e3")  # what makes a digit an emoji
)
_DIGITS = ("ZERO", "ONE", "TWO", "THREE", "FOUR", "FIVE", "SIX", "SEVEN", "EIGHT")
_EMOJI_NAMES = {
    **{name: str(number) for number, name in enumerate(_DIGITS)},
    **dict.fromkeys(("BOMB", "BOOM", "COLLISION"), "*"),
    **dict.fromkeys(("TRIANGULAR_FLAG_ON_POST", "TRIANGULAR_FLAG"), "F"),
    **dict.fromkeys(("WHITE_LARGE_SQUARE", "BLACK_LARGE_SQUARE", "BLUE_SQUARE", "QUESTION"), "#"),
}
_LISTED = {"-1": "*", "10": "#", "11": "F", "": "_"}
"""Between commas: ms-toollib's numbers, and a spreadsheet's empty cell."""
_COVERED, _FLAGS = frozenset({*"#?HUX", "10"}), frozenset({*"F!", "11"})
_CLOSED = _COVERED | _FLAGS | {*"*M@9", "-1"}
_SAFE_AND_MINE = {"01": "01", "*O": "O*", "OX": "OX"}
"""For boards that are written in only two signs."""
_FLOAT = re.compile(r"(-?\d{1,2})\.0+(?:E\+00)?")
"""A whole number as NumPy or pandas writes it, whose point is no cell."""
_SPOILER = re.compile(r"\|\|([^|]*)\|\|")
_SIZE = re.compile(r"(\d{1,3}) ?[X×] ?(\d{1,3}) ?[X×/] ?(\d{1,5})")
_FIELD = re.compile(r"(COLUMNS|ROWS|MINES)\s*:\s*(\d{1,5})")


class Sheet(NamedTuple):
    """Most notations have one set of rows, which may turn out to be a board or a position."""

    board: Rows
    view: Rows
    size: tuple[int, int] | None = None
    mines: int | None = None


def read_sheet(data: bytes) -> Sheet:
    if len(data) > MAX_BYTES:
        raise InputError("minesweeper.cause.too-large", limit=MAX_BYTES >> 20)
    # NFKC turns what a Chinese input method types (full-width ＊, ＃ and digits) into ASCII.
    text = normalize("NFKC", decode_text(data)).upper().translate(_PICTURES)
    text = re.sub(r":(\w{1,30}):", lambda name: _EMOJI_NAMES.get(name[1], name[0]), text)
    text = re.sub(r"\] *, *\[", "]\n[", text).replace(";", ",")
    if not _FLOAT.sub("", text).strip(" \t\n,[]"):
        text = _FLOAT.sub(r"\1", text)
    lines = {n: line for n, line in enumerate(text.split("\n"), 1) if not line.startswith("```")}
    first = next((number for number, line in lines.items() if line.strip()), None)
    if first is None:
        raise InputError("minesweeper.cause.no-rows")
    if "MINESWEEPER-BOARD" in lines[first]:
        return _sections(lines)
    if "||" in text:
        return _spoilers(lines)
    rows = _in_usual_signs(_without_commas(_tabs_as_commas(lines)))
    if header := _SIZE.fullmatch(lines[first].strip()):
        width, height, mines = map(int, header.groups())
        below = {number: row for number, row in rows.items() if number > first}
        widths = [len("".join(row.split())) for row in below.values() if row.strip()]
        # `1X2X1` may as well be a row, with X for a covered cell.
        if widths == [width] * height or widths[:1] != [len(header[0])]:
            return Sheet(below, below, (width, height), mines)
    return Sheet(rows, rows)


def _tabs_as_commas(lines: Rows) -> Rows:
    """Cells copied from a spreadsheet, which may be empty. Any other tab is only space."""
    table = [line.split("\t") for line in lines.values() if line]
    cells = {cell for row in table for cell in row}
    is_table = len(set(map(len, table))) == 1 and all(len(cell) == 1 for cell in cells - {""})
    if not is_table or cells & {"0", ".", ","}:
        return lines
    return {number: line.replace("\t", ",") for number, line in lines.items()}


def _in_usual_signs(rows: Rows) -> Rows:
    signs = "".join(sorted(set("".join(rows.values())) - set(" \t")))
    if signs not in _SAFE_AND_MINE:
        return rows
    usual = str.maketrans(_SAFE_AND_MINE[signs], ".*")
    return {number: row.translate(usual) for number, row in rows.items()}


def _without_commas(lines: Rows) -> Rows:
    listed = {
        number: [cell.strip(" \t\"'[]") for cell in re.sub(r"\]\s*,\s*$", "", line).split(",")]
        for number, line in lines.items()
        if "," in line
    }
    listed = _without_spare_cells(listed)
    if all(all(cells[:-1]) and not cells[-1] for cells in listed.values() if cells):
        listed = {number: cells[:-1] for number, cells in listed.items()}  # each cell ends in one
    plain = {n: "".join(_LISTED.get(cell, cell) for cell in cells) for n, cells in listed.items()}
    return {number: plain.get(number, line.strip("[]")) for number, line in lines.items()}


def _without_spare_cells(table: dict[int, list[str]]) -> dict[int, list[str]]:
    """A spreadsheet saves the empty rows and columns around a board too.

    Among numbers, an empty cell is an open zero only where a zero can be: beside no covered cell.
    """
    signs = {cell for cells in table.values() for cell in cells}
    closed = {(x, y) for y, row in table.items() for x, cell in enumerate(row) if cell in _CLOSED}
    has_zeros = "0" in signs
    if not (has_zeros or (closed and signs & set("12345678"))):
        return table
    filled = [(x, y) for y, row in table.items() for x, cell in enumerate(row) if cell]

    def span(axis: int) -> range:
        """From the first filled cell to the last, and on to the edge where that may be zeros."""
        first, last = min(at[axis] for at in filled), max(at[axis] for at in filled)
        ends = {first, last} if has_zeros else {at[axis] for at in closed}
        return range(first if first in ends else 0, last + 1 if last in ends else MAX_BYTES)

    columns, rows = span(0), span(1)
    kept = {y: row[columns.start : columns.stop] if y in rows else [] for y, row in table.items()}
    empty = [(x, y) for y, row in kept.items() for x, c in enumerate(row, columns.start) if not c]
    covered = {(x, y) for x, y in closed if table[y][x] in _COVERED}
    for x, y in empty:
        if any((x + dx, y + dy) in covered for dx in (-1, 0, 1) for dy in (-1, 0, 1)):
            raise InputError("minesweeper.cause.empty-cell", line=y)
    # Where nothing else is covered the empty cells are, and so may be those that were cut off.
    cut_at = next((y for y, row in table.items() if kept[y] != row), 0)
    if cut_at and empty and has_zeros and signs & _CLOSED <= _FLAGS:
        raise InputError("minesweeper.cause.empty-cell", line=cut_at)
    return kept


def _spoilers(lines: Rows) -> Sheet:
    """A cell in a spoiler is covered. The lines of chat around the board are left out."""
    numbers = [n for n, line in lines.items() if "||" in line or re.fullmatch(r"[\d\s]+", line)]
    board = {number: "".join(lines[number].replace("||", "").split()) for number in numbers}
    view = {number: "".join(_SPOILER.sub("#", lines[number]).split()) for number in numbers}
    return Sheet(board, view, mines=sum(row.count("*") for row in board.values()) or None)


def _sections(lines: Rows) -> Sheet:
    """Metasweeper's MINESWEEPER-BOARD: some fields, and then `[real]`, `[view]` or both."""
    fields: dict[str, int] = {}
    sections: dict[str, Rows] = {"[REAL]": {}, "[VIEW]": {}}
    section: Rows | None = None
    for number, line in lines.items():
        if line.strip() in sections:
            section = sections[line.strip()]
        elif section is not None:
            section[number] = "".join(line.split())
        elif field := _FIELD.fullmatch(line.strip()):
            fields[field[1]] = int(field[2])
    size = (fields["COLUMNS"], fields["ROWS"]) if {"COLUMNS", "ROWS"} <= set(fields) else None
    return Sheet(sections["[REAL]"], sections["[VIEW]"], size, fields.get("MINES"))
