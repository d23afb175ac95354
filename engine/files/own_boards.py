"""Changing a player's own maps, levels and boards."""

from functools import partial

from engine.files.library import PlayerLibrary
from engine.store import files
from engine.store.store import Store
from games.protocol import BoardFile


class OwnBoards:
    """One game's. Writes go through the store's thread, which reports a failure."""

    def __init__(self, store: Store, game: str) -> None:
        self._library, self._writer, self._game = PlayerLibrary(store.folder), store.writer, game
        self.folder = self._library.own_folder(game)
        self._submit = partial(self._writer.submit, changes=[self.folder], queue=self.folder)

    def names(self) -> list[str]:
        self._writer.wait_for(self.folder)
        return self._library.own_names(self._game)

    def read(self, file: str) -> BoardFile:
        """Raises ArcadeError."""
        self._writer.wait_for(self.folder)
        return self._library.own(self._game, file)

    def write(self, file: str, data: bytes) -> None:
        path = self.folder / file
        self._submit(path, partial(files.write, path, data))

    def move(self, file: str, to: str) -> None:
        old, new = self.folder / file, self.folder / to

        def rename() -> None:
            old.rename(new)

        self._submit((old, new), rename, retry=False)

    def delete(self, file: str) -> None:
        path = self.folder / file
        self._submit(path, partial(path.unlink, missing_ok=True), retry=False)
