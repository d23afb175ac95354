"""The rules for one player."""

from collections.abc import Iterable, Sequence
from math import sqrt

from games.minesweeper.board import Board
from games.minesweeper.commands import FINE, Action, cell_at
from games.minesweeper.grid import Cell, Cells, has, members, set_of
from games.minesweeper.mouse import Gesture, Mouse
from games.minesweeper.options import Options, is_layout
from games.minesweeper.ranking import ios, stnb
from games.minesweeper.snapshot import restore as restore
from games.minesweeper.snapshot import snapshot as snapshot
from games.minesweeper.state import MAX_CLOCK_MS, Clicks, Ended, Marked, Move, State, Undone
from games.minesweeper.view import View
from games.minesweeper.zini import MOST_CELLS, zini
from games.protocol import Command, Event, Order, Result, Seat

_PATH_CELL = 16
"""The community measures a path in the pixels of cells of this size."""


def start(options: Options, seed: int) -> State:
    board = Board(options.grid(), options.mines)
    if options.layout is not None:
        board.lay(set_of(options.layout))
    return State(options, board)


def step(state: State, orders: Sequence[Order]) -> list[Event]:
    return [event for _, command in orders for event in obey(state, command)]


def obey(state: State, command: Command) -> list[Event]:
    if len(command) < 2:
        return []
    action, ms, *values = command
    if state.is_over:
        return _undo(state) if action == Action.UNDO and state.is_lost else []
    state.clock_ms = min(max(state.clock_ms, ms), MAX_CLOCK_MS)
    if state.awaiting_deal is not None:
        return _deal(state, state.awaiting_deal, tuple(values)) if action == Action.DEAL else []
    if len(values) != 2:
        return []
    if action == Action.HABITS:
        state.left_chords, state.question_marks = map(bool, values)
    elif Action.MOVE <= action <= Action.FLAG:
        state.pointer = (values[0], values[1])
        if (cell := cell_at(state.board.grid, state.pointer)) is not None:
            _travel(state)
        return _point(state, action, cell)
    return []


def _travel(state: State) -> None:
    """Off the board the pointer is taken to go straight to where it comes back."""
    (x, y), (from_x, from_y) = state.pointer, state.last_on_board
    if state.moves and state.path is not None:
        state.path += sqrt((x - from_x) * (x - from_x) + (y - from_y) * (y - from_y))
    state.last_on_board = state.pointer


def _point(state: State, action: int, cell: Cell | None) -> list[Event]:
    if action == Action.OPEN:
        return _chord_or_click(state, cell)
    if action == Action.FLAG:
        return _flag(state, cell)
    match state.mouse.handle(action):
        case Gesture.CLICK:
            return _chord_or_click(state, cell) if state.left_chords else _click(state, cell)
        case Gesture.FLAG:
            events = _flag(state, cell)
            state.clicks.right_was_idle = not events
            return events
        case Gesture.CHORD:
            if state.clicks.right_was_idle and action != Action.MIDDLE_UP:
                state.clicks.right -= 1
                state.clicks.right_was_idle = False
            return _chord(state, cell)
    state.clicks.right_was_idle &= state.mouse.right
    return []


def _chord_or_click(state: State, cell: Cell | None) -> list[Event]:
    can_chord = cell is not None and state.board.chord(cell)
    return _chord(state, cell) if can_chord else _click(state, cell)


def _click(state: State, cell: Cell | None) -> list[Event]:
    state.clicks.left += 1
    if cell is None or not state.board.can_open(cell):
        return []
    if not state.moves and state.options.marked not in (None, cell):
        return []
    if not state.board.mines:
        state.awaiting_deal = cell
        return []
    return _open(state, cell, 1 << cell)


def _chord(state: State, cell: Cell | None) -> list[Event]:
    if cell is None:
        return []
    state.clicks.double += 1
    chosen = state.board.chord(cell)
    return _open(state, cell, chosen) if chosen else []


def _flag(state: State, cell: Cell | None) -> list[Event]:
    state.clicks.right += 1
    if cell is None or not has(state.board.covered, cell):
        return []
    state.board.mark(cell, state.question_marks)
    state.flags_placed += has(state.board.flags, cell)
    return [Marked(cell, has(state.board.flags, cell))]


def _open(state: State, cell: Cell, chosen: Cells) -> list[Event]:
    board = state.board
    if not state.moves:  # of what came before the clock started, only standing flags count
        state.clicks = Clicks(left=1, right=board.flags.bit_count())
        state.flags_placed, state.path = board.flags.bit_count(), 0
    opened = board.reach(chosen)
    board.uncover(opened)
    move = Move(state.clock_ms, cell, tuple(members(chosen)), tuple(members(opened)))
    state.moves.append(move)
    return [move, Ended(state.is_won)] if state.is_over else [move]


def _deal(state: State, first: Cell, mines: tuple[Cell, ...]) -> list[Event]:
    board = state.board
    state.awaiting_deal = None
    if not is_layout(mines, board.mine_count, board.grid.size) or first in mines:
        return []
    board.lay(set_of(mines))
    return _open(state, first, 1 << first)


def _undo(state: State) -> list[Event]:
    move = state.moves.pop()
    state.board.cover(set_of(move.opened))
    state.mouse = Mouse()  # whatever was still held at the blast has long been let go
    return [Undone(move)]


def view(state: State, seats: Sequence[Seat]) -> View:
    return View(state)


def has_result(state: State, seat: Seat) -> bool:
    return state.is_over


def result(state: State, seat: Seat) -> Result:
    time_ms, clicks, won = state.time_ms(), state.clicks, state.is_won
    solved, bbbv = state.board.bbbv() if state.board.mines else (0, 0)
    return Result(
        outcome="won" if won else "lost" if state.is_lost else "unfinished",
        score=time_ms if won else None,
        figures={
            "time_ms": time_ms,
            "bbbv": bbbv or None,
            "bbbv_solved": solved,
            "left": clicks.left,
            "right": clicks.right,
            "double": clicks.double,
            "bbbv_per_second": round(1000 * bbbv / time_ms, 3) if won and time_ms else None,
            "efficiency": round(bbbv / clicks.total, 3) if won else None,
            "flags": state.flags_placed,
            "zini": zini(state.board) if bbbv and state.board.grid.size <= MOST_CELLS else None,
            "stnb": stnb(state.options.size_name, bbbv, time_ms) if won else None,
            "openings": sum(1 for _ in state.board.openings()) if bbbv else None,
            "islands": sum(1 for _ in state.board.islands()) if bbbv else None,
            "path": None if state.path is None else round(state.path * _PATH_CELL / FINE, 1),
            "ios": ios(bbbv, time_ms) if won else None,
        },
        details={"nf": not state.flags_placed},
    )


def fingerprint(state: State) -> Iterable[int | bytes]:
    board, mouse, clicks = state.board, state.mouse, state.clicks
    for cells in (board.mines, board.covered, board.flags, board.questions):
        yield cells.to_bytes(board.grid.size // 8 + 1, "little")
    yield from (mouse.left, mouse.right, mouse.middle, mouse.left_has_chorded)
    yield from (clicks.left, clicks.right, clicks.double, clicks.right_was_idle, *state.pointer)
    yield from (state.clock_ms, state.time_ms(), len(state.moves))
    yield from (state.left_chords, state.question_marks)
    yield -1 if state.awaiting_deal is None else state.awaiting_deal
