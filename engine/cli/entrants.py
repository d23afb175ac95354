"""Who enters a match: files, folders of them, and the built-in bots."""

import os
import re
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

from engine.bots.botfile import BotFile
from engine.bots.tournament import Entrant
from engine.problem import ArcadeError
from games.protocol import AnyGame

BUILT_IN = "built-in"
_SOURCES = "[!.]*.[pP][yY]"
_NO_AUTHORS = ("__pycache__", "__MACOSX")


class Contestant(NamedTuple):
    name: str
    entrant: Entrant
    author: str = ""
    """The folder that it came in, if each author has one."""


def contestants(
    game: AnyGame, word: str, leave_out: Callable[[Path], object]
) -> Iterator[Contestant]:
    """Those that a word stands for."""
    if word.lower() in (*game.bot_levels, BUILT_IN):
        yield Contestant(word, None if word.lower() == BUILT_IN else word.lower())
    elif not os.path.lexists(word):
        raise ArcadeError("bots.unknown", bot=word, levels=", ".join([*game.bot_levels, BUILT_IN]))
    elif Path(word).is_dir():
        yield from _in_folder(Path(word), leave_out)
    else:
        yield Contestant(word, BotFile.read(Path(word)))


def _in_folder(folder: Path, leave_out: Callable[[Path], object]) -> Iterator[Contestant]:
    """Its own files, and a folder for each author. One that those files import is a helper."""
    own = _sources(folder)
    for file in own:
        if file.seems_a_bot:
            yield Contestant(str(file.path), file)
        else:
            leave_out(file.path)
    for author in _folders(folder):
        if any(file.imports(author.name) for file in own):
            continue
        if not (bots := _authors_bots(author)):
            leave_out(author)
        yield from (Contestant(str(file.path), file, author.name) for file in bots)


def _authors_bots(folder: Path) -> list[BotFile]:
    """The ones nearest the top. One that another imports is only its helper."""
    if bots := [file for file in _sources(folder) if file.seems_a_bot]:
        mains = [bot for bot in bots if not any(other.imports(bot.path.stem) for other in bots)]
        return mains or bots
    return [bot for inner in _folders(folder) for bot in _authors_bots(inner)]


def _sources(folder: Path) -> list[BotFile]:
    return [BotFile.read(path) for path in sorted(folder.glob(_SOURCES))]


def _folders(folder: Path) -> list[Path]:
    """Without virtual environments, and links that lead back up."""
    return [
        path
        for path in sorted(folder.glob("[!.]*"))
        if path.is_dir() and path.name not in _NO_AUTHORS
        if not ((path / "pyvenv.cfg").exists() or folder.resolve().is_relative_to(path.resolve()))
    ]


def short_names(entered: Sequence[Contestant]) -> list[str]:
    """For file names. Files of one name, such as each student's `bot.py`, go by their folders."""
    authors, stems = [each.author for each in entered], [Path(each.name).stem for each in entered]

    def short(one: Contestant, stem: str) -> str:
        if one.author:
            return one.author if authors.count(one.author) == 1 else f"{one.author}_{stem}"
        return stem if stems.count(stem) == 1 else Path(one.name).parent.name or stem

    return [re.sub(r"[^\w-]", "_", name)[:16] for name in map(short, entered, stems)]
