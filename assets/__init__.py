"""Translations, themes, icons, maps and levels. This module is the games' `Library`."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib.resources import files
from typing import Any

_HEADING = ("title", "tagline")


def read(path: str) -> bytes:
    """The bytes of an asset, such as `icons/play.svg`."""
    return files(__name__).joinpath(*path.split("/")).read_bytes()


def names(folder: str) -> list[str]:
    """The file names in a folder of assets, sorted."""
    return sorted(entry.name for entry in files(__name__).joinpath(folder).iterdir())


def line(key: str) -> list[str]:
    """A text in each language. Its key starts with the name of its file."""
    file, _, name = key.partition(".")
    return (_heading(file) if name in _HEADING else lines(file))[key]


def has_line(key: str) -> bool:
    return key in lines(key.partition(".")[0])


@cache
def lines(file: str) -> Mapping[str, list[str]]:
    """Every line of one text file, by its full key."""
    return dict(_flatten(file, tomllib.loads(read(f"text/{file}.toml").decode())))


@cache
def _heading(file: str) -> Mapping[str, list[str]]:
    """What stands above a file's first table. Reading three whole games would delay the start."""
    text = read(f"text/{file}.toml").decode()
    return dict(_flatten(file, tomllib.loads(text.partition("\n[")[0])))


def _flatten(prefix: str, table: Mapping[str, Any]) -> Iterator[tuple[str, list[str]]]:
    for key, value in table.items():
        if isinstance(value, dict):
            yield from _flatten(f"{prefix}.{key}", value)
        else:
            yield f"{prefix}.{key}", value
