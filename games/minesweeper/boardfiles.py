"""Boards and positions as text, and boards as MBF."""

import struct
from bisect import bisect_left
from contextlib import suppress
from unicodedata import normalize

from games.minesweeper.board import Position
from games.minesweeper.budget import SECOND, Budget, ExhaustedError
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.odds import odds
from games.minesweeper.options import MAX_SIDE, MIN_SIDE, Options, fixed_board
from games.minesweeper.puzzle import ContradictionError, Puzzle
from games.minesweeper.tally import tally
from games.text import decode_text

MAX_BYTES = 1 << 20
_MBF_HEADER = struct.Struct(">BBH")  # width, height, mines


def board_text(grid: Grid, mines: Cells) -> str:
    cells = f"{mines:0{grid.size}b}"[::-1].replace("0", ".").replace("1", "*")
    return "".join(cells[row : row + grid.width] + "\n" for row in range(0, grid.size, grid.width))


def board_mbf(grid: Grid, mines: Cells) -> bytes:
    places = b"".join(bytes(grid.place(mine)) for mine in members(mines))
    return _MBF_HEADER.pack(grid.width, grid.height, mines.bit_count()) + places


def read_board(data: bytes, is_mbf: bool = False) -> Options:
    """A board as text or as MBF. Raises ValueError, naming the place of a fault."""
    if is_mbf or _fits_mbf(data):
        grid, mines = _read_mbf(data)
    else:
        grid, cells = _read_rows(data, "*.")
        mines = [cell for cell, char in enumerate(cells) if char == "*"]
    return checked_board(grid, mines)


def checked_board(grid: Grid, mines: list[Cell]) -> Options:
    if not 0 < len(mines) < grid.size:
        raise ValueError("a board needs at least one mine and one safe cell")
    return fixed_board(grid.width, grid.height, mines)


def checked_grid(width: int, height: int) -> Grid:
    if not (MIN_SIDE <= width <= MAX_SIDE and MIN_SIDE <= height <= MAX_SIDE):
        raise ValueError(f"the board is {width}×{height}; a side is {MIN_SIDE} to {MAX_SIDE} cells")
    return Grid(width, height)


def read_position(data: bytes, mines: int) -> Position:
    """Rows of numbers, `#` and `F`. Raises ValueError, naming the place, if no layout fits."""
    grid, cells = _read_rows(data, "012345678#F")
    covered = set_of([cell for cell, char in enumerate(cells) if char in "#F"])
    position = Position(grid, mines, covered, bytes(int(c) if c.isdigit() else 0 for c in cells))
    for cell, (number, room) in enumerate(zip(position.numbers, grid.counts(covered), strict=True)):
        if number > room:
            raise ValueError(f"{_named(position, cell)} touches only {room} covered cells")
    if not 0 <= mines <= covered.bit_count():
        raise ValueError(f"{mines} mines cannot lie under {covered.bit_count()} covered cells")
    try:
        odds(Puzzle.of(position))
    except ContradictionError:
        raise ValueError(_contradiction(position)) from None
    return position


def _contradiction(position: Position) -> str:
    """Blame the first number, in reading order, that cannot be added to those before it."""
    grid, mines, covered, numbers = position
    edge = members(grid.spread(covered) & ~covered)
    clues = [(grid.around(cell) & covered, numbers[cell]) for cell in edge]

    def fails(last: int) -> bool:
        try:
            puzzle = Puzzle(grid, covered, mines, {}).given(clues[: last + 1])
        except ContradictionError:
            return True
        budget = Budget(SECOND // 4)
        with suppress(ExhaustedError):
            return not all(tally(region, budget).layouts for _, region in puzzle.regions())
        return False

    if (index := bisect_left(range(len(edge)), True, key=fails)) < len(edge):
        return f"{_named(position, edge[index])} contradicts the numbers before it"
    return f"no layout with a mine count of {mines} fits these numbers"


def _named(position: Position, cell: Cell) -> str:
    x, y = position.grid.place(cell)
    return f"the {position.numbers[cell]} at {x},{y}"


def _read_rows(data: bytes, alphabet: str) -> tuple[Grid, str]:
    if len(data) > MAX_BYTES:
        raise ValueError(f"the file is larger than {MAX_BYTES >> 20} MB")
    # NFKC turns what a Chinese input method types (full-width ＊, ＃ and digits) into ASCII.
    lines = normalize("NFKC", decode_text(data)).upper().split("\n")
    rows = {number: "".join(line.split()) for number, line in enumerate(lines, 1) if line.strip()}
    if not rows:
        raise ValueError("the file holds no rows of cells")
    width, previous = len(rows[min(rows)]), min(rows) - 1
    for y, (line, row) in enumerate(rows.items()):
        if strange := [x for x, char in enumerate(row) if char not in alphabet]:
            raise ValueError(
                f"line {line}: {row[strange[0]]!r} at {strange[0]},{y} "
                f"is not one of {' '.join(alphabet)}"
            )
        if len(row) != width:
            raise ValueError(f"line {line} is {len(row)} wide, but the first row is {width} wide")
        # A blank line after every row is only double spacing. Any other parts two boards.
        if y > 1 and line - previous != sorted(rows)[1] - min(rows):
            raise ValueError(f"line {line} follows a gap: a file holds one board")
        previous = line
    return checked_grid(width, len(rows)), "".join(rows.values())


def _fits_mbf(data: bytes) -> bool:
    """Whether the length is the one that an MBF header would state, and this is not plain text."""
    stated = _MBF_HEADER.size + 2 * int.from_bytes(data[2:4])
    return len(data) == stated and bool(set(data) - set(b"*. \t\r\n\0\xef\xbb\xbf\xfe\xff"))


def _read_mbf(data: bytes) -> tuple[Grid, list[Cell]]:
    if len(data) < _MBF_HEADER.size:
        raise ValueError("the MBF file is cut short")
    width, height, count = _MBF_HEADER.unpack_from(data)
    places = data[_MBF_HEADER.size :]
    if len(places) != 2 * count:
        fault = "is cut short" if len(places) < 2 * count else "is too long"
        raise ValueError(f"the MBF file {fault} for its {count} mines")
    grid, mines = checked_grid(width, height), 0
    for x, y in zip(places[::2], places[1::2], strict=True):
        if (cell := grid.cell(x, y)) is None:
            raise ValueError(f"the mine at {x},{y} is outside the {width}×{height} board")
        if has(mines, cell):
            raise ValueError(f"there are two mines at {x},{y}")
        mines |= 1 << cell
    return grid, members(mines)
