"""Reading and writing boards, which show the mines, and positions, as a player sees them."""

from bisect import bisect_left
from contextlib import suppress
from itertools import pairwise
from typing import Literal

from games.errors import InputError
from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.formats.mbf import as_mbf, read_mbf
from games.minesweeper.formats.notation import Rows, Sheet, read_sheet
from games.minesweeper.grid import Cell, Cells, Grid, members, set_of
from games.minesweeper.options import Options, checked_board, checked_grid
from games.minesweeper.solver.budget import SECOND, Budget, ExhaustedError
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import ContradictionError, Puzzle
from games.minesweeper.solver.tally import tally

_NUMBERS = "012345678"
_MINES = "*M@9"
_COVERED = "#?HUX"
_FLAGS = "F!"
_SIGNS = f"{_NUMBERS}._{_MINES}{_COVERED}{_FLAGS}"
_STARTS = "SP<>^V"
"""What levels mark their start with."""


def board_text(grid: Grid, mines: Cells) -> str:
    return _in_rows(grid, f"{mines:0{grid.size}b}"[::-1].replace("0", ".").replace("1", "*"))


def position_text(board: Board) -> str:
    """In JSMinesweeper's notation, which carries the count of mines."""
    grid, cells = board.grid, [str(number) for number in board.shown]
    for sign, marked in (("H", board.covered), ("F", board.flags)):
        for cell in members(marked):
            cells[cell] = sign
    return f"{grid.width}x{grid.height}x{board.mine_count}\n{_in_rows(grid, ''.join(cells))}"


def kind_of(data: bytes) -> Literal["board", "position"] | None:
    """What a file is, even if it is faulty. Other games' levels are grids of the same signs."""
    if as_mbf(data):
        return "board"
    try:
        sheet = read_sheet(data)
    except InputError as error:
        return "position" if error.key == "minesweeper.cause.empty-cell" else None
    except ValueError:
        return None
    says_so = sheet.mines is not None or sheet.board is not sheet.view
    return _kind(sheet) if says_so or not _may_be_a_level(sheet.board) else None


def read_board(data: bytes, is_mbf: bool = False) -> Options:
    """A board as text or as MBF. Raises ValueError, naming the place of a fault."""
    if (mbf := as_mbf(data)) or is_mbf:
        return checked_board(*read_mbf(mbf or data))
    sheet = read_sheet(data)
    has_mines = set(_MINES) & set("".join(sheet.board.values()))
    signs = f"{_NUMBERS}._{_MINES}{'#?HU' if has_mines else 'X'}"
    try:
        return _board(sheet, *_without_blanks(sheet.board, signs))
    except ValueError:
        with suppress(ValueError):
            if _may_have_blank_zeros(sheet.board):
                return _board(sheet, *_with_blanks(sheet.board, signs))
        if _kind(sheet) == "position" and not has_mines:
            raise InputError("minesweeper.cause.not-a-board") from None
        raise


def read_position(data: bytes, mines: int | None = None) -> BoardPosition:
    """`mines` may be left to a file that gives it. Raises ValueError, naming a fault's place."""
    grid, stated, covered, numbers = read_view(data)
    if mines is None and stated < 0:
        raise InputError("minesweeper.cause.no-count")
    return checked_position(
        BoardPosition(grid, stated if mines is None else mines, covered, numbers)
    )


def read_view(data: bytes) -> BoardPosition:
    """A position that has not been held against its count of mines, which is -1 if not given."""
    sheet = read_sheet(data)
    if not any(sheet.view.values()) or (sheet.view is sheet.board and _kind(sheet) == "board"):
        raise InputError("minesweeper.cause.not-a-position")
    readings: list[BoardPosition] = []
    with suppress(ValueError):
        if _may_have_blank_zeros(sheet.view):
            blanks = _position(sheet, *_with_blanks(sheet.view, _SIGNS))
            if 0 not in (blanks.numbers[cell] for cell in _edge(blanks)):
                readings.append(blanks)
    try:
        readings.append(_position(sheet, *_without_blanks(sheet.view, _SIGNS)))
    except ValueError:
        if not readings:
            raise
    if len(readings) > 1:
        raise InputError("minesweeper.cause.spaces")
    return readings[0]


def checked_position(position: BoardPosition) -> BoardPosition:
    covered, mines = position.covered.bit_count(), position.mine_count
    if not 0 <= mines <= covered:
        raise InputError("minesweeper.cause.too-many", mines=mines, cells=covered)
    try:
        odds(Puzzle.of(position))
    except ContradictionError:
        raise _contradiction(position) from None
    return position


def _kind(sheet: Sheet) -> Literal["board", "position"] | None:
    if sheet.board is not sheet.view:
        return "board" if any(sheet.board.values()) else "position"
    cells = "".join("".join(sheet.board.values()).split())
    if len(cells) < 4 or sum(map(cells.count, _SIGNS)) < 0.75 * len(cells):
        return None
    signs, mines = set(cells), sum(map(cells.count, _MINES))
    if mines:  # beside covered cells and numbers, a star is some solvers' flag
        is_flag = signs & set(_COVERED) and signs & set(_NUMBERS) and mines != sheet.mines
        return "position" if is_flag else "board"
    return "board" if signs <= set("._X") else "position"


def _may_be_a_level(rows: Rows) -> bool:
    """Walls beside a floor would be covered cells beside zeros, and a level has no numbers.

    One stray sign is a slip of the finger, unless it may be a start.
    """
    lines = ["".join(row.split()) for row in rows.values()]
    signs, has_numbers = set("".join(lines)), any(set(line) & set(_NUMBERS[1:]) for line in lines)
    strays = [sign for sign in "".join(lines) if sign not in _SIGNS]
    is_slip = len(strays) == 1 and (has_numbers or ("*" in signs and strays[0] not in _STARTS))
    if signs <= set(_NUMBERS):  # tiles by number, with nothing covered
        return True
    if "#" in signs and any("#." in line or ".#" in line for line in lines):
        return True
    is_walls_alone = "#" in signs and not signs & set(f"{_NUMBERS[1:]}*")
    has_floor = any(" " in row.strip() for row in rows.values()) and len(set(map(len, lines))) > 1
    is_all_covered = signs == {"#"} and not has_floor
    return (
        (bool(strays) and not is_slip)
        or (is_walls_alone and not is_all_covered)
        or (
            "#" in signs and has_floor and all(line[0] == line[-1] == "#" for line in lines if line)
        )
    )


def _board(sheet: Sheet, grid: Grid, cells: str) -> Options:
    _check_size(sheet, grid)
    mines = [cell for cell, sign in enumerate(cells) if sign in f"{_MINES}X"]
    options = checked_board(grid, mines)
    for cell, (sign, around) in enumerate(zip(cells, grid.counts(set_of(mines)), strict=True)):
        if sign in _NUMBERS and int(sign) != around:
            x, y = grid.place(cell)
            raise InputError("minesweeper.cause.wrong-number", number=sign, x=x, y=y, mines=around)
    if sheet.mines not in (None, len(mines)):
        raise InputError("minesweeper.cause.wrong-count", stated=sheet.mines, mines=len(mines))
    return options


def _position(sheet: Sheet, grid: Grid, cells: str) -> BoardPosition:
    _check_size(sheet, grid)
    lacks_covered = not set(cells) & set(f"{_COVERED}.") and ("0" in cells or "F" not in cells)
    cells = cells.replace("_", "#" if lacks_covered else "0")
    has_covered, has_zeros = set(cells) & set(_COVERED), "0" in cells
    if "." in cells and bool(has_covered) == has_zeros and (has_zeros or set(cells) & set(_FLAGS)):
        raise InputError("minesweeper.cause.dots")
    cells = cells.replace(".", "0" if has_covered else "#")
    covered = set_of([cell for cell, sign in enumerate(cells) if sign not in _NUMBERS])
    numbers = bytes(int(sign) if sign in _NUMBERS else 0 for sign in cells)
    for cell, (number, room) in enumerate(zip(numbers, grid.counts(covered), strict=True)):
        if number > room:
            x, y = grid.place(cell)
            raise InputError("minesweeper.cause.no-room", number=number, x=x, y=y, cells=room)
    return BoardPosition(grid, -1 if sheet.mines is None else sheet.mines, covered, numbers)


def _check_size(sheet: Sheet, grid: Grid) -> None:
    if sheet.size not in (None, (grid.width, grid.height)):
        raise InputError(
            "minesweeper.cause.wrong-size",
            stated="{}×{}".format(*sheet.size or ()),
            found=f"{grid.width}×{grid.height}",
        )


def _may_have_blank_zeros(rows: Rows) -> bool:
    written = [row for row in rows.values() if row.strip()]
    is_block = len(set(map(len, written))) == 1  # then spaces at the ends may be cells too
    text = "\n".join(written if is_block else map(str.rstrip, written))
    has_numbers = set(text) & set(_NUMBERS[1:])
    is_ragged = len({len(row) for row in text.split("\n")}) > 1
    return bool(has_numbers and not set(text) & set("0.\t") and (" " in text or is_ragged))


def _with_blanks(rows: Rows, signs: str) -> tuple[Grid, str]:
    """Each space is an open zero. Editors trim those at the end of a line."""
    written = [number for number, row in rows.items() if row.strip()]
    width = max(len(rows[number]) for number in written)
    written += [number for number, row in rows.items() if len(row) == width]
    first, last = min(written), max(written)
    checked_grid(width, last - first + 1)
    zeros = {n: row.ljust(width).replace(" ", "0") for n, row in rows.items() if first <= n <= last}
    return _without_blanks(zeros, signs)


def _without_blanks(lines: Rows, signs: str) -> tuple[Grid, str]:
    rows = {number: "".join(line.split()) for number, line in lines.items() if line.strip()}
    if not rows:
        raise InputError("minesweeper.cause.no-rows")
    width = len(rows[min(rows)])
    for y, (line, row) in enumerate(rows.items()):
        if strange := set(row).difference(signs):
            x = min(map(row.index, strange))
            raise InputError(
                "minesweeper.cause.sign",
                line=line,
                sign=repr(row[x]),
                x=x,
                y=y,
                signs=" ".join(signs.replace(_NUMBERS, "")) + " 0-8",
            )
        if len(row) != width:
            raise InputError("minesweeper.cause.ragged", line=line, found=len(row), width=width)
    # A blank line after every row is only double spacing. Any other parts two boards.
    gaps = [(line - above, line) for above, line in pairwise(rows)]
    if line := next((line for gap, line in gaps if gap != gaps[0][0]), 0):
        raise InputError("minesweeper.cause.gap", line=line)
    return checked_grid(width, len(rows)), "".join(rows.values())


def _edge(position: BoardPosition) -> list[Cell]:
    """The open cells that touch a covered one."""
    return members(position.grid.spread(position.covered) & ~position.covered)


def _contradiction(position: BoardPosition) -> InputError:
    """Blame the first number, in reading order, that cannot be added to those before it."""
    grid, mines, covered, numbers = position
    edge = _edge(position)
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

    if (index := bisect_left(range(len(edge)), True, key=fails)) == len(edge):
        return InputError("minesweeper.cause.no-layout", mines=mines)
    x, y = grid.place(edge[index])
    return InputError("minesweeper.cause.contradiction", number=numbers[edge[index]], x=x, y=y)


def _in_rows(grid: Grid, cells: str) -> str:
    return "".join(cells[at : at + grid.width] + "\n" for at in range(0, grid.size, grid.width))
