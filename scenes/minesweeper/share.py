"""The dialog that shares a game: its board or position as text, or its replay as EVF."""

import re
from collections.abc import Callable

from engine.problem import ArcadeError, cause
from engine.recording import Recording
from engine.replay import Playback
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Replace
from engine.store import files
from engine.widgets import Button, Column, Label, Screen, Widget, dialog
from games.minesweeper.formats.boardfiles import board_text, position_text
from games.minesweeper.grid import set_of
from games.minesweeper.state import State
from scenes.minesweeper.export import as_evf
from scenes.theatre.file_dialog import FileDialog


class ShareDialog(Screen):
    is_overlay = True
    game = "minesweeper"

    def __init__(
        self, context: Context, state: State, replay: Recording, player: str | None
    ) -> None:
        super().__init__(context)
        self._state, self._replay, self._player = state, replay, player

    def build(self) -> Widget:
        t, board = self.context.t, self._state.board
        return dialog(
            t("minesweeper.share.title"),
            self._way("board", "copy", self._copy_board) if board.mines else None,
            self._way("position", "copy", self._copy_position) if not board.is_cleared else None,
            self._way("evf", "save", self._export) if self._state.moves else None,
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

    def _export(self) -> None:
        context = self.context
        path = context.store.folder / "exports" / self._file_name()
        try:
            files.write(path, as_evf(Playback(self._replay, context.games), self._player))
        except OSError as error:
            context.warn(ArcadeError("cannot-write", path=path, cause=cause(error)))
        else:
            self.go(Replace(FileDialog(context, "minesweeper", path)))

    def _file_name(self) -> str:
        """Such as `expert_49.250s_3BV127_Ada_2026-03-02.evf`."""
        state, options = self._state, self._state.options
        parts = (
            options.size_name or f"{options.width}x{options.height}x{options.mines}",
            "" if state.is_won else "lost" if state.is_lost else "unfinished",
            f"{state.time_ms() / 1000:.3f}s",
            f"3BV{state.board.bbbv()[1]}",
            "-".join(re.findall(r"\w+", self._player or ""))[:32],
            f"{self._replay.header.date:%Y-%m-%d}",
        )
        return "_".join(filter(None, parts)) + ".evf"
