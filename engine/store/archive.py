"""What a backup holds, and the checks that one must pass to be unpacked."""

import contextlib
import json
import os
import re
import shutil
import stat
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from pathlib import Path
from typing import Any, TypeAlias

from engine.problem import ArcadeError, cause
from engine.recording import MAX_FILE_BYTES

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
    re.VERBOSE | re.DOTALL,
)
_LITTER = re.compile(
    r"(^|/)(__MACOSX/.*|\.DS_Store|\._[^/]*|Thumbs\.db|desktop\.ini|[0-9a-f]{32}\.tmp)$",
    re.IGNORECASE,
)
"""What systems leave in any folder, and our own temporary files."""
_LATIN_1 = {0xDC00 + byte: byte for byte in range(0x80, 0x100)} | {ord("\\"): ord("_")}
"""Python gives each byte of a file's name that is not UTF-8 as half a surrogate pair."""
ZIP_ERRORS = (zipfile.BadZipFile, zlib.error, EOFError, NotImplementedError, RuntimeError)


def data_files(folder: Path, under: str = "") -> dict[str, str]:
    """The files of a data folder that are worth keeping: no locks, copies or temporary files.

    Each one's name in a backup leads to its path in the folder. A lost file that still has its
    copy is among them, and so is a broken link.
    """
    tops = [under] if under else ["players", "saves", "notes", "replays", "runs", *PLAIN_FOLDERS]
    paths = [] if under else [path.name for path in folder.glob("*") if not path.is_dir()]
    paths += [path for top in tops for path in _walk(folder, top, {folder.resolve()})]
    found: dict[str, str] = {}
    for path in sorted(paths):
        is_plain = path.partition("/")[0] in PLAIN_FOLDERS
        path = path if is_plain else path.removesuffix(".copy")
        name = path.translate(_LATIN_1)
        while is_plain and name != path and os.path.lexists(folder / name):
            name += "_"
        if _OURS.fullmatch(name) and not _LITTER.search(name):
            found[name] = path
    return found


def _walk(folder: Path, under: str, above: set[Path]) -> Iterator[str]:
    """Follows links, but never round in a circle."""
    here = folder / under
    if here.is_dir() and (real := here.resolve()) not in above:
        with os.scandir(here) as entries:
            for entry in entries:
                if entry.is_file() or not Path(entry).exists():
                    yield f"{under}/{entry.name}"
                else:
                    yield from _walk(folder, f"{under}/{entry.name}", above | {real})


def members_of(archive: zipfile.ZipFile) -> dict[str, zipfile.ZipInfo]:
    """By their names in the backup, which may have been unpacked and zipped again with its folder.

    There are none if it is not a backup. What lies outside that folder is named as from above.
    """
    members = {}
    for member in archive.infolist():
        name = member.filename
        with contextlib.suppress(UnicodeError):  # macOS writes UTF-8 without saying so
            name = name if member.flag_bits & 0x800 else name.encode("cp437").decode()
        name = unicodedata.normalize("NFC", name).replace("\\", "/")
        if not (name.endswith("/") or _LITTER.search(name)):
            members[name] = member
    marks = [name for name in members if name.rpartition("/")[2] == MANIFEST]
    if not marks:
        return {}
    top = min(marks, key=len).removesuffix(MANIFEST)
    return {
        name.removeprefix(top) if name.startswith(top) else f"../{name}": member
        for name, member in members.items()
    }


def unpack(source: Path, target: Path, track: Track = iter) -> None:
    """Copy a backup or a data folder into an empty folder. Raises ArcadeError to refuse it."""
    try:
        if source.is_dir():
            _copy_folder(source, target, track)
        else:
            _extract(source, target, track)
    except (*ZIP_ERRORS, UnicodeError, FileExistsError, NotADirectoryError) as error:
        raise ArcadeError("backup.damaged", path=source) from error
    except OSError as error:
        raise ArcadeError("unreadable", path=source, cause=cause(error)) from error


def _copy_folder(source: Path, target: Path, track: Track) -> None:
    paths = data_files(source)
    if all(name.partition("/")[0] in PLAIN_FOLDERS for name in paths):
        raise ArcadeError("backup.not-ours", path=source)
    present = ((name, source / path) for name, path in paths.items())
    check_sizes({name: path.stat().st_size for name, path in present if path.exists()})
    for name in track(list(paths)):
        (target / name).parent.mkdir(parents=True, exist_ok=True)
        # With its copy and its journal, a file that is damaged or half written can be mended.
        for extra in ("", ".copy", "-journal"):
            with contextlib.suppress(FileNotFoundError):
                shutil.copyfile(source / f"{paths[name]}{extra}", target / f"{name}{extra}")


def _extract(source: Path, target: Path, track: Track) -> None:
    if source.stat().st_size > MAX_BYTES:
        raise ArcadeError("too-large", limit=MAX_BYTES >> 20)
    if not source.is_file() or not _starts_like_zip(source):
        raise ArcadeError("backup.not-ours", path=source)
    with zipfile.ZipFile(source) as archive:
        if not (members := members_of(archive)):
            raise ArcadeError("backup.not-ours", path=source)
        check_sizes({name: member.file_size for name, member in members.items()})
        limit = _SMALL_BYTES + _MAX_SWELLING * source.stat().st_size
        if sum(member.file_size for member in members.values()) > limit:
            raise ArcadeError("too-large-unpacked", limit=limit >> 20)
        check_manifest(archive.read(members[MANIFEST]), source)
        if not all(_is_expected(*each) for each in members.items()):
            raise ArcadeError("backup.foreign", path=source)
        if _has_a_file_inside_a_file(members):
            raise zipfile.BadZipFile
        for name in track(list(members)):
            members[name].filename = name
            archive.extract(members[name], target)


def _has_a_file_inside_a_file(names: Collection[str]) -> bool:
    return any(name[: slash.start()] in names for name in names for slash in re.finditer("/", name))


def _is_expected(name: str, member: zipfile.ZipInfo) -> bool:
    """No link, no path that leads out of the folder, and nothing that a backup never holds."""
    leads_out = any(part in ("", ".", "..") for part in name.split("/"))
    is_plain = member.compress_type in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED)
    is_known = name == MANIFEST or bool(_OURS.fullmatch(name))
    return is_known and is_plain and not (leads_out or stat.S_ISLNK(member.external_attr >> 16))


def check_manifest(text: bytes, source: Path) -> None:
    try:
        is_newer = json.loads(text)["format"] > FORMAT
    except (ValueError, LookupError, TypeError, RecursionError) as error:
        raise ArcadeError("backup.damaged", path=source) from error
    if is_newer:
        raise ArcadeError("newer")


def check_sizes(sizes: dict[str, int]) -> None:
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
