"""Map files. A map has no size of its own: it is stretched to suit the number of players."""

import math
import tomllib
from itertools import combinations
from typing import Literal, Self

from pydantic import Field, model_validator

from games.protocol import Library, Model
from games.text import decode_text

STANDARD_MAPS = ("meadow", "petri", "reef", "thicket", "channel")
MAX_MAP_BYTES = 64 << 10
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
    name: str = Field(pattern=r"^[a-z0-9_-]{1,40}$")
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
            raise ValueError("aspect: a circle's is 1")
        for field, patches in (
            ("feeding_grounds", self.feeding_grounds),
            ("virus_fields", self.virus_fields),
        ):
            if math.fsum(patch.share for patch in patches) > 1:
                raise ValueError(f"{field}: the shares add up to more than 1")
            if any(self._margin(patch) < 0 for patch in patches):
                raise ValueError(f"{field}: one reaches past the edge")
        # With a passage all round every rock, no part of the map is ever cut off.
        if any(self._margin(rock) < _NARROWEST_PASSAGE for rock in self.rocks):
            raise ValueError("rocks: one leaves no passage along the edge")
        if any(_gap(*pair) < _NARROWEST_PASSAGE for pair in combinations(self.rocks, 2)):
            raise ValueError("rocks: two leave no passage between them")
        if math.fsum(math.pi * rock.radius * rock.radius for rock in self.rocks) > self.area / 3:
            raise ValueError("rocks: they cover more than a third of the map")
        return self

    def _margin(self, circle: Circle) -> float:
        if self.shape == "circle":
            return 1 - math.sqrt(circle.x * circle.x + circle.y * circle.y) - circle.radius
        return min(self.aspect - abs(circle.x), 1 - abs(circle.y)) - circle.radius


def _gap(first: Circle, second: Circle) -> float:
    across, down = first.x - second.x, first.y - second.y
    return math.sqrt(across * across + down * down) - first.radius - second.radius


def map_names(library: Library) -> list[str]:
    """The standard maps in their order, and then any others."""
    found = [name[:-5] for name in library.names(_FOLDER) if name.endswith(".toml")]
    return [name for name in dict.fromkeys([*STANDARD_MAPS, *found]) if name in found]


def load_map(name: str, library: Library) -> Map:
    names = map_names(library)
    if name not in names:
        raise ValueError(f"map: there is no {name!r}; choose from {', '.join(names)}")
    return parse_map(name, library.read(f"{_FOLDER}/{name}.toml"))


def parse_map(name: str, data: bytes) -> Map:
    """Raises ValueError, naming the line or the field that is wrong."""
    if len(data) > MAX_MAP_BYTES:
        raise ValueError(f"map: {name} is larger than {MAX_MAP_BYTES >> 10} KB")
    try:
        # Nothing in a map depends on letter case.
        fields = tomllib.loads(decode_text(data).lower())
    except (ValueError, RecursionError) as error:
        raise ValueError(f"map: {name}: {error}") from error
    return Map.model_validate({**fields, "name": name})
