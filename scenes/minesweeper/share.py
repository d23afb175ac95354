"""The dialog that copies a game's board or position, to paste into a chat or another program."""

from collections.abc import Callable

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.widgets import Button, Column, Label, Screen, Widget, dialog
from games.minesweeper.boardfiles import board_text, position_text
from games.minesweeper.grid import set_of
from games.minesweeper.state import State


class ShareDialog(Screen):
    is_overlay = True
    game = "minesweeper"

    def __init__(self, context: Context, state: State) -> None:
        super().__init__(context)
        self._state = state

    def build(self) -> Widget:
        t, board = self.context.t, self._state.board
        return dialog(
            t("minesweeper.share.title"),
            self._way("board", "copy", self._copy_board) if board.mines else None,
            self._way("position", "copy", self._copy_position) if not board.is_cleared else None,
            Button(t("common.done"), self.back, kind="primary"),
            width=460,
        )

    def _way(self, name: str, icon: str, action: Callable[[], None]) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        note = Label(t(f"minesweeper.share.{name}-note"), SMALL, muted, "center", wrap=True)
        return Column(Button(t(f"minesweeper.share.{name}"), action, icon), note, gap=4)

    def _copy_board(self) -> None:
        board = self._state.board
        self.context.copy(board_text(board.grid, board.mines))

    def _copy_position(self) -> None:
        """After a loss, as it was before the fatal move."""
        state, board = self._state, self._state.board.copy()
        board.cover(set_of(state.moves[-1].opened) if state.is_lost else 0)
        self.context.copy(position_text(board))
