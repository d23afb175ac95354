"""Where the player's data lives."""

import os
from pathlib import Path

_ROOT = Path(__file__).resolve().parents[2]


def data_folder(chosen: Path | None = None) -> Path:
    """`--data-dir`, else HERO_ARCADE_DATA, else a checkout's `saves/`, else the user's folder."""
    if named := chosen or os.environ.get("HERO_ARCADE_DATA"):
        return Path(named).expanduser().absolute()
    if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "saves").is_dir():
        return _ROOT / "saves"
    from platformdirs import user_data_path

    return user_data_path("hero-arcade", appauthor=False)
