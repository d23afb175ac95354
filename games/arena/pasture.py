"""Where new particles go, so that they never pile up in places that nobody grazes.

Open ground is cut into cells that hold one particle each. Feeding grounds have no such limit.
"""

import math

import numpy as np

from games.arena.chance import draw_bits
from games.arena.geometry import Integers, Mask, Points, Reals, indices, length, whole_points
from games.arena.terrain import Terrain
from games.rng import Rng

_CELLS_PER_PARTICLE = 1.25  # so ground that is never grazed holds at most this much of its share


class Pasture:
    def __init__(self, terrain: Terrain, particles: int) -> None:
        self._terrain = terrain
        self._grounds = terrain.scaled(terrain.map.feeding_grounds)
        rocks = math.fsum(math.pi * rock.radius * rock.radius for rock in terrain.map.rocks)
        side = math.sqrt((terrain.map.area - rocks) / (_CELLS_PER_PARTICLE * max(particles, 1)))
        self._rows, self._columns = math.ceil(2 / side), math.ceil(2 * terrain.map.aspect / side)
        self._width = 2 * terrain.half_width / self._columns
        self._height = 2 * terrain.half_height / self._rows
        rows, columns = np.divmod(np.arange(self._rows * self._columns), self._columns)
        self._corners = np.column_stack([columns, rows]).astype(np.float64)
        self._cell_size = np.array([self._width, self._height])
        self._half_size = np.array([terrain.half_width, terrain.half_height])
        middles = self._places(self._corners + 0.5)
        self._is_open = (terrain.clearance(middles) > 0) & ~self._is_rich(middles)

    def spread(self, rng: Rng, new: Points, old: Points) -> Points:
        """Move each new particle that is outside the feeding grounds to an empty cell."""
        rich = new[self._is_rich(new)] if self._terrain.map.feeding_grounds else new[:0]
        is_empty = self._is_open.copy()
        is_empty[self._cell_of(old)] = False
        empty = indices(is_empty)
        count = min(len(new) - len(rich), len(empty))
        bits = draw_bits(rng, 3 * count)
        for chosen, luck in enumerate(bits[:count].tolist()):  # the start of a shuffle
            other = chosen + (luck * (len(empty) - chosen) >> 64)
            empty[chosen], empty[other] = empty[other], empty[chosen]
        fractions = (bits[count:] >> 11).reshape(-1, 2) / (1 << 53)
        moved = self._places(self._corners[empty[:count]] + fractions)
        return np.concatenate([rich, moved[self._terrain.clearance(moved) > 0]])

    def _is_rich(self, places: Points) -> Mask:
        centres, radii = self._grounds
        is_rich: Mask = np.logical_or.reduce(length(places[:, None] - centres) <= radii, axis=1)
        return is_rich

    def _cell_of(self, places: Points) -> Integers:
        column = ((places.real + self._terrain.half_width) / self._width).astype(np.int64)
        row = ((places.imag + self._terrain.half_height) / self._height).astype(np.int64)
        cells: Integers = np.minimum(row, self._rows - 1) * self._columns
        return cells + np.minimum(column, self._columns - 1)

    def _places(self, spots: Reals) -> Points:
        """From pairs that count cells across and down."""
        return whole_points(spots * self._cell_size - self._half_size)
