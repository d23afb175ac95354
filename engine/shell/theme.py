"""Colours, all of which come from `assets/themes`."""

import tomllib
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cache, lru_cache
from typing import Any, TypeAlias

import assets

Colour: TypeAlias = tuple[int, int, int]


@dataclass(frozen=True, eq=False)
class Theme:
    name: str
    colour_blind: bool
    ground: Colour
    panel: Colour
    raised: Colour
    line: Colour
    text: Colour
    muted: Colour
    accent: Colour
    on_accent: Colour
    on_fill: Colour
    good: Colour
    danger: Colour
    gold: Colour
    silver: Colour
    bronze: Colour

    def palette(self, game: str) -> Mapping[str, Colour]:
        """A game's own colours in this theme. Every palette has an `accent`."""
        return _palette(game, self.name, self.colour_blind)

    def fill(self, game: str | None) -> Colour:
        """The accent as a surface. On a light ground an ink must be dark, but this need not."""
        name = "dark" if self.name == "light" else self.name
        return _palette(game or "arcade", name, self.colour_blind)["accent"]

    @property
    def outlines_controls(self) -> bool:
        """Only on the dark ground does a raised surface stand out by itself."""
        return self.name != "dark"

    def medal(self, rank: int) -> Colour:
        """Gold, silver and bronze for the first three, and the muted colour after them."""
        return (self.gold, self.silver, self.bronze)[rank - 1] if rank <= 3 else self.muted


@cache
def load_theme(name: str, colour_blind: bool) -> Theme:
    return Theme(name, colour_blind, **_palette("arcade", name, colour_blind))


@lru_cache(1024)
def mix(start: Colour, end: Colour, amount: float) -> Colour:
    red, green, blue = (round(a + (b - a) * amount) for a, b in zip(start, end, strict=True))
    return red, green, blue


@cache
def _palette(file: str, name: str, colour_blind: bool) -> Mapping[str, Colour]:
    themes = tomllib.loads(assets.read(f"themes/{file}.toml").decode())
    codes: dict[str, Any] = {}
    for table in (themes["dark"], themes.get(name, {})):
        codes |= table | (table.get("colour-blind", {}) if colour_blind else {})
    codes.pop("colour-blind", None)
    return {
        key: (int(code[1:3], 16), int(code[3:5], 16), int(code[5:7], 16))
        for key, code in codes.items()
    }
