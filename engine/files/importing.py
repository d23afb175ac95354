"""Bringing other programs' replays into the history, a folder at a time."""

import os
from collections import deque
from collections.abc import Generator, Iterable, Sequence
from pathlib import Path
from stat import S_ISREG
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine.child import CHILD_DIED, children
from engine.files import foreign
from engine.problem import ArcadeError
from engine.recording import Recording
from engine.replay import record
from engine.store import files
from engine.store.store import Store
from games.protocol import AnyGame, Result

Status: TypeAlias = Literal["imported", "known", "refused"]
STATUSES: tuple[Status, ...] = get_args(Status)
_MOST_CHILDREN = 4


class Brought(NamedTuple):
    """A game that has been read and played through."""

    key: bytes
    """The same for the same game in any format."""
    replay: Recording
    result: Result
    level: str


def replays_in(game: AnyGame, paths: Iterable[Path]) -> list[Path]:
    """The files that are named, and those of a known kind anywhere under the folders."""
    found: list[Path] = []
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        known = sorted(file for file in inside if file.suffix.lower() in game.foreign_suffixes)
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


def keep(store: Store, game: Brought | ArcadeError) -> Status:
    if isinstance(game, ArcadeError):
        return "refused"
    if store.has_imported(game.key):
        return "known"
    header = game.replay.header
    names = [handover.occupant.name for handover in header.handovers or ()]
    name = next(filter(None, names), store.players.current.names[0])
    store.add_imported(game.key, game.replay, game.result, name, header.date, level=game.level)
    return "imported"


def _bring(game: AnyGame, path: Path) -> Brought:
    """Runs in a child process."""
    suffix, importer = path.suffix.lower(), game.importer
    try:
        is_file = S_ISREG(path.stat().st_mode)
        if not (importer and is_file and suffix in game.foreign_suffixes):
            raise ArcadeError(f"{game.id}.problem.not-foreign")
        data = foreign.converted(game, suffix, files.read(path, foreign.MAX_BYTES))
        script, key, result, level = importer.filing(data)
        replay = foreign.credited(record(game, script), importer.credits(suffix, data), path)
    except (OSError, ValueError) as error:
        raise foreign.refusal(game, path, error) from None
    return Brought(key, replay, result, level)
