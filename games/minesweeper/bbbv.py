"""How much of a board's 3BV is done as a game goes on."""

from collections.abc import Iterable

from games.minesweeper.board import Board
from games.minesweeper.grid import Cells, members
from games.minesweeper.state import Move


class Bbbv:
    """A board's openings and lone numbers, found once."""

    def __init__(self, board: Board) -> None:
        self._grid, self._mines, self._zeros = board.grid, board.mines, board.zeros
        self._lone, self._openings = board.lone_numbers, list(board.openings())
        self.total = self._lone.bit_count() + len(self._openings)

    def done(self, covered: Cells) -> int:
        finished = sum(not opening & covered for opening in self._openings)
        return (self._lone & ~covered).bit_count() + finished

    def evident(self, covered: Cells) -> int:
        """What looks done from the open cells alone. It equals `done` on a cleared board.

        `done` would give away which numbers lie beside an opening that is still covered.
        """
        opened = self._grid.everything & ~covered & ~self._mines
        lone = opened & ~self._grid.spread(opened & self._zeros)
        return lone.bit_count() + sum(bool(opening & opened) for opening in self._openings)

    def times(self, moves: Iterable[Move]) -> list[int]:
        """When the moves did each unit of 3BV, in order."""
        opened_at = {cell: move.ms for move in moves for cell in move.opened}
        units = [[cell] for cell in members(self._lone)] + list(map(members, self._openings))
        finished = (cells for cells in units if all(cell in opened_at for cell in cells))
        return sorted(max(opened_at[cell] for cell in cells) for cells in finished)
