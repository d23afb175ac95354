"""Writes a data folder as one ZIP file."""

import contextlib
import json
import sqlite3
import tempfile
import zipfile
from collections.abc import Collection
from pathlib import Path

from engine import __version__
from engine.problem import ArcadeError
from engine.recording import decode
from engine.store import archive, files, imports
from engine.store.archive import DATABASE, MANIFEST, PLAIN_FOLDERS, Track
from engine.store.database import connect
from engine.store.notes import Notes
from engine.store.paths import FIRST_PLAYER
from engine.store.settings import FILE_NAME
from engine.store.store import Store
from games.text import decode_text


def write_backup(store: Store, out: Path, track: Track = iter) -> int:
    """Returns how many files it holds. Raises ArcadeError, leaving `out` as it was, on failure."""
    store.writer.settle(None)
    with files.failing_as("cannot-write", out):
        # The rows first, so that every one of them finds its replay.
        rows = store.results.database.snapshot()
        found = archive.data_files(store.folder)
        paths = {
            name: path for name, path in found.items() if store.folder / path != out.absolute()
        }
        if not paths:
            raise ArcadeError("backup.nothing", path=store.folder)
        if out.exists():
            _check_replaceable(store, paths, out)
        with files.replacing(out) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zip_:
            zip_.writestr(MANIFEST, json.dumps({"format": archive.FORMAT, "release": __version__}))
            if rows:
                zip_.writestr(DATABASE, rows)
            for name in track([name for name in paths if name != DATABASE]):
                is_packed = name.endswith((".replay", ".save"))
                method = zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
                try:
                    zip_.writestr(name, _sound_bytes(store, paths[name]), method)
                except FileNotFoundError:  # unless it is a link, another window has just removed it
                    if (store.folder / paths[name]).is_symlink():
                        store.notices.append(ArcadeError("backup.broken-link", path=name))
            archive.check_sizes({one.filename: one.file_size for one in zip_.infolist()})
            return len(zip_.infolist()) - 1


def _check_replaceable(store: Store, names: Collection[str], out: Path) -> None:
    """Only a backup may be replaced, and only by one that has all of its results."""
    if out.is_file() and not out.stat().st_size:
        return
    try:
        with zipfile.ZipFile(out) as old:
            members = archive.members_of(old)
            archive.check_manifest(old.read(members[MANIFEST]), out)
            if DATABASE in members:
                with tempfile.TemporaryDirectory(prefix="hero-arcade-") as temporary:
                    is_covered = _has_every_result(store, old.extract(members[DATABASE], temporary))
            else:
                is_covered = all(name in names for name in members if name != MANIFEST)
    except (*archive.ZIP_ERRORS, OSError, KeyError, ArcadeError, sqlite3.Error) as error:
        raise ArcadeError("backup.in-the-way", path=out) from error
    if not is_covered:
        raise ArcadeError("backup.holds-more", path=out, folder=store.folder)


def _has_every_result(store: Store, database: str) -> bool:
    ours = set(store.results.database.column("SELECT id FROM results"))
    with contextlib.closing(connect(database)) as old:
        if old.execute("SELECT 1 FROM sqlite_master WHERE type = 'view'").fetchone():
            return False  # none of ours has one, and a query would run it
        rows, undone = old.execute("SELECT id, replay FROM results"), imports.undone(store)
        return all(result in ours or replay in undone for result, replay in rows)


def _sound_bytes(store: Store, name: str) -> bytes:
    """A file as the program would read it: out of its copy, if it is damaged or lost."""
    path = store.folder / name
    if name.partition("/")[0] in PLAIN_FOLDERS:
        return path.read_bytes()
    if path.suffix == ".sqlite":
        return Notes(path, store.writer, store.notices.append).snapshot()
    if path.name == FILE_NAME:
        with contextlib.suppress(FileNotFoundError, ValueError, RecursionError):
            if isinstance(json.loads(decode_text(data := path.read_bytes())), dict):
                return data
        player = FIRST_PLAYER if name == FILE_NAME else path.parent.name
        return store.settings.profile(player).now.model_dump_json().encode()
    if path.suffix == ".save":
        for each in (path, files.copy_of(path)):
            try:
                decode(data := each.read_bytes())
            except (FileNotFoundError, ArcadeError):
                continue
            return data
    return path.read_bytes()
