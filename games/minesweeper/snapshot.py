"""A game as it is stored. The open cells follow from the moves, so the two cannot disagree."""

from dataclasses import astuple
from typing import Annotated

from pydantic import Field

from games.minesweeper.board import Board
from games.minesweeper.commands import OUTSIDE
from games.minesweeper.grid import has, members, set_of
from games.minesweeper.mouse import Mouse
from games.minesweeper.options import MAX_CELLS, MAX_PLAYERS, Options, is_layout
from games.minesweeper.state import MAX_CLOCK_MS, Clicks, Move, State
from games.protocol import Model

_Cell = Annotated[int, Field(ge=0, lt=MAX_CELLS)]
_CellList = Annotated[tuple[_Cell, ...], Field(max_length=MAX_CELLS)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Long = Annotated[int, Field(ge=0, lt=2**62)]
_Bits = Annotated[bytes, Field(max_length=MAX_CELLS // 8)]
"""A set of cells, with a bit for each."""
_Coordinate = Annotated[int, Field(ge=-(2**31), lt=2**31)]
_MAX_CLICKS = 2**30
"""Well below what a snapshot can hold, so a game that loads can be played on and saved."""


class StoredBoard(Model):
    opened: _Bits
    flags: _Bits
    hit: _Bits


class StoredPlayer(Model):
    pointer: tuple[_Coordinate, _Coordinate]
    clicks: tuple[_Long, _Long, _Long]
    opened: _Long
    mines_hit: _Long
    out_until_ms: _Long
    cleared_ms: _Long | None


class RaceSnapshot(Model):
    first: int = Field(ge=0, lt=MAX_CELLS)
    boards: tuple[StoredBoard, ...] = Field(max_length=MAX_PLAYERS)
    players: tuple[StoredPlayer, ...] = Field(max_length=MAX_PLAYERS)


class Snapshot(Model):
    mines: _CellList
    flags: _CellList
    questions: _CellList
    moves: tuple[tuple[_Count, _Cell, _CellList, _CellList], ...] = Field(max_length=MAX_CELLS)
    mouse: tuple[bool, bool, bool, bool]
    clicks: tuple[_Count, _Count, _Count, bool]
    pointer: tuple[_Coordinate, _Coordinate]
    clock_ms: _Count
    awaiting_deal: _Cell | None
    left_chords: bool
    question_marks: bool
    flags_placed: _Count | None = None
    """Format 1 did not count them, and its right clicks stand in."""
    path: float | None = Field(default=None, ge=0, lt=2**62)
    last_on_board: tuple[_Coordinate, _Coordinate] = OUTSIDE
    match: RaceSnapshot | None = None
    """What a race adds. Stored files know it by this name."""


def snapshot(state: State, race: RaceSnapshot | None = None) -> Snapshot:
    return Snapshot(
        mines=tuple(members(state.board.mines)),
        flags=tuple(members(state.board.flags)),
        questions=tuple(members(state.board.questions)),
        moves=tuple(state.moves),
        mouse=astuple(state.mouse),
        clicks=astuple(state.clicks),
        pointer=state.pointer,
        clock_ms=state.clock_ms,
        awaiting_deal=state.awaiting_deal,
        left_chords=state.left_chords,
        question_marks=state.question_marks,
        flags_placed=state.flags_placed,
        path=state.path,
        last_on_board=state.last_on_board,
        match=race,
    )


def dealt_board(options: Options, snapshot: Snapshot) -> Board:
    board = Board(options.grid(), options.mines)
    if options.layout is not None:
        _require(set(snapshot.mines) == set(options.layout), "the mines are not the board's own")
    if snapshot.mines or snapshot.moves:
        _require(is_layout(snapshot.mines, options.mines, board.grid.size), "wrong mines")
        _require(snapshot.awaiting_deal is None, "the mines are dealt twice")
        board.lay(set_of(snapshot.mines))
    _require(snapshot.clock_ms <= MAX_CLOCK_MS, "the clock is past its limit")
    return board


def restore(options: Options, snapshot: Snapshot) -> State:
    _require(snapshot.match is None, "the mode is not the game's own")
    board = dealt_board(options, snapshot)
    state = State(
        options,
        board,
        mouse=Mouse(*snapshot.mouse),
        clicks=Clicks(*snapshot.clicks),
        pointer=snapshot.pointer,
        clock_ms=snapshot.clock_ms,
        awaiting_deal=snapshot.awaiting_deal,
        left_chords=snapshot.left_chords,
        question_marks=snapshot.question_marks,
        flags_placed=snapshot.clicks[1] if snapshot.flags_placed is None else snapshot.flags_placed,
        path=snapshot.path,
        last_on_board=snapshot.last_on_board,
    )
    for move in snapshot.moves:
        _repeat(state, Move(*move))
    board.flags, board.questions = set_of(snapshot.flags), set_of(snapshot.questions)
    _require(not (board.flags | board.questions) & ~board.covered, "a mark is on no covered cell")
    _require(not board.flags & board.questions, "a cell has two marks")
    _require(state.awaiting_deal is None or board.can_open(state.awaiting_deal), "no first cell")
    clicks = state.clicks
    _require(clicks.left + clicks.double >= len(state.moves), "there are more moves than clicks")
    _require(max(clicks.total, state.flags_placed) <= _MAX_CLICKS, "there are too many clicks")
    _require(clicks.right >= clicks.right_was_idle, "a right click is missing")
    return state


def _repeat(state: State, move: Move) -> None:
    board = state.board
    chosen, opened = set_of(move.chosen), set_of(move.opened)
    earliest = state.moves[-1].ms if state.moves else 0
    _require(not state.is_over, "a move follows the end of the game")
    _require(earliest <= move.ms <= state.clock_ms, "the moves are not in order of time")
    _require(has(board.grid.everything, move.cell), "a move is outside the board")
    _require(not opened & ~board.covered, "a move opens what is not covered")
    within_reach = 1 << move.cell if has(board.covered, move.cell) else board.grid.around(move.cell)
    _require(chosen != 0 and not chosen & ~(opened & within_reach), "a move opens the wrong cells")
    _require(not opened & ~chosen & board.mines, "an opening holds a mine")
    board.uncover(opened)
    state.moves.append(move)


def _require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
