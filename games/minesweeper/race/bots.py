"""Bots that race at a person's pace. They remember nothing, so any tick will do to join."""

from collections.abc import Sequence

from games.minesweeper.bot import think
from games.minesweeper.commands import TICK_MS, Action, cell_at, centre, deal
from games.minesweeper.generator import dealing_rng, generate
from games.minesweeper.grid import Cell, has
from games.minesweeper.options import Options
from games.minesweeper.race.view import RaceView
from games.minesweeper.view import View
from games.protocol import Command, Order, Seat
from games.rng import derive

_IDLE_BEATS = 4
"""One beat in so many passes in thought, which keeps two bots from finishing together."""


class RaceBots:
    """On one beat a bot points at a cell, and on the next it clicks."""

    def __init__(self, options: Options, seed: int, seats: Sequence[Seat]) -> None:
        self._options, self._seed, self._seats = options, seed, seats
        self._grid = options.grid()
        beats_a_second = 2 * options.pace * _IDLE_BEATS / (_IDLE_BEATS - 1)
        self._beat = max(round(1000 / TICK_MS / beats_a_second), 1)

    def memory(self) -> bytes:
        return b""

    def decide(self, view: View) -> Sequence[Order]:
        assert isinstance(view, RaceView)
        if view.awaiting_deal is not None:
            mines = generate(self._options, view.awaiting_deal, dealing_rng(self._seed))
            return [(self._seats[0], deal(0, mines))]
        orders = []
        for seat in self._seats:
            beat, since = divmod(view.clock_ms // TICK_MS + 7 * seat, self._beat)
            if not since and derive(self._seed, seat, beat) % _IDLE_BEATS:
                own = view.others.get(seat, view)
                if not (own.is_over or own.wait_ms):
                    orders.append((seat, self._command(seat, own)))
        return orders

    def _command(self, seat: Seat, view: View) -> Command:
        grid = self._grid
        if view.marked is not None and view.covered == grid.everything:
            safe, mines = 1 << view.marked, 0
        else:
            safe, mines = think(view.position())
        chores = safe | mines & ~view.flags
        here = cell_at(grid, view.pointer)
        if here is not None and has(chores, here):
            flagged = Action.CLEAR_FLAG if has(view.flags, here) else Action.UNCOVER
            return (Action.SET_FLAG if has(mines, here) else flagged, 0, *view.pointer)
        taken = [cell_at(grid, point) for point in view.partners]
        free = chores & ~grid.spread(sum({1 << cell for cell in taken if cell is not None}))
        # A pull towards a spot of its own makes each bot take another way round the board.
        home: Cell = derive(self._seed, "home", seat) % grid.size
        origin = home if here is None or here == view.marked else here
        return (Action.MOVE, 0, *centre(grid, grid.nearest(free or chores, origin)))
