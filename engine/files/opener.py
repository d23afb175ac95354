"""Tells what a file is, so that every way of opening one agrees and a refusal can say more."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from engine.files.library import MAX_BOARD_BYTES, read_board_file
from engine.problem import ArcadeError, Text, cause
from engine.recording import MAGIC, Recording
from engine.store import files
from engine.store.replays import read_recording
from games.protocol import AnyGame, BoardFile

_OUR_SUFFIXES = (".replay", ".save")
_START_BYTES = 200
_BY_MEDIA_TYPE = {
    "image": "picture",
    "audio": "recording",
    "video": "recording",
    "application/pdf": "document",
    "application/zip": "archive",
    "application/x-zip-compressed": "archive",
    "application/json": "data",
    "text/csv": "data",
    "text/x-python": "program",
    "text": "text",
}


class FoundBoard(NamedTuple):
    """A file that one of the games has recognised, though it may yet turn out faulty."""

    game: AnyGame
    kind: str
    file: BoardFile

    @property
    def what(self) -> Text:
        return Text(f"{self.game.id}.file.{self.kind}")

    def refusal(self, error: ValueError) -> ArcadeError:
        if name := self.file.name:
            return ArcadeError("open.faulty", name=name, what=self.what, cause=cause(error))
        return ArcadeError("open.faulty-paste", what=self.what, cause=cause(error))


def is_replay(path: Path, games: Mapping[str, AnyGame]) -> bool:
    """Whether a file is meant as a replay or a save. Raises ArcadeError if it cannot be read."""
    with files.failing_as("unreadable", path):
        if path.is_fifo():  # it can be read only once
            return True
        if path.is_dir():
            return False
        with path.open("rb") as file:
            start = file.read(len(MAGIC))
    suffix = path.suffix.lower()
    if start == MAGIC or suffix in _OUR_SUFFIXES:
        return True
    return any(is_foreign(game, path) for game in games.values())


def is_foreign(game: AnyGame, path: Path) -> bool:
    """Whether a file is meant as another program's replay: by its name or, as text, its start."""
    suffix = path.suffix.lower()
    if game.importer and suffix == ".txt" and path.is_file():
        with suppress(OSError), path.open("rb") as file:
            return game.importer.is_text_replay(file.read(_START_BYTES))
    return suffix in game.foreign_suffixes


def board_in(file: BoardFile, games: Mapping[str, AnyGame]) -> FoundBoard | None:
    # The first game takes almost any grid of signs, so it is asked last.
    for game in reversed(list(games.values())):
        if kind := game.board_kind(file):
            return FoundBoard(game, kind, file)
    return None


def board_at(path: Path, games: Mapping[str, AnyGame]) -> FoundBoard | None:
    if path.is_file() and path.stat().st_size <= MAX_BOARD_BYTES:
        return board_in(read_board_file(path), games)
    return None


def open_board(path: Path, games: Mapping[str, AnyGame]) -> FoundBoard:
    """Raises ArcadeError, saying what the file seems to be instead and what would open."""
    if board := board_at(path, games):
        return board
    what = _guess(path)
    if what == "program":
        raise ArcadeError("open.program", name=path.name)
    raise ArcadeError("open.unknown", name=path.name or path, what=Text(f"open.what.{what}"))


def board_for(game: AnyGame, path: Path, games: Mapping[str, AnyGame]) -> BoardFile:
    """A file that was named as one game's board. Raises ArcadeError if it is something else."""
    if path.is_file() and is_replay(path, games):
        raise ArcadeError("open.replay-for-board", name=path.name)
    file = read_board_file(path)
    if (other := board_in(file, games)) and other.game is not game:
        raise ArcadeError("open.other-game", name=path.name, what=other.what, game=other.game.id)
    return file


def read_replay(path: Path, games: Mapping[str, AnyGame]) -> Recording:
    """A replay, a save, or another program's replay. Raises ArcadeError, saying what is wrong."""
    try:
        return read_recording(path)
    except ArcadeError as error:
        if error.kind != "not-ours" or not path.is_file():
            raise
        for game in games.values():  # each is loaded only when it is reached
            if is_foreign(game, path):
                from engine.files.foreign import read_foreign  # multiprocessing is slow to import

                return read_foreign(game, path)
        raise


def open_replay(path: Path, games: Mapping[str, AnyGame]) -> Recording:
    """As `read_replay`, but a file of another kind is named for what it seems to be."""
    try:
        return read_replay(path, games)
    except ArcadeError as error:
        if error.kind != "not-ours" or path.suffix.lower() in _OUR_SUFFIXES:
            raise
        if board := board_at(path, games):
            raise ArcadeError("open.board-for-replay", name=path.name, what=board.what) from error
        what = Text(f"open.what.{_guess(path)}")
        raise ArcadeError("open.no-replay", name=path.name, what=what) from error


def _guess(path: Path) -> str:
    import mimetypes  # which the first frame does not need

    if path.is_dir():
        return "folder"
    if path.is_file() and path.stat().st_size == 0:
        return "empty"
    media = mimetypes.guess_type(path.name)[0] or ""
    return _BY_MEDIA_TYPE.get(media) or _BY_MEDIA_TYPE.get(media.partition("/")[0], "other")
