"""Bringing other programs' Minesweeper replays into the history, a folder at a time."""

import os
from collections.abc import Generator, Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack
from datetime import UTC, datetime
from hashlib import blake2b
from pathlib import Path
from queue import SimpleQueue
from typing import Literal, NamedTuple, TypeAlias, get_args

from engine import foreign
from engine.child import Child, ChildDiedError
from engine.problem import ArcadeError, cause
from engine.recording import Recording
from engine.replay import record
from engine.store import files
from engine.store.replays import MAX_FOREIGN_BYTES
from engine.store.store import Store
from games.minesweeper import rules
from games.minesweeper.commands import Action
from games.minesweeper.entry import GAME
from games.minesweeper.formats.evf_reader import read_evf
from games.protocol import CUSTOM, Result

Status: TypeAlias = Literal["imported", "known", "refused"]
STATUSES: tuple[Status, ...] = get_args(Status)
_MOST_CHILDREN = 4
_PATH_MS = 20
"""A gaming mouse reports every millisecond, and each report takes time to import."""


class Brought(NamedTuple):
    """A game that has been read and played through."""

    key: bytes
    """The same for the same game in any format."""
    replay: Recording
    result: Result
    level: str


def replays_in(paths: Iterable[Path]) -> list[Path]:
    """The files that are named, and those of a known kind anywhere under the folders."""
    found: list[Path] = []
    for path in paths:
        inside = (Path(folder, name) for folder, _, names in os.walk(path) for name in names)
        known = sorted(file for file in inside if file.suffix.lower() in GAME.foreign_suffixes)
        found += known if path.is_dir() else [path]
    return found


def read_all(paths: Sequence[Path]) -> Generator[Brought | ArcadeError]:
    """Each file's game or why it has none, in order. Child processes do the work."""
    count = min(os.cpu_count() or 1, _MOST_CHILDREN, max(len(paths), 1))
    idle: SimpleQueue[Child] = SimpleQueue()

    def read(path: Path) -> Brought | ArcadeError:
        child = idle.get()
        try:
            return child.call(_bring, path.absolute())
        except ChildDiedError:
            return foreign.unreadable(path.suffix.lower())
        except ArcadeError as error:
            return error
        finally:
            idle.put(child)

    with ExitStack() as children, ThreadPoolExecutor(count) as threads:
        for _ in range(count):
            idle.put(children.enter_context(Child(foreign.SECONDS)))
        try:
            yield from threads.map(read, paths)
        finally:
            threads.shutdown(cancel_futures=True)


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


def _bring(path: Path) -> Brought:
    """Runs in a child process."""
    suffix = path.suffix.lower()
    try:
        modified = datetime.fromtimestamp(path.stat().st_mtime, UTC)
        if suffix not in GAME.foreign_suffixes or not path.is_file():
            raise ArcadeError("minesweeper.problem.not-foreign")
        evf = foreign.as_evf(suffix, files.read(path, MAX_FOREIGN_BYTES))
        script = read_evf(evf, _PATH_MS)
        replay = foreign.credited(record(GAME, script), suffix, evf, modified)
    except OSError as error:
        raise ArcadeError("unreadable", path=path, cause=cause(error)) from None
    except ValueError as error:
        raise ArcadeError("bad-foreign", cause=cause(error)) from None
    options, state = script.options, rules.start(script.options, 0)
    # Nearly all of a replay is the pointer moving, which changes no result.
    rules.step(state, [order for _, order in script.orders if order[1][0] != Action.MOVE])
    if not (moves := state.moves):
        raise ArcadeError("minesweeper.problem.unopened")
    played = [options.width, options.layout, *((m.ms - moves[0].ms, m.cell) for m in moves)]
    level = f"{options.size_name}/safe" if options.size_name else CUSTOM
    key = blake2b(repr(played).encode()).digest()
    return Brought(key, replay, rules.result(state, 0), level)
