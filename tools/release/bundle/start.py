"""The download's entry point: `python -m engine`, and what a frozen program needs besides."""

import io
import multiprocessing
import os
import sys
from pathlib import Path


def spare_other_programs() -> None:
    """A file manager or a file dialog that we start must load the system's libraries, not ours."""
    os.environ["LD_LIBRARY_PATH"] = os.environ.pop("LD_LIBRARY_PATH_ORIG", "")
    os.environ["PYINSTALLER_RESET_ENVIRONMENT"] = "1"  # so that our own children find ours again


def run_without_console() -> int:
    """A refusal, as of a file that was dropped on the program, would otherwise go unseen."""
    sys.stderr = complaints = io.StringIO()
    try:
        status = main()
    except SystemExit as refusal:  # of the arguments
        status = 2 if refusal.code else 0
    if status and complaints.getvalue():
        import pygame

        pygame.display.message_box("Hero Arcade", complaints.getvalue()[-2000:], "error")
    return status


sys.path.append(str(Path(__file__).with_name("emoji.zip")))
if sys.platform == "linux":
    spare_other_programs()
multiprocessing.freeze_support()  # a child process goes no further

from engine.cli import main  # noqa: E402

sys.exit(main() if sys.stderr else run_without_console())
