"""Soft balls' outlines as points on the screen. One pass over all is far quicker than one each."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from games.arena.geometry import Points
from scenes.arena.camera import Lens
from scenes.arena.render import shapes
from scenes.arena.render.softness import Body

FRINGE = 0.6
"""Pixels that a rim leaves to a smooth line, which its corners would otherwise cover."""


class Rim(NamedTuple):
    """Arrays, since thousands of lists that last a frame would set off full garbage collections."""

    edge: Points
    outside: Points
    inside: Points


def trace(bodies: Sequence[Body], lens: Lens) -> dict[Body, Rim]:
    sizes = [body.radius * lens.scale for body in bodies]
    edges = lens.pixels(np.array([body.outline for body in bodies]))
    around = np.concatenate([edges[:, -1:], edges, edges[:, :1]], axis=1)
    along = around[:, 2:] - around[:, :-2]
    inward = along * (1j / (abs(along) + 1e-9))
    widths = np.array([[shapes.rim_width(size)] for size in sizes])
    lines = np.stack([edges, edges + FRINGE * inward, edges + widths * inward], axis=1)
    return {
        body: Rim(*own[:, :: 1 if size > 90 else 2 if size > 36 else 3].copy())
        for body, size, own in zip(bodies, sizes, lines, strict=True)
    }
