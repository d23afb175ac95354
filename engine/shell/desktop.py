"""Handing a file over to the desktop's file manager."""

import subprocess
import sys
from pathlib import Path


def show_in_folder(path: Path) -> bool:
    """Returns whether there was a file manager to ask."""
    commands = {"win32": ["explorer", "/select,", str(path)], "darwin": ["open", "-R", str(path)]}
    command = commands.get(sys.platform, ["xdg-open", str(path.parent)])
    try:
        subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    except OSError:
        return False
    return True
