"""Soft balls' outlines as points on the screen. One pass over all is far quicker than one each."""

from typing import NamedTuple, TypeAlias

import numpy as np

from scenes.arena.camera import Lens
from scenes.arena.render import shapes
from scenes.arena.render.softness import TURNS, Body, Outlines

FRINGE = 0.6
"""Pixels that a rim leaves to a smooth line, which its corners would otherwise cover."""


_NEXT, _PREVIOUS = (np.roll(np.arange(len(TURNS)), shift) for shift in (-1, 1))
_TO_CORNERS = np.array([[0], [0], [1], [0], [1]]) * (0.5 + 0.5j)
_Line: TypeAlias = list[tuple[float, float]]


class Rim(NamedTuple):
    """A polygon has points of its own: it cuts them down to whole pixels, and a line does not."""

    edge: _Line
    outside: _Line
    outside_corners: _Line
    inside: _Line
    inside_corners: _Line


def trace(outlines: Outlines, lens: Lens) -> dict[Body, Rim]:
    bodies, points = outlines
    if not bodies:
        return {}
    sizes = [body.radius * lens.scale for body in bodies]
    edges = lens.pixels(points)
    along = edges[:, _NEXT] - edges[:, _PREVIOUS]
    inward = along * (1j / (abs(along) + 1e-9))
    insets = np.array([[0, FRINGE, FRINGE, *[shapes.rim_width(size)] * 2] for size in sizes])
    lines = edges[:, None] + insets[:, :, None] * inward[:, None] + _TO_CORNERS
    # Tuples of numbers, since thousands of lists that last a frame would set off full collections.
    pairs = lines.view(shapes.PAIR)
    return {
        body: Rim(*own[:, :: 1 if size > 90 else 2 if size > 36 else 3].tolist())
        for body, size, own in zip(bodies, sizes, pairs, strict=True)
    }
