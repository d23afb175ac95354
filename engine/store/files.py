"""Files that are whole or absent, whenever the program is killed."""

import contextlib
import os
import time
from collections.abc import Callable
from datetime import datetime
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias, TypeVar

from engine.problem import ArcadeError
from engine.run import new_id

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")
Notify: TypeAlias = Callable[[ArcadeError], None]

_NOT_DAMAGE = ("newer", "unknown-game")
_STALE_SECONDS = 3600


def read(path: Path, limit: int) -> bytes:
    """A file's bytes. One over the limit is refused unread."""
    if path.stat().st_size <= limit:
        with path.open("rb") as file:
            # A pipe or a device has no size to go by.
            data = file.read() if path.is_file() else file.read(limit + 1)
        if len(data) <= limit:
            return data
    raise ArcadeError("too-large", limit=limit >> 20)


def write(path: Path, data: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{new_id()}.tmp")
    try:
        with temporary.open("wb") as file:
            file.write(data)
            file.flush()
            os.fsync(file.fileno())
        replace(temporary, path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink(missing_ok=True)


def replace(source: Path, target: Path) -> None:
    if os.name == "posix":
        source.replace(target)
        folder = os.open(target.parent, os.O_RDONLY)
        try:
            os.fsync(folder)
        finally:
            os.close(folder)
        return
    for _ in range(20):  # Windows refuses while a reader or a virus scanner has the file open
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def copy_of(path: Path) -> Path:
    """Where a file's last good copy is kept."""
    return path.with_name(path.name + ".copy")


def write_with_copy(path: Path, data: bytes) -> None:
    write(path, data)
    write(copy_of(path), data)


def remove_with_copy(path: Path) -> None:
    copy_of(path).unlink(missing_ok=True)
    path.unlink(missing_ok=True)


def read_or_restore(path: Path, load: Callable[[Path], T], notify: Notify) -> T | None:
    """Load a file. If it is damaged, set it aside and go back to its last good copy."""
    try:
        return load(path)
    except FileNotFoundError:
        return None
    except ArcadeError as error:
        if error.kind in _NOT_DAMAGE:
            raise
    kept = path
    with contextlib.suppress(OSError):  # in a read-only folder it stays where it is
        kept = set_aside(path)
    try:
        loaded = load(copy_of(path))
    except (ArcadeError, FileNotFoundError):
        notify(ArcadeError("set-aside", path=kept))
        return None
    if kept != path:
        write(path, copy_of(path).read_bytes())
    notify(ArcadeError("restored", path=kept))
    return loaded


def set_aside(path: Path) -> Path:
    """Move a damaged file out of the way. Someone may yet want to mend it."""
    folder = path.parent / "damaged"
    folder.mkdir(exist_ok=True)
    target = folder / f"{datetime.now():%Y%m%d-%H%M%S}-{new_id()[:4]}-{path.name}"
    replace(path, target)
    return target


def sweep(folder: Path) -> None:
    """Remove the temporary files that a killed program left long ago."""
    for path in folder.glob("*.tmp"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _STALE_SECONDS:
                path.unlink()


def lock(path: Path, timeout: float = 30) -> "BaseFileLock":
    """The lock of a file, shared with other windows. The system frees it when a program dies."""
    from filelock import FileLock  # slow to import, and the first frame needs no lock

    folder = path.parent / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f"{path.name}.lock", timeout=timeout, thread_local=False)
