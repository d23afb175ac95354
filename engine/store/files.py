"""Files that are whole or absent, whenever the program is killed."""

import contextlib
import errno
import hashlib
import os
import shutil
import time
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import TYPE_CHECKING, BinaryIO, TypeAlias, TypeVar

from engine.problem import ArcadeError, cause
from engine.run import new_id

if TYPE_CHECKING:
    from filelock import BaseFileLock

T = TypeVar("T")
Notify: TypeAlias = Callable[[ArcadeError], None]

_NOT_DAMAGE = ("newer", "unknown-game")
_STALE_SECONDS = 3600
_BUSY_RETRIES = 20 if os.name == "nt" else 0


@contextlib.contextmanager
def failing_as(kind: str, path: Path) -> Iterator[None]:
    """Raise the system's errors as the ArcadeError `kind`, which names the path and the cause."""
    try:
        yield
    except OSError as error:
        raise ArcadeError(kind, path=path, cause=cause(error)) from error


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
    with replacing(path) as file:
        file.write(data)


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
        if any(map(Path.is_file, path.parents)):  # which Windows reports as a missing file
            raise OSError(errno.ENOTDIR, os.strerror(errno.ENOTDIR), str(path)) from None
        return None
    except ArcadeError as error:
        if error.kind in _NOT_DAMAGE:
            raise ArcadeError("newer-data", path=path) from error
        damage = error
    kept, copy = path, copy_of(path)
    with contextlib.suppress(OSError):  # in a read-only folder it stays where it is
        kept = set_aside(path)
    try:
        loaded = load(copy)
    except (ArcadeError, FileNotFoundError):
        if kept != path:
            if copy.exists():
                set_aside(copy)
            remove_with_copy(path)
        notify(damage)
        notify(ArcadeError("set-aside", path=kept))
        return None
    if kept != path:
        with contextlib.suppress(OSError):  # on a full disk, the copy is read again next time
            write(path, copy.read_bytes())
    notify(ArcadeError("restored", path=kept))
    return loaded


def set_aside(path: Path) -> Path:
    """Keep a damaged file's bytes, which someone may yet want to mend.

    The file itself stays until it is replaced, so that a kill in between leaves no gap.
    """
    folder = path.parent / "damaged"
    folder.mkdir(exist_ok=True)
    with path.open("rb") as file:
        # Named by content, so that meeting the same damage twice keeps it once.
        target = folder / f"{hashlib.file_digest(file, 'sha256').hexdigest()[:8]}-{path.name}"
        file.seek(0)
        with replacing(target) as kept:
            shutil.copyfileobj(file, kept)
    return target


def keep_original(path: Path, version: int) -> None:
    """Before a file is upgraded, copy it to where an older release can still open it."""
    kept = path.parent / f"format-{version}" / path.name
    if not kept.exists():
        write(kept, path.read_bytes())


def sweep(folder: Path) -> None:
    """Remove the temporary files that a killed program left long ago."""
    for path in folder.glob("[0-9a-f]" * 32 + ".tmp"):
        with contextlib.suppress(OSError):
            if time.time() - path.stat().st_mtime > _STALE_SECONDS:
                path.unlink()


def lock(path: Path, timeout: float = 30) -> "BaseFileLock":
    """The lock of a file, shared with other windows. The system frees it when a program dies."""
    from filelock import FileLock  # slow to import, and the first frame needs no lock

    folder = path.parent / "locks"
    folder.mkdir(parents=True, exist_ok=True)
    return FileLock(folder / f"{path.name}.lock", timeout=timeout, thread_local=False)


@contextlib.contextmanager
def replacing(path: Path) -> Iterator[BinaryIO]:
    """A temporary file, which takes the place of `path` once all of it is on the disk."""
    path.parent.mkdir(parents=True, exist_ok=True)
    temporary = path.with_name(f"{new_id()}.tmp")
    try:
        with temporary.open("wb") as file:
            yield file
            file.flush()
            os.fsync(file.fileno())
        _replace(temporary, path)
    finally:
        with contextlib.suppress(OSError):
            temporary.unlink(missing_ok=True)
    if os.name == "posix":
        _sync_folder(path.parent)


def _replace(source: Path, target: Path) -> None:
    # Windows refuses while a reader or a virus scanner has the file open.
    for _ in range(_BUSY_RETRIES):
        with contextlib.suppress(PermissionError):
            source.replace(target)
            return
        time.sleep(0.05)
    source.replace(target)


def _sync_folder(path: Path) -> None:
    folder = os.open(path, os.O_RDONLY)
    try:
        os.fsync(folder)
    except OSError as error:
        if error.errno not in (errno.EINVAL, errno.ENOTSUP):  # some shared folders cannot
            raise
    finally:
        os.close(folder)
