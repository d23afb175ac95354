"""Bringing other programs' replays into the history, a folder at a time."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from datetime import UTC, datetime, timedelta
from pathlib import Path
from stat import S_ISREG
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine.child import CHILD_DIED, children
from engine.files import foreign
from engine.files.opener import is_foreign
from engine.problem import ArcadeError
from engine.recording import Recording
from engine.replay import Playback, record
from engine.store import files, imports
from engine.store.entry import IMPORTED, Entry
from engine.store.store import Store
from games.protocol import AnyGame, Result
from games.scores import Figures

Status: TypeAlias = Literal["imported", "known", "skipped", "refused"]
STATUSES: tuple[Status, ...] = get_args(Status)
_MOST_CHILDREN = 4
_SAME_SITTING = timedelta(hours=1)
"""How long after a game it may have been shared, which is the date that its file has."""


class Brought(NamedTuple):
    """A game that has been read and played through."""

    key: bytes
    """The same for the same game in any format."""
    replay: Recording
    result: Result
    level: str
    likeness: Figures

    @property
    def name(self) -> str | None:
        return next((each.occupant.name for each in self.replay.header.handovers or ()), None)


def replays_in(game: AnyGame, paths: Iterable[Path]) -> list[Path]:
    """The files that are named, and those of a known kind anywhere under the folders."""
    found: list[Path] = []
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        known = sorted(file for file in inside if is_foreign(game, file))
        found += known if path.is_dir() else [path]
    return found


def read_all(game: AnyGame, paths: Sequence[Path]) -> Generator[Brought | ArcadeError]:
    """Each file's game or why it has none, in order. Child processes do the work."""
    with children(min(os.cpu_count() or 1, _MOST_CHILDREN, max(len(paths), 1))) as pool:
        tasks = deque(
            pool.schedule(_bring, [game, path.absolute()], timeout=foreign.SECONDS)
            for path in paths
        )
        for path in paths:
            try:
                yield tasks.popleft().result()
            except ArcadeError as error:
                yield error
            except CHILD_DIED as error:
                yield foreign.refusal(game, path, error)


class Import:
    """One import, which can be undone as a whole."""

    def __init__(self, store: Store) -> None:
        self._store, self._began = store, datetime.now(UTC).isoformat()

    def name_of(self, game: Brought) -> str:
        """A file that names nobody is the player's."""
        return game.name or self._store.players.current.names[0]

    def is_known(self, game: Brought) -> bool:
        """Whether it was imported before, or was played here and exported."""
        if imports.has(self._store, game.key):
            return True
        header = game.replay.header
        alike = (
            imports.played_here(self._store, header.game, game.likeness) if game.likeness else ()
        )
        return any(self._is_same(game, entry) for entry in alike)

    def keep(self, game: Brought) -> None:
        details = {**game.result.details, IMPORTED: self._began}
        result, date = game.result.model_copy(update={"details": details}), game.replay.header.date
        imports.add(
            self._store, game.key, game.replay, result, self.name_of(game), date, game.level
        )

    def _is_same(self, game: Brought, entry: Entry) -> bool:
        try:
            playback = Playback(self._store.replays.read(entry.replay), self._store.games)
            playback.play_to(entry.tick)
        except ArcadeError:  # the replay is gone
            return abs(game.replay.header.date - entry.date) < _SAME_SITTING
        importer = playback.game.importer
        return importer is not None and importer.key(playback.state) == game.key


def _bring(game: AnyGame, path: Path) -> Brought:
    """Runs in a child process."""
    suffix, importer = path.suffix.lower(), game.importer
    try:
        is_file = S_ISREG(path.stat().st_mode)
        if not (importer and is_file and is_foreign(game, path)):
            raise ArcadeError(f"{game.id}.problem.not-foreign")
        data = foreign.converted(game, suffix, files.read(path, foreign.MAX_BYTES))
        script, key, result, level, likeness = importer.filing(data)
        replay = foreign.credited(record(game, script), importer.credits(suffix, data), path)
    except (OSError, ValueError) as error:
        raise foreign.refusal(game, path, error) from None
    return Brought(key, replay, result, level, likeness)
