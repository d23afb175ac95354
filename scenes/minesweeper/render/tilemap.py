"""Which tile each cell shows. A tile map holds one byte for every cell: the name of its tile."""

from games.minesweeper.board import BoardPosition
from games.minesweeper.commands import cell_at
from games.minesweeper.grid import Cell, Cells, Grid, members, widened
from games.minesweeper.mouse import Gesture
from games.minesweeper.solver.odds import Odds
from games.minesweeper.state import State
from scenes.minesweeper.render import tiles
from scenes.minesweeper.text import percent


class TileMap:
    """Keeps the latest map, since a large board's takes too long to work out for every frame."""

    def __init__(self) -> None:
        self._made_from: object = None
        self._kinds = bytearray()

    def of(self, state: State, odds: Odds | None = None, hovered: Cell | None = None) -> bytearray:
        board = state.board
        if (
            source := (board.covered, board.flags, board.questions, board.hit, odds)
        ) != self._made_from:
            self._made_from, self._kinds = source, tiles_of(state)
            if odds:
                paint_odds(self._kinds, odds, board.position(), board.flags)
        kinds = self._kinds.copy()
        paint(kinds, 0, pressed(state))
        if hovered is not None and kinds[hovered] == tiles.COVERED and not state.is_over:
            kinds[hovered] = tiles.HOVERED
        return kinds


def tiles_of(state: State) -> bytearray:
    """The tile of every cell, as the game stands."""
    board = state.board
    kinds = tiles_at(board.position())
    layers = [(tiles.QUESTION, board.questions), (tiles.FLAG, board.flags)]
    if state.is_won:
        layers.append((tiles.FLAG, board.mines))
    elif state.is_lost:
        layers.append((tiles.MINE, board.mines & ~board.flags))
        layers.append((tiles.WRONG_FLAG, board.flags & ~board.mines))
        layers.append((tiles.BLAST, board.exploded))
    for kind, cells in (*layers, (tiles.BLAST, board.hit)):
        paint(kinds, kind, cells)
    return kinds


def all_covered(grid: Grid) -> bytearray:
    return bytearray([tiles.COVERED]) * grid.size


def tiles_at(position: BoardPosition) -> bytearray:
    """One addition covers every cell, since a covered one shows 0."""
    kinds = int.from_bytes(position.numbers, "little") + tiles.COVERED * widened(position.covered)
    return bytearray(kinds.to_bytes(position.grid.size, "little"))


def paint(kinds: bytearray, kind: int, cells: Cells) -> None:
    for cell in members(cells):
        kinds[cell] = kind


def paint_odds(kinds: bytearray, odds: Odds, position: BoardPosition, flags: Cells) -> None:
    """A flag stays where it is certainly right."""
    grid, covered = position.grid, position.covered
    near = grid.spread(grid.everything & ~covered)
    for chance, cells in odds.uncertain:
        paint(kinds, tiles.ODDS + percent(chance), cells & covered & near)
        paint(kinds, tiles.FAR_ODDS + percent(chance), cells & covered & ~near)
    paint(kinds, tiles.ODDS, odds.safe & covered)
    paint(kinds, tiles.ODDS + 100, odds.mines & covered & ~flags)


def pressed(state: State) -> Cells:
    """The cells that look pushed in under the held buttons."""
    board, gesture = state.board, state.mouse.gesture_on_release
    cell = cell_at(board.grid, state.pointer) if gesture else state.awaiting_deal
    if cell is None or state.is_over:
        return 0
    cells = board.grid.spread(1 << cell) if gesture is Gesture.CHORD else 1 << cell
    if state.left_chords and board.shown[cell]:
        cells = board.grid.around(cell)
    return cells & board.covered & ~board.flags
