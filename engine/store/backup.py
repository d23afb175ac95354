"""A data folder as one ZIP file, and the checks that such a file must pass to be unpacked."""

import contextlib
import json
import re
import shutil
import stat
import zipfile
import zlib
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path, PurePosixPath
from typing import Any, TypeAlias

from engine import __version__
from engine.problem import ArcadeError, cause
from engine.recording import MAX_FILE_BYTES
from engine.store import files
from engine.store.database import connect, unless_damaged
from engine.store.store import Store

Track: TypeAlias = Callable[[Sequence[Any]], Iterable[Any]]
"""Goes through a long list, and may show how far it has come."""

FORMAT = 3
MANIFEST = "hero-arcade-backup.json"
DATABASE = "results.sqlite"
PLAIN_FOLDERS = ("boards", "exports", "logs", "damaged", "format-1", "format-2")
"""Their files are kept as they are, whatever they hold."""

MAX_FILES = 500_000
MAX_BYTES = 16 << 30
MAX_DATABASE_BYTES = 2 << 30
_MAX_SWELLING = 200
"""No real folder packs this well, so an archive that does was made to fill a disk."""
_SMALL_BYTES = 16 << 20

_PLAYER = r"(players/[0-9a-f]{32}/)?"
_OURS = re.compile(
    rf"""{DATABASE} | {_PLAYER} settings\.json
       | {_PLAYER} saves/[^/]+\.save | {_PLAYER} notes/[a-z0-9_-]+\.sqlite
       | replays/[0-9a-f]{{32}}\.replay | runs/[0-9a-f]{{32}}\.(tick|seen)
       | ({"|".join(PLAIN_FOLDERS)})/.+""",
    re.VERBOSE,
)
_ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def write_backup(store: Store, out: Path, track: Track = iter) -> int:
    """Returns how many files it holds. Raises ArcadeError, leaving `out` as it was, on failure."""
    store.writer.settle(None)
    if out.exists() and not (out.is_file() and _is_backup(out)):
        raise ArcadeError("backup.in-the-way", path=out)
    names = [name for name in data_files(store.folder) if store.folder / name != out.absolute()]
    try:
        # The rows first, so that every one of them finds its replay.
        rows = store.results.database.snapshot()
        names = sorted({*names, *data_files(store.folder, "replays")} - {DATABASE})
        with files.replacing(out) as file, zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as zip_:
            zip_.writestr(MANIFEST, json.dumps({"format": FORMAT, "release": __version__}))
            if rows:
                zip_.writestr(DATABASE, rows)
            for name in track(names):
                with contextlib.suppress(FileNotFoundError):  # another window has just removed it
                    is_packed = name.endswith((".replay", ".save"))
                    method = zipfile.ZIP_STORED if is_packed else zipfile.ZIP_DEFLATED
                    zip_.writestr(name, _steady_bytes(store.folder / name), method)
            _check_sizes({one.filename: one.file_size for one in zip_.infolist()})
            return len(zip_.infolist()) - 1
    except OSError as error:
        raise ArcadeError("cannot-write", path=out, cause=cause(error)) from error


def data_files(folder: Path, under: str = "") -> list[str]:
    """The files of a data folder that are worth keeping: no locks, copies or temporary files."""
    tops = [under] if under else ["players", "saves", "notes", "replays", "runs", *PLAIN_FOLDERS]
    paths = [folder / DATABASE, folder / "settings.json"] if not under else []
    paths += [path for top in tops for path in (folder / top).rglob("*")]
    names = (path.relative_to(folder).as_posix() for path in paths if path.is_file())
    return sorted(name for name in names if _OURS.fullmatch(name) and not name.endswith(".tmp"))


def unpack(source: Path, target: Path, track: Track = iter) -> None:
    """Copy a backup or a data folder into an empty folder. Raises ArcadeError to refuse it."""
    try:
        if source.is_dir():
            _copy_folder(source, target, track)
        else:
            _extract(source, target, track)
    except (*_ZIP_ERRORS, UnicodeError, FileExistsError, NotADirectoryError) as error:
        raise ArcadeError("backup.damaged", path=source) from error
    except OSError as error:
        raise ArcadeError("unreadable", path=source, cause=cause(error)) from error


def _copy_folder(source: Path, target: Path, track: Track) -> None:
    names = data_files(source)
    if not any(name.partition("/")[0] not in PLAIN_FOLDERS for name in names):
        raise ArcadeError("backup.not-ours", path=source)
    _check_sizes({name: (source / name).stat().st_size for name in names})
    for name in track(names):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        # With its copy and its journal, a file that is damaged or half written can be mended.
        for extra in ("", ".copy", "-journal"):
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(source / f"{name}{extra}", target / f"{name}{extra}")


def _extract(source: Path, target: Path, track: Track) -> None:
    if source.stat().st_size > MAX_BYTES:
        raise ArcadeError("too-large", limit=MAX_BYTES >> 20)
    if not source.is_file() or not _starts_like_zip(source):
        raise ArcadeError("backup.not-ours", path=source)
    with zipfile.ZipFile(source) as archive:
        members = [member for member in archive.infolist() if not member.is_dir()]
        if MANIFEST not in archive.namelist():
            raise ArcadeError("backup.not-ours", path=source)
        _check_sizes({member.filename: member.file_size for member in members})
        limit = _SMALL_BYTES + _MAX_SWELLING * source.stat().st_size
        if sum(member.file_size for member in members) > limit:
            raise ArcadeError("too-large-unpacked", limit=limit >> 20)
        _check_manifest(archive.read(MANIFEST), source)
        if not all(map(_is_expected, members)):
            raise ArcadeError("backup.foreign", path=source)
        paths = {PurePosixPath(member.filename) for member in members}
        if any(paths.intersection(path.parents) for path in paths):
            raise zipfile.BadZipFile("a file inside a file")
        for member in track(members):
            archive.extract(member, target)


def _is_expected(member: zipfile.ZipInfo) -> bool:
    """No link, no path that leads out of the folder, and nothing that a backup never holds."""
    name = member.filename
    leads_out = any(part in ("", ".", "..") for part in re.split(r"[/\\]", name))
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    is_known = name == MANIFEST or bool(_OURS.fullmatch(name))
    return is_known and is_plain and not (leads_out or stat.S_ISLNK(member.external_attr >> 16))


def _check_manifest(text: bytes, source: Path) -> None:
    try:
        is_newer = json.loads(text)["format"] > FORMAT
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ArcadeError("backup.damaged", path=source) from error
    if is_newer:
        raise ArcadeError("newer")


def _check_sizes(sizes: dict[str, int]) -> None:
    if len(sizes) > MAX_FILES:
        raise ArcadeError("backup.too-many", limit=MAX_FILES)
    if sum(sizes.values()) > MAX_BYTES:
        raise ArcadeError("too-large-unpacked", limit=MAX_BYTES >> 20)
    for name, size in sizes.items():
        limit = MAX_DATABASE_BYTES if ".sqlite" in name else MAX_FILE_BYTES
        if size > limit:
            raise ArcadeError("too-large-unpacked", limit=limit >> 20)


def _starts_like_zip(path: Path) -> bool:
    with path.open("rb") as file:
        return file.read(2) == b"PK"


def _is_backup(path: Path) -> bool:
    with contextlib.suppress(OSError, *_ZIP_ERRORS), zipfile.ZipFile(path) as archive:
        return MANIFEST in archive.namelist()
    return path.stat().st_size == 0


def _steady_bytes(path: Path) -> bytes:
    """Other files are replaced whole, but a database of notes is changed in place."""
    if path.parent.name != "notes" or not path.exists():
        return path.read_bytes()
    with contextlib.closing(connect(path)) as connection, unless_damaged():
        return connection.serialize()
    return path.read_bytes()
