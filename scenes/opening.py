"""Where a file leads when it is dropped on the window, chosen, named or pasted."""

import contextlib
import os
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import urlsplit

import pygame

from engine.files import opener
from engine.files.library import MAX_BOARD_BYTES
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.context import Context
from engine.shell.scene import Home, Push, Replace, Route
from engine.store.paths import seems_restorable
from engine.widgets import Button, Icon, Label, Screen, Widget, dialog
from games.protocol import BoardFile
from scenes import places, starting
from scenes.cabinet import AnyCabinet
from scenes.questions import about_waiting_game

_LAST_FOLDER = "open.folder"


class Opener:
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        self._context, self._cabinets = context, cabinets

    def files(self, paths: Sequence[Path]) -> Route:
        """Those that were dropped together. Only other programs' replays can come in numbers."""
        if len(paths) > 1:
            if route := self._import(paths):
                return route
            self._context.toasts.show(self._context.t("open.only-first", name=paths[0].name))
        return self.file(paths[0])

    def file(self, path: Path) -> Route:
        games = self._context.games
        if opener.is_replay(path, games):
            return Push(places.Theatre(path))
        if seems_restorable(path):
            return Push(places.Restore(path))
        return self._import([path]) or self.board(
            opener.open_board(path, games), may_interrupt=True
        )

    def pasted(self, text: str) -> Route:
        if path := _file_named(text):
            return self.file(path)
        if not text.strip():
            raise ArcadeError("open.nothing-pasted")
        data = text.encode(errors="replace")
        if len(data) > MAX_BOARD_BYTES:
            raise ArcadeError("too-large", limit=MAX_BOARD_BYTES >> 20)
        if board := opener.board_in(BoardFile("", data), self._context.games):
            return self.board(board, may_interrupt=True)
        raise ArcadeError("open.unknown-paste")

    def invitation(self, text: str) -> Route | None:
        from engine.net.invitation import Invitation  # nothing of the network loads unasked

        try:
            found = Invitation.find(text)
        except ArcadeError:  # the place says what is wrong with it
            return Push(places.Together(text))
        return Push(places.Together(str(found))) if found else None

    def dialog(self) -> Route:
        return Push(ChooseFile(self._context))

    def board(self, board: opener.FoundBoard, *, may_interrupt: bool = False) -> Route:
        game, kind, file = board
        try:
            if screen := self._cabinets[game.id].file_screen(self._context, kind, file):
                return Push(screen)
            options = game.read_board(file, None, {}, self._context.library)
        except ValueError as error:
            raise board.refusal(error) from error
        new = places.NewGame(game.id, options=options)
        if may_interrupt:
            return Push(_Starting(self._context, self._cabinets[game.id], new))
        return Home(new)

    def _import(self, paths: Sequence[Path]) -> Route | None:
        for game, cabinet in self._cabinets.items():
            entry = self._context.games[game]
            are_its = all(path.is_dir() or opener.is_foreign(entry, path) for path in paths)
            if are_its and (screen := cabinet.import_screen(self._context, paths)):
                return Push(screen)
        return None


class _Starting(Screen):
    """Covers a game in play first, so that it is saved, and a refusal to give it up leads back."""

    is_overlay = True

    def __init__(self, context: Context, cabinet: AnyCabinet, new: places.NewGame) -> None:
        super().__init__(context)
        self._cabinet = cabinet
        self._start = Home(places.Resume(starting.start(context, cabinet, new)))

    def build(self) -> Widget:
        return Widget()

    def enter(self) -> None:
        question = about_waiting_game(self.context, self._cabinet, self._start, is_daily=False)
        self.go(Replace(question) if question else self._start)


class ChooseFile(Screen):
    """Stands in the window while the system's file dialog is open, and closes with it."""

    is_overlay = True

    def __init__(self, context: Context, title: str = "open.title", *, wants_folder: bool = False):
        super().__init__(context)
        self._title, self._wants_folder = context.t(title), wants_folder
        last = context.preference(_LAST_FOLDER, "")
        start = Path(last) if os.path.isdir(last) else Path.home()  # noqa: PTH112, it never raises
        self._dialog = desktop.ask_for_path(self._title, start, wants_folder=wants_folder)

    def build(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        return dialog(
            self._title,
            Icon("open", 44, self.accent),
            None if self._wants_folder else Label(t("open.kinds"), align="center", wrap=True),
            Label(t("open.other-ways"), colour=muted, align="center", wrap=True),
            Button(t("common.cancel"), self.back),
            width=460,
        )

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if not self._dialog.done:
            return
        self.back()
        try:
            path = self._dialog.result()
        except ArcadeError as error:
            self.context.warn(error)
            return
        if path:  # from here on, it is a file like any dropped one
            pygame.event.post(pygame.Event(pygame.DROPFILE, file=str(path)))
            folder = path if self._wants_folder else path.parent
            self.context.prefer(_LAST_FOLDER, os.fsencode(folder).decode(errors="replace"))

    def cover(self) -> None:
        self._dialog.close()

    def close(self) -> None:
        self._dialog.close()


def _file_named(text: str) -> Path | None:
    """A file that was copied in a file manager arrives as its path or its address."""
    from urllib.request import url2pathname  # slow to import

    name = text.strip().strip('"')
    with contextlib.suppress(OSError, ValueError):  # text that could never be a path
        path = Path(url2pathname(urlsplit(name).path) if name.startswith("file:") else name)
        # A network share's name would have Windows sign in to whoever put it on the clipboard.
        if path.is_absolute() and not path.drive.startswith("\\\\") and path.is_file():
            return path
    return None
