"""What the desktop lends: its file manager, its file dialog and its clipboard."""

import sys
from pathlib import Path

import pygame

from engine.problem import ArcadeError


def show_in_folder(path: Path) -> bool:
    """Returns whether there was a file manager to ask."""
    commands = {"win32": ["explorer", "/select,", str(path)], "darwin": ["open", "-R", str(path)]}
    return _start(commands.get(sys.platform, ["xdg-open", str(path.parent)]))


def show_folder(folder: Path) -> bool:
    """Open a folder, making it if need be. Returns whether that could be done."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
    except OSError:
        return False
    program = {"win32": "explorer", "darwin": "open"}.get(sys.platform, "xdg-open")
    return _start([program, str(folder)])


def ask_for_file(title: str) -> Path | None:
    """Blocks until the player has chosen or cancelled. Raises ArcadeError if there is no dialog."""
    return _ask("open_file", title)


def ask_for_folder(title: str) -> Path | None:
    """As `ask_for_file`."""
    return _ask("directory", title)


def _ask(dialog: str, title: str) -> Path | None:
    try:
        import xdialog  # which looks for the system's dialog as it is imported

        chosen = getattr(xdialog, dialog)(title)
    except Exception as error:  # each of its back ends fails in a way of its own
        raise ArcadeError("open.no-dialog") from error
    return Path(chosen) if chosen else None


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except pygame.error:  # no clipboard here
        return ""


def _start(command: list[str]) -> bool:
    import subprocess  # slow to import, and not needed for the first frame

    try:
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True
