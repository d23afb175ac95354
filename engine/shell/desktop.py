"""What the desktop lends: its file manager, its file dialog and its clipboard."""

import sys
from pathlib import Path
from typing import TYPE_CHECKING

import pygame

if TYPE_CHECKING:
    from engine.shell.file_dialog import FileDialog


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


def ask_for_path(title: str, start: Path, *, wants_folder: bool) -> "FileDialog":
    from engine.shell.file_dialog import FileDialog  # slow to import

    return FileDialog(title, start, wants_folder=wants_folder)


def clipboard_text() -> str:
    try:
        return pygame.scrap.get_text()
    except UnicodeDecodeError as error:  # on X11, a program may offer any bytes as text
        return error.object.decode(errors="replace")
    except pygame.error:  # no clipboard here
        return ""


def _start(command: list[str]) -> bool:
    import subprocess  # slow to import, and not needed for the first frame

    try:
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True
