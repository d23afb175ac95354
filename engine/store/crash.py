"""The log of an unexpected exception."""

import platform
import traceback
from datetime import datetime
from pathlib import Path

from engine import __version__
from engine.problem import ArcadeError, cause
from engine.store import files


def write_log(folder: Path, error: BaseException) -> ArcadeError:
    """Returns what to tell the player."""
    path = folder / "logs" / f"crash-{datetime.now():%Y%m%d-%H%M%S-%f}.log"
    system = f"Hero Arcade {__version__}, Python {platform.python_version()}, {platform.platform()}"
    text = f"{system}\n\n{''.join(traceback.format_exception(error))}"
    try:
        files.write(path, text.encode(errors="backslashreplace"))
    except OSError:
        return ArcadeError("crashed-unlogged", cause=f"{type(error).__name__}: {cause(error)}")
    return ArcadeError("crashed", path=path)
