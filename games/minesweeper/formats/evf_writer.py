"""Writing a game as an EVF 4 replay, which knows only the tournament mouse."""

import struct
from collections.abc import Iterable, Iterator
from copy import copy
from datetime import datetime

from games.errors import InputError
from games.minesweeper import rules, solo
from games.minesweeper.commands import FINE, Action, Point, cell_at, centre
from games.minesweeper.formats.evf_reader import END, NO_QUESTION_MARKS, PAUSE
from games.minesweeper.grid import members
from games.minesweeper.options import Options, fixed_board
from games.minesweeper.state import Move, State, Undone
from games.protocol import Command

_COMPLETED, _NO_FLAGS = 0x80, 0x10
_MODES = {"safe": 0, "opening": 4, "no-guess": 5}
_KNOWN_BOARD_MODE = 1

_CLICK = (Action.LEFT_DOWN, Action.LEFT_UP)
_FLAG = (Action.RIGHT_DOWN, Action.RIGHT_UP)
_CHORD = (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.LEFT_UP, Action.RIGHT_UP)


def write_evf(
    options: Options, commands: Iterable[Command], ended: datetime, program: str, player: str = ""
) -> bytes:
    """Raises ValueError for a game in which no cell was opened."""
    state, events = _mouse_events(options, commands)
    board, grid, time_ms = state.board, state.board.grid, state.time_ms()
    end_us = max(round(ended.timestamp() * 1e6), time_ms * 1000)
    header = struct.pack(
        ">5BHBHHI2sQQ",
        4,
        _COMPLETED * state.is_won | _NO_FLAGS * (not state.clicks.right),
        NO_QUESTION_MARKS,
        grid.height,
        grid.width,
        options.mines,
        FINE,
        _MODES[options.start] if options.layout is None else _KNOWN_BOARD_MODE,
        board.bbbv()[1],
        time_ms,
        b"XX",  # no country
        end_us - time_ms * 1000,
        end_us,
    )
    identifiers, no_metrics, no_checksum = player.encode() + bytes(5), bytes(2), bytes(2)
    size = (grid.size + 7) // 8
    mines = int(f"{board.mines:0{8 * size}b}"[::-1], 2).to_bytes(size)
    body = b"".join((identifiers, mines, no_metrics, *_packed(state, events), bytes([END])))
    return header + program.encode() + b"\0" + body + no_checksum


def _mouse_events(options: Options, commands: Iterable[Command]) -> tuple[State, list[Command]]:
    """The player's own presses if they play the same game on a tournament mouse.

    Keys, left-click chords, question marks and undo do not, and then each move that counted is
    written as the plain clicks that would have made it.
    """
    state = rules.start(options, 0)
    own: list[Command] = []
    plain: list[list[Command]] = []
    for command in commands:
        had_begun, flags, mouse = bool(state.moves), state.board.flags, copy(state.mouse)
        was_over, events = state.is_over, solo.obey(state, command)
        move = next((event for event in events if isinstance(event, Move)), None)
        if any(isinstance(event, Undone) for event in events):
            plain.pop()
        elif move is not None and not had_begun:
            early_flags = [centre(state.board.grid, cell) for cell in members(flags)]
            own = [event for point in early_flags for event in _clicks(_FLAG, move.ms, point)]
            own += _clicks(_CLICK, move.ms, state.pointer)
            plain = [list(own)]
            own += _clicks([Action.MIDDLE_DOWN] * state.mouse.middle, move.ms, state.pointer)
        elif had_begun and not was_over:
            ms, point = state.clock_ms, state.pointer
            misses = command[:1] == (Action.MIDDLE_UP,) and cell_at(state.board.grid, point) is None
            action = command[0] if mouse != state.mouse and not misses else Action.MOVE
            own.append((action, ms, *point))
            if move is not None:
                plain.append(_clicks(_CHORD if move.is_chord else _CLICK, ms, point))
            else:
                plain[-1] += _clicks(
                    _FLAG if flags != state.board.flags else [Action.MOVE], ms, point
                )
    if not state.moves:
        raise InputError("minesweeper.cause.unopened")

    again = rules.start(fixed_board(options.width, options.height, members(state.board.mines)), 0)
    rules.step(again, [(0, event) for event in own])
    is_same = (again.moves, again.board.flags) == (state.moves, state.board.flags)
    return state, own if is_same else [event for group in plain for event in group]


def _clicks(actions: Iterable[Action], ms: int, point: Point) -> list[Command]:
    return [(action, ms, *point) for action in actions]


def _packed(state: State, events: list[Command]) -> Iterator[bytes]:
    grid = state.board.grid
    latest, last_x, last_y = events[0][1], 0, 0
    for action, ms, x, y in events:
        if cell_at(grid, (x, y)) is None:
            x, y = grid.width * FINE, grid.height * FINE
        while (wait := ms - latest) > 0xFF:
            yield struct.pack(">BH", PAUSE, min(wait, 0xFFFF))
            latest += min(wait, 0xFFFF)
        yield struct.pack(">BBhh", action, wait, x - last_x, y - last_y)
        latest, last_x, last_y = ms, x, y
