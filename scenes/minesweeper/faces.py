"""Which tile each cell shows. A face holds one tile's name for every cell."""

from games.minesweeper.board import Position
from games.minesweeper.commands import cell_at
from games.minesweeper.grid import Cells, members, widened
from games.minesweeper.mouse import Gesture
from games.minesweeper.odds import Odds
from games.minesweeper.state import State
from scenes.minesweeper import tiles
from scenes.minesweeper.sentences import percent


class Faces:
    """Keeps the latest face, since a large board's takes too long to work out for every frame."""

    def __init__(self) -> None:
        self._shows: object = None
        self._face = bytearray()

    def of(self, state: State, odds: Odds | None = None) -> bytearray:
        board = state.board
        if (shows := (board.covered, board.flags, board.questions, odds)) != self._shows:
            self._shows, self._face = shows, face_of(state)
            if odds:
                paint_odds(self._face, odds, board.position(), board.flags)
        face = self._face.copy()
        paint(face, 0, pressed(state))
        return face


def face_of(state: State) -> bytearray:
    """The tile of every cell, as the game stands."""
    board = state.board
    face = face_at(board.position())
    layers = [(tiles.QUESTION, board.questions), (tiles.FLAG, board.flags)]
    if state.is_won:
        layers.append((tiles.FLAG, board.mines))
    elif state.is_lost:
        layers.append((tiles.MINE, board.mines & ~board.flags))
        layers.append((tiles.WRONG_FLAG, board.flags & ~board.mines))
        layers.append((tiles.BLAST, board.exploded))
    for kind, cells in layers:
        paint(face, kind, cells)
    return face


def face_at(position: Position) -> bytearray:
    """One addition covers every cell, since a covered one shows 0."""
    face = int.from_bytes(position.numbers, "little") + tiles.COVERED * widened(position.covered)
    return bytearray(face.to_bytes(position.grid.size, "little"))


def paint(face: bytearray, kind: int, cells: Cells) -> None:
    for cell in members(cells):
        face[cell] = kind


def paint_odds(face: bytearray, odds: Odds, position: Position, flags: Cells) -> None:
    """A flag stays where it is certainly right."""
    grid, covered = position.grid, position.covered
    near = grid.spread(grid.everything & ~covered)
    for chance, cells in odds.uncertain:
        paint(face, tiles.ODDS + percent(chance), cells & covered & near)
        paint(face, tiles.FAR_ODDS + percent(chance), cells & covered & ~near)
    paint(face, tiles.ODDS, odds.safe & covered)
    paint(face, tiles.ODDS + 100, odds.mines & covered & ~flags)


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
