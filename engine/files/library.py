"""Maps, levels and boards: those that come with the arcade, and a player's own."""

from pathlib import Path

import assets
from engine.store import files
from games.protocol import BoardFile

MAX_BOARD_BYTES = 1 << 20


class PlayerLibrary:
    """A game asks for the shipped files by path, and is only ever handed a player's own.

    So one of those can never stand in for a shipped file, whatever it is called.
    """

    def __init__(self, data_folder: Path) -> None:
        self._folder = data_folder / "boards"

    def read(self, path: str) -> bytes:
        return assets.read(path)

    def names(self, folder: str) -> list[str]:
        return assets.names(folder)

    def own_folder(self, game: str) -> Path:
        return self._folder / game

    def own_names(self, game: str) -> list[str]:
        """Sorted, and without the files that systems and editors leave behind."""
        found = [path.name for path in self.own_folder(game).glob("*") if path.is_file()]
        return sorted((name for name in found if not _is_litter(name)), key=str.casefold)

    def own_path(self, game: str, typed: str) -> Path | None:
        """The file that someone means by a name, with or without its suffix."""
        paths = [self.own_folder(game) / name for name in self.own_names(game)]
        loosely = (p for p in paths if typed.casefold() in (p.name.casefold(), p.stem.casefold()))
        return next((path for path in paths if path.name == typed), next(loosely, None))

    def own(self, game: str, name: str) -> BoardFile:
        """Raises ArcadeError if it cannot be read."""
        return read_board_file(self.own_folder(game) / Path(name).name)


def read_board_file(path: Path) -> BoardFile:
    with files.failing_as("unreadable", path):
        return BoardFile(path.name, files.read(path, MAX_BOARD_BYTES))


def _is_litter(name: str) -> bool:
    endings = ("~", ".tmp", ".bak", ".swp", "desktop.ini", "thumbs.db")
    return name.startswith(".") or name.lower().endswith(endings)
