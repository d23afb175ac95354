"""A game as it is stored. The open cells follow from the moves, so the two cannot disagree."""

from dataclasses import astuple
from typing import Annotated

from pydantic import Field

from games.minesweeper.board import Board
from games.minesweeper.grid import has, members, set_of
from games.minesweeper.mouse import Mouse
from games.minesweeper.options import MAX_CELLS, Options, is_layout
from games.minesweeper.race import snapshot as race_snapshot
from games.minesweeper.race.state import Race
from games.minesweeper.state import MAX_CLOCK_MS, Clicks, Move, State
from games.protocol import Model

_Cell = Annotated[int, Field(ge=0, lt=MAX_CELLS)]
_CellList = Annotated[tuple[_Cell, ...], Field(max_length=MAX_CELLS)]
_Count = Annotated[int, Field(ge=0, lt=2**31)]
_Coordinate = Annotated[int, Field(ge=-(2**31), lt=2**31)]
_MAX_CLICKS = 2**30
"""Well below what a snapshot can hold, so a game that loads can be played on and saved."""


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
    match: race_snapshot.RaceSnapshot | None = None


def snapshot(state: State) -> Snapshot:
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
        match=race_snapshot.snapshot(state) if isinstance(state, Race) else None,
    )


def restore(options: Options, snapshot: Snapshot) -> State:
    board = Board(options.grid(), options.mines)
    if options.layout is not None:
        _require(set(snapshot.mines) == set(options.layout), "the mines are not the board's own")
    if snapshot.mines or snapshot.moves:
        _require(is_layout(snapshot.mines, options.mines, board.grid.size), "wrong mines")
        _require(snapshot.awaiting_deal is None, "the mines are dealt twice")
        board.lay(set_of(snapshot.mines))
    _require(options.is_race == (snapshot.match is not None), "the mode is not the game's own")
    _require(snapshot.clock_ms <= MAX_CLOCK_MS, "the clock is past its limit")
    if snapshot.match is not None:
        race = Race(
            options, board, clock_ms=snapshot.clock_ms, awaiting_deal=snapshot.awaiting_deal
        )
        return race_snapshot.restore(race, snapshot.match)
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
    )
    for move in snapshot.moves:
        _repeat(state, Move(*move))
    board.flags, board.questions = set_of(snapshot.flags), set_of(snapshot.questions)
    _require(not (board.flags | board.questions) & ~board.covered, "a mark is on no covered cell")
    _require(not board.flags & board.questions, "a cell has two marks")
    _require(state.awaiting_deal is None or board.can_open(state.awaiting_deal), "no first cell")
    clicks = state.clicks
    _require(clicks.left + clicks.double >= len(state.moves), "there are more moves than clicks")
    _require(clicks.total <= _MAX_CLICKS, "there are too many clicks")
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
