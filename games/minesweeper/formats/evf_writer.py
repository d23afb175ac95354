"""Writing a game as an EVF 4 replay, which knows only the tournament mouse."""

import struct
from collections.abc import Collection, Iterable, Iterator
from copy import copy
from datetime import datetime

from games.errors import InputError
from games.minesweeper import rules, solo
from games.minesweeper.commands import FINE, OUTSIDE, Action, Point, cell_at, centre
from games.minesweeper.formats.evf_modes import mode_of
from games.minesweeper.formats.evf_reader import COMPLETED, END, NO_QUESTION_MARKS, PAUSE
from games.minesweeper.formats.video import PROGRAM
from games.minesweeper.grid import members
from games.minesweeper.options import Options, fixed_board
from games.minesweeper.state import Clicks, Move, State, Undone
from games.protocol import Command, Event

_NO_FLAGS = 0x10

_CLICK = (Action.LEFT_DOWN, Action.LEFT_UP)
_FLAG = (Action.RIGHT_DOWN, Action.RIGHT_UP)
_CHORD = (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.LEFT_UP, Action.RIGHT_UP)


def write_evf(
    options: Options,
    commands: Iterable[Command],
    unranked: Collection[str],
    ended: datetime,
    release: str,
    player: str = "",
) -> bytes:
    """Raises ValueError for a game in which no cell was opened."""
    state, events = _mouse_events(options, commands)
    board, grid, time_ms = state.board, state.board.grid, state.time_ms()
    end_us = max(round(ended.timestamp() * 1e6), time_ms * 1000)
    header = struct.pack(
        ">5BHBHHI2sQQ",
        4,
        COMPLETED * state.is_won | _NO_FLAGS * (not state.clicks.right),
        NO_QUESTION_MARKS,
        grid.height,
        grid.width,
        options.mines,
        FINE,
        mode_of(options, unranked),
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
    return header + f"{PROGRAM} {release}\0".encode() + body + no_checksum


class _PlainClicks:
    """Each click that counted, as the whole click that does the same on a tournament mouse.

    One that has no such equal, as on a question mark, is wasted off the board, so it still counts.
    """

    def __init__(self, start: list[Command]) -> None:
        self.groups = [list(start)]
        self._last_move = self._idle_right = 0

    def add(self, state: State, before: Clicks, flags: int, events: list[Event]) -> None:
        """What a command did, given the counts and the flags as they were before it."""
        clicks, ms, point = state.clicks, state.clock_ms, state.pointer
        group = _clicks([Action.MOVE], ms, point)
        if clicks.right < before.right:  # it only began a chord
            del self.groups[self._idle_right][1:]
        if clicks.right > before.right:
            is_mark = bool(events) and flags == state.board.flags
            group += _clicks(_FLAG, ms, OUTSIDE if is_mark else point)
            self._idle_right = self._idle_right if events else len(self.groups)
        group += _clicks(_CLICK * (clicks.left - before.left), ms, point)
        group += _clicks(_CHORD * (clicks.double - before.double), ms, point)
        if any(isinstance(event, Move) for event in events):
            self._last_move = len(self.groups)
        self.groups.append(group)

    def undo(self) -> None:
        fatal = self.groups[self._last_move]
        fatal[1:] = _clicks(_CLICK, fatal[0][1], OUTSIDE)


def _mouse_events(options: Options, commands: Iterable[Command]) -> tuple[State, list[Command]]:
    """The player's own presses, if they play the same game on a tournament mouse.

    Keys, left-click chords, question marks and undo do not.
    """
    state = rules.start(options, 0)
    own: list[Command] = []
    plain = _PlainClicks(own)
    for command in commands:
        had_begun, flags, mouse = bool(state.moves), state.board.flags, copy(state.mouse)
        clicks, was_over, events = copy(state.clicks), state.is_over, solo.obey(state, command)
        ms, point = state.clock_ms, state.pointer
        if any(isinstance(event, Undone) for event in events):
            plain.undo()
        elif state.moves and not had_begun:
            early_flags = [centre(state.board.grid, cell) for cell in members(flags)]
            own = [event for flag in early_flags for event in _clicks(_FLAG, ms, flag)]
            own += _clicks(_CLICK, ms, point)
            plain = _PlainClicks(own)
            own += _clicks([Action.MIDDLE_DOWN] * state.mouse.middle, ms, point)
        elif had_begun and not was_over:
            misses = command[:1] == (Action.MIDDLE_UP,) and cell_at(state.board.grid, point) is None
            action = command[0] if mouse != state.mouse and not misses else Action.MOVE
            own.append((action, ms, *point))
            plain.add(state, clicks, flags, events)
    if not state.moves:
        raise InputError("minesweeper.cause.unopened")

    again = rules.start(fixed_board(options.width, options.height, members(state.board.mines)), 0)
    rules.step(again, [(0, event) for event in own])
    if _outcome(again) == _outcome(state):
        return state, own
    return state, [event for group in plain.groups for event in group]


def _outcome(state: State) -> object:
    clicks = state.clicks
    return state.moves, state.board.flags, clicks.left, clicks.right, clicks.double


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
