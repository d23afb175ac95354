"""The system's file dialog. It has a process of its own, as nothing else could close it."""

import contextlib
import multiprocessing
import os
import shutil
import subprocess
from multiprocessing.connection import Connection
from pathlib import Path

from engine import processes
from engine.problem import ArcadeError


class FileDialog:
    def __init__(self, title: str, start: Path, *, wants_folder: bool) -> None:
        self._answers, pipe = multiprocessing.Pipe(duplex=False)
        self._process = processes.start(_answer, pipe, title, start, wants_folder, daemon=True)
        pipe.close()

    @property
    def done(self) -> bool:
        return not self._process.is_alive()

    def result(self) -> Path | None:
        """None if it was cancelled or closed. Raises ArcadeError if the system has no dialog."""
        try:
            chosen = "" if self._answers.closed else self._answers.recv()
        except (EOFError, OSError) as error:
            raise ArcadeError("open.no-dialog") from error
        return Path(chosen) if chosen else None

    def close(self) -> None:
        processes.end(self._process)
        self._answers.close()


def _answer(pipe: "Connection[str, str]", title: str, start: Path, wants_folder: bool) -> None:
    processes.end_with_parent()
    with contextlib.suppress(Exception):  # each kind of dialog fails in a way of its own
        pipe.send(_ask(title, start, wants_folder))


def _ask(title: str, start: Path, wants_folder: bool) -> str:
    if shutil.which("zenity"):  # the one that ignores the current folder
        command = ["zenity", "--file-selection", f"--title={title}", f"--filename={start}/"]
        done = subprocess.run(command + ["--directory"] * wants_folder, capture_output=True)
        return os.fsdecode(done.stdout).removesuffix("\n")
    import xdialog  # which looks for the system's dialog as it is imported

    os.chdir(start)
    return xdialog.directory(title) if wants_folder else xdialog.open_file(title)
