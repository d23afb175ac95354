"""Translations, themes, icons, maps and levels. This module is the games' `Library`."""

from importlib.resources import files


def read(path: str) -> bytes:
    """The bytes of an asset, such as `icons/play.svg`."""
    return files(__name__).joinpath(*path.split("/")).read_bytes()


def names(folder: str) -> list[str]:
    """The file names in a folder of assets, sorted."""
    return sorted(entry.name for entry in files(__name__).joinpath(folder).iterdir())
