"""Where the players' data lives."""

import os
from pathlib import Path
from typing import Annotated

from pydantic import Field

from engine.problem import ArcadeError

FIRST_PLAYER = "first"
"""The id of the player whom every folder starts with. The others' ids are random."""
PlayerId = Annotated[str, Field(pattern=f"^({FIRST_PLAYER}|[0-9a-f]{{32}})$")]

_ROOT = Path(__file__).resolve().parents[2]


def data_folder(chosen: Path | None = None) -> Path:
    """`--data-dir`, else HERO_ARCADE_DATA, else a checkout's `saves/`, else the user's folder."""
    if named := chosen or os.environ.get("HERO_ARCADE_DATA"):
        try:
            return Path(named).expanduser().absolute()
        except RuntimeError as error:
            raise ArcadeError("store.no-home", path=named) from error
    if (_ROOT / "pyproject.toml").is_file() and (_ROOT / "saves").is_dir():
        return _ROOT / "saves"
    from platformdirs import user_data_path

    return user_data_path("hero-arcade", appauthor=False)


def player_folder(data: Path, player: str) -> Path:
    """The first player's files lie in the data folder itself, where format 1 had everyone's."""
    return data if player == FIRST_PLAYER else data / "players" / player


def other_players(data: Path) -> list[str]:
    """A player whose settings are lost is still here, unless their whole folder is gone."""
    inside = data.glob(f"players/{'[0-9a-f]' * 32}/*")
    return list(dict.fromkeys(path.parent.name for path in inside if path.name != "locks"))


def folder_of_save(save: Path) -> Path | None:
    """The data folder that a file lies in as a save, if it does."""
    folder = save.resolve().parent
    if folder.name != "saves":
        return None
    return folder.parents[2] if folder.parent.parent.name == "players" else folder.parent


def seems_restorable(path: Path) -> bool:
    """Whether a path is meant as a backup or a data folder, though it may yet be refused."""
    if path.is_dir():
        return any((path / name).exists() for name in ("results.sqlite", "settings.json"))
    return path.suffix.lower() == ".zip"
