"""Soft balls' outlines as points on the screen. One pass over all is far quicker than one each."""

from typing import TypeAlias

import numpy as np

from games.arena.geometry import Reals
from scenes.arena.camera import Lens
from scenes.arena.render import shapes
from scenes.arena.render.softness import TURNS, Body, Outlines

FRINGE = 0.6
"""Pixels that a rim leaves to a smooth line, which its corners would otherwise cover."""


_NEXT, _PREVIOUS = (np.roll(np.arange(len(TURNS)), shift) for shift in (-1, 1))
_TO_CORNERS = np.array([[0], [0], [1], [0], [1]]) * (0.5 + 0.5j)
Rim: TypeAlias = Reals
"""Five rings of pairs: the edge, the outside of the rim, its corners, the inside, and its corners.

A polygon has corners of its own, since it cuts them down to whole pixels and a line does not. It is
an array, since thousands of lists that last a frame would set off full garbage collections.
"""
INSIDE = 3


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
    pairs = lines.view(np.float64).reshape(*lines.shape, 2)
    return {
        body: own[:, :: 1 if size > 90 else 2 if size > 36 else 3]
        for body, size, own in zip(bodies, sizes, pairs, strict=True)
    }
