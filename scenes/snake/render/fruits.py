"""What an apple can look like. The rules know only apples."""

from collections.abc import Callable, Mapping
from types import MappingProxyType
from typing import TypeAlias

from engine.shell.context import Context
from engine.shell.theme import Colour, mix
from scenes.snake.render.pen import Pen, on_circle, pair

_Palette: TypeAlias = Mapping[str, Colour]


def _apple(pen: Pen, colours: _Palette) -> None:
    red = colours["apple"]
    for side in (-1, 1):
        pen.oval(red, (0.11 * side, 0.05), (0.25, 0.31), 12 * side)
    pen.stroke(mix(red, colours["pupil"], 0.5), (0, -0.2), (-0.03, -0.36), 0.06)
    pen.oval(colours["leaf"], (0.14, -0.33), (0.14, 0.07), -25)
    pen.oval(mix(red, colours["shine"], 0.65), (-0.18, -0.05), (0.05, 0.1), 22)


def _cherries(pen: Pen, colours: _Palette) -> None:
    for x, y in ((-0.2, 0.14), (0.2, 0.2)):
        pen.stroke(colours["leaf"], (x, y), (0.06, -0.38), 0.055)
        pen.circle(colours["apple"], (x, y), 0.21)
        pen.circle(mix(colours["apple"], colours["shine"], 0.65), (x - 0.07, y - 0.06), 0.05)
    pen.oval(colours["leaf"], (0.2, -0.34), (0.15, 0.07), 15)


def _strawberry(pen: Pen, colours: _Palette) -> None:
    red = colours["apple"]
    pen.oval(red, (0, -0.05), (0.34, 0.24))
    pen.polygon(red, [(-0.32, 0.03), (0.32, 0.03), (0.09, 0.37), (-0.09, 0.37)])
    pen.circle(red, (0, 0.31), 0.11)
    for seed in ((-0.17, -0.03), (0, 0), (0.17, -0.03), (-0.09, 0.14), (0.09, 0.14), (0, 0.28)):
        pen.circle(mix(red, colours["shine"], 0.75), seed, 0.028)
    for side in (-1, 0, 1):
        pen.oval(colours["leaf"], (0.14 * side, -0.3 + 0.04 * abs(side)), (0.06, 0.14), 70 * side)


def _orange(pen: Pen, colours: _Palette) -> None:
    peel = colours["peel"]
    pen.circle(peel, (0, 0.04), 0.35)
    pen.oval(mix(peel, colours["shine"], 0.6), (-0.17, -0.08), (0.05, 0.1), 35)
    pen.oval(colours["leaf"], (0.13, -0.32), (0.15, 0.07), -15)


def _banana(pen: Pen, colours: _Palette) -> None:
    yellow, centre = colours["bonus"], (-0.2, -0.2)
    turns = range(70, 201, 5)
    outer = [on_circle(turn, 0.54) + centre for turn in turns]
    inner = [on_circle(turn, 0.28 + 0.2 * ((turn - 135) / 65) ** 4) + centre for turn in turns]
    pen.polygon(yellow, map(pair, outer + inner[::-1]))
    for tip in (turns[0], turns[-1]):
        pen.circle(colours["crate"], pair(on_circle(tip, 0.51) + centre), 0.055)


def _melon(pen: Pen, colours: _Palette) -> None:
    centre = (0, -0.16)
    for colour, radius in (("leaf", 0.46), ("shine", 0.39), ("apple", 0.35)):
        pen.arc(colours[colour], centre, (0, radius), 90, 270)
    for turn in (125, 180, 235):
        pen.oval(colours["pupil"], pair(on_circle(turn, 0.2) + centre), (0.028, 0.045), turn)


FRUITS: Mapping[str, Callable[[Pen, _Palette], None]] = MappingProxyType(
    {
        "apple": _apple,
        "cherries": _cherries,
        "strawberry": _strawberry,
        "orange": _orange,
        "banana": _banana,
        "melon": _melon,
    }
)
CRUMBS = MappingProxyType({"orange": "peel", "banana": "bonus"})
"""The theme's colour for each fruit that is not red."""
PREFERENCE = "snake.fruit"


def chosen_fruit(context: Context) -> str:
    fruit = context.preference(PREFERENCE, "apple")
    return fruit if fruit in FRUITS else "apple"
