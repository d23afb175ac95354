"""A competitor's figures while a game goes on."""

from engine.language import Translator
from games.minesweeper.bbbv import Bbbv
from games.minesweeper.board import Board
from games.minesweeper.grid import Cells
from games.minesweeper.state import State
from scenes.minesweeper import text
from scenes.stage import Figure

_STEP_MS = 100
"""Figures that changed with every frame could not be read."""


class Counters:
    """It keeps its latest count, since a large board's takes too long for every frame."""

    def __init__(self) -> None:
        self._bbbv: Bbbv | None = None
        self._mines: Cells = 0
        self._counted: tuple[Cells, bool] | None = None
        self._done = 0

    def count(self, board: Board, *, reveals: bool = True) -> tuple[int, int]:
        """The 3BV that is done, and all of it. Unless it `reveals`, only what looks done."""
        if not board.mines:
            return 0, 0
        if self._bbbv is None or self._mines != board.mines:
            self._bbbv, self._mines, self._counted = Bbbv(board), board.mines, None
        if self._counted != (board.covered, reveals):
            self._counted = (board.covered, reveals)
            self._done = (self._bbbv.done if reveals else self._bbbv.evident)(board.covered)
        return self._done, self._bbbv.total

    def figures(self, t: Translator, state: State, ms: int, *, reveals: bool) -> list[Figure]:
        ms -= 0 if state.is_over else ms % _STEP_MS
        done, total = self.count(state.board, reveals=reveals) if state.moves else (0, 0)
        values = {
            "bbbv": f"{done}/{total}" if reveals and total else str(done),
            "bbbv_per_second": text.speed(done, ms),
            "estimate": f"{ms * total / done / 1000:.1f}" if done and ms else "—",
            "efficiency": text.efficiency(done / state.clicks.total) if done else "—",
        }
        if not reveals:
            del values["estimate"]
        return [Figure(t(f"minesweeper.figure.{name}"), value) for name, value in values.items()]
