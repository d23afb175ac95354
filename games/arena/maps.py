"""Map files. A map has no size of its own: it is stretched to suit the number of players."""

import math
import re
import tomllib
from itertools import combinations
from operator import not_
from typing import Literal, Self

from pydantic import Field, model_validator

from games.errors import InputError
from games.protocol import BoardFile, Library, Model
from games.setups import known_keys
from games.text import decode_text, printable

STANDARD_MAPS = ("meadow", "petri", "reef", "thicket", "channel")
OWN_MAP = "own"
"""The name of every map that a player brings, so that none can pass for a standard one."""
MAX_MAP_BYTES = 64 << 10
_NAME = r"^[a-z0-9_-]{1,40}$"
_KEYS = ("shape", "aspect", "viruses", "rocks", "feeding_grounds", "virus_fields")
_KEY = re.compile(rf"^[ \t]*(\[\[)?({'|'.join(_KEYS)})[ \t]*(=|\]\])", re.IGNORECASE | re.MULTILINE)
_FOLDER = "arena/maps"
_NARROWEST_PASSAGE = 0.04


class Circle(Model):
    """Measured from the middle of the map, where 1 is half of the map's height."""

    x: float = Field(ge=-4, le=4)
    y: float = Field(ge=-1, le=1)
    radius: float = Field(ge=0.04, le=1)


class Patch(Circle):
    share: float = Field(gt=0, le=1)
    """The part of all particles, or of all viruses, that appears here."""


class Map(Model):
    name: str = Field(pattern=_NAME)
    title: str = Field(default="", max_length=40, exclude_if=not_)
    """What the file of a player's own map was called."""
    shape: Literal["rectangle", "circle"] = "rectangle"
    aspect: float = Field(default=1, ge=1, le=4)
    """Width over height."""
    viruses: float = Field(ge=0, le=5)
    """How many there are on one player's share of the area."""
    rocks: tuple[Circle, ...] = Field(default=(), max_length=32)
    feeding_grounds: tuple[Patch, ...] = Field(default=(), max_length=32)
    virus_fields: tuple[Patch, ...] = Field(default=(), max_length=32)

    @property
    def area(self) -> float:
        return math.pi if self.shape == "circle" else 4 * self.aspect

    @model_validator(mode="after")
    def _is_playable(self) -> Self:
        if self.shape == "circle" and self.aspect != 1:
            raise InputError("arena.cause.circle-aspect")
        for field, patches in (
            ("feeding_grounds", self.feeding_grounds),
            ("virus_fields", self.virus_fields),
        ):
            if math.fsum(patch.share for patch in patches) > 1:
                raise InputError("arena.cause.shares", field=field)
            if any(self._margin(patch) < 0 for patch in patches):
                raise InputError("arena.cause.past-edge", field=field)
        # With a passage all round every rock, no part of the map is ever cut off.
        if any(self._margin(rock) < _NARROWEST_PASSAGE for rock in self.rocks):
            raise InputError("arena.cause.edge-passage")
        if any(_gap(*pair) < _NARROWEST_PASSAGE for pair in combinations(self.rocks, 2)):
            raise InputError("arena.cause.rock-passage")
        if math.fsum(math.pi * rock.radius * rock.radius for rock in self.rocks) > self.area / 3:
            raise InputError("arena.cause.rock-cover")
        return self

    def _margin(self, circle: Circle) -> float:
        if self.shape == "circle":
            return 1 - math.sqrt(circle.x * circle.x + circle.y * circle.y) - circle.radius
        return min(self.aspect - abs(circle.x), 1 - abs(circle.y)) - circle.radius


def _gap(first: Circle, second: Circle) -> float:
    across, down = first.x - second.x, first.y - second.y
    return math.sqrt(across * across + down * down) - first.radius - second.radius


def load_map(name: str, library: Library) -> Map:
    return parse_map(name, library.read(f"{_FOLDER}/{name}.toml"))


def parse_map(name: str, data: bytes) -> Map:
    """Raises ValueError, naming the line or the field that is wrong."""
    if len(data) > MAX_MAP_BYTES:
        raise InputError("arena.cause.large-map", size=MAX_MAP_BYTES >> 10)
    try:
        # Nothing in a map depends on letter case.
        fields = tomllib.loads(_text(data).lower())
    except RecursionError as error:
        raise InputError("arena.cause.nested") from error
    fields.pop("name", None)
    known_keys(dict.fromkeys(fields, ""), _KEYS)  # names a misspelt key before the missing one
    return Map.model_validate({**fields, "name": name if re.match(_NAME, name) else OWN_MAP})


def own_map(file: BoardFile) -> Map:
    title = printable(file.name.rpartition(".")[0] or file.name)[:40]
    return parse_map(OWN_MAP, file.data).model_copy(update={"title": title})


def seems_a_map(file: BoardFile) -> bool:
    text = _text(file.data[:MAX_MAP_BYTES])
    return bool(_KEY.search(text)) or file.name.lower().endswith(".toml")


def _text(data: bytes) -> str:
    """Only a map's comments can be more than ASCII, so an older encoding loses nothing."""
    return decode_text(data, errors="replace")
