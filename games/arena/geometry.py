"""Points in the plane, as complex numbers, and finding those that are near each other.

The rules must give the same bits on every machine. So they only add points, subtract them and
multiply them by real numbers: NumPy's `abs`, complex product and complex quotient all vary.
"""

import math
from itertools import pairwise
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Points: TypeAlias = NDArray[np.complex128]
Reals: TypeAlias = NDArray[np.float64]
Integers: TypeAlias = NDArray[np.int64]
Mask: TypeAlias = NDArray[np.bool_]

TINY = 1e-9
_FEW_PAIRS = 10_000  # up to here, trying every pair is quicker than building a grid
_PAIRS_TO_SWEEP = 600_000  # and up to here, sorting by one coordinate is
_GRID_SIDE = 255  # cell numbers fit in 16 bits, which NumPy sorts in linear time


def _compass(halvings: int) -> Points:
    """Evenly spaced unit vectors, found by halving right angles because `sin` is not exact."""
    ring = [(1.0, 0.0), (0.0, 1.0), (-1.0, 0.0), (0.0, -1.0)]
    for _ in range(halvings):
        finer = []
        for (x, y), (next_x, next_y) in pairwise([*ring, ring[0]]):
            across, down = x + next_x, y + next_y
            size = math.sqrt(across * across + down * down)
            finer += [(x, y), (across / size, down / size)]
        ring = finer
    compass = np.array([complex(x, y) for x, y in ring])
    compass.flags.writeable = False
    return compass


COMPASS = _compass(6)
"""256 directions, clockwise on the screen from the right."""


def dot(first: Points, second: Points) -> Reals:
    return first.real * second.real + first.imag * second.imag


def whole_points(pairs: Reals) -> Points:
    """Rows of x and y, rounded towards zero. By way of integers, so that none is minus zero."""
    return pairs.astype(np.int64).astype(np.float64).view(np.complex128).ravel()


def length(vectors: Points) -> Reals:
    x, y = vectors.real, vectors.imag
    return np.sqrt(x * x + y * y)


def indices(mask: Mask) -> Integers:
    """As `np.flatnonzero` in one dimension, whose wrappers cost more than so little work."""
    return mask.nonzero()[0]


def unit(vectors: Points, otherwise: Points | complex = 0j) -> Points:
    """Vectors of length 1, with `otherwise` for those that have no direction."""
    size = length(vectors)
    return np.where(size > TINY, vectors * (1 / np.maximum(size, TINY)), otherwise)


def capped(vectors: Points, limit: Reals | float) -> Points:
    """The vectors, shortened where they are longer than a positive limit."""
    shortened: Points = vectors * (limit / np.maximum(length(vectors), limit))
    return shortened


def squared_miss(start: Points, end: Points, points: Points) -> Reals:
    """The square of how closely each path passes its point."""
    path, offset = end - start, points - start
    along = dot(offset, path) / np.maximum(dot(path, path), TINY)
    miss = offset - path * np.minimum(np.maximum(along, 0), 1)
    return dot(miss, miss)


def sum_by(groups: Integers, vectors: Points, count: int) -> Points:
    """The sum of each group's vectors, added in the order given."""
    sums = np.empty(count, np.complex128)
    sums.real = np.bincount(groups, vectors.real, count)
    sums.imag = np.bincount(groups, vectors.imag, count)
    return sums


def best_of_each(groups: Integers, merit: Reals | Integers) -> Integers:
    """The index of the greatest merit in each group. The earlier one wins a tie."""
    order = np.lexsort((-merit, groups))
    groups, leads = groups[order], np.empty(len(order), np.bool_)
    leads[:1], leads[1:] = True, groups[1:] != groups[:-1]
    return order[leads]


def spans(starts: Integers, stops: Integers) -> tuple[Integers, Integers]:
    """Every `(i, n)` with `starts[i] <= n < stops[i]`, as two arrays."""
    sizes = stops - starts
    which = np.arange(len(sizes)).repeat(sizes)
    return which, np.arange(len(which)) + (stops - sizes.cumsum())[which]


def within(
    centres: Points, half_width: Reals, half_height: Reals, points: Points
) -> tuple[Integers, Integers]:
    """Every `(box, point)` where the point lies in the box, as two arrays sorted by box."""
    if len(centres) * len(points) <= _FEW_PAIRS:
        in_line = abs(points.real - centres.real[:, None]) <= half_width[:, None]
        boxes, found = np.divmod(indices(in_line.ravel()), max(len(points), 1))
        inside = indices(abs(points.imag[found] - centres.imag[boxes]) <= half_height[boxes])
        return boxes[inside], found[inside]
    order, boxes, starts, stops = _runs(centres, half_width, half_height, points)
    runs, found = spans(starts, stops)
    boxes, found = boxes[runs], order[found]
    offset = points[found]
    offset -= centres[boxes]
    inside = indices(
        (abs(offset.real) <= half_width[boxes]) & (abs(offset.imag) <= half_height[boxes])
    )
    return boxes[inside], found[inside]


def near(centres: Points, reach: Reals, points: Points) -> tuple[Integers, Integers]:
    """As `within` for squares, but quicker: its points come in any order, with a few more."""
    if len(centres) * len(points) > _PAIRS_TO_SWEEP:
        return within(centres, reach, reach, points)
    columns = (points.real * 0.25).astype(np.int16)  # which NumPy sorts in linear time
    order, x, margin = columns.argsort(kind="stable"), centres.real * 0.25, reach * 0.25 + 1
    in_order = columns[order].astype(np.float64)
    boxes, found = spans(in_order.searchsorted(x - margin), in_order.searchsorted(x + margin))
    inside = indices(abs(points.imag[order][found] - centres.imag[boxes]) <= reach[boxes])
    return boxes[inside], order[found[inside]]


def crowding(centres: Points, reach: Reals, points: Points) -> int:
    """How many pairs `within` would have to try, found without listing them."""
    _, _, starts, stops = _runs(centres, reach, reach, points)
    return int((stops - starts).sum())


def _runs(
    centres: Points, half_width: Reals, half_height: Reals, points: Points
) -> tuple[Integers, Integers, Integers, Integers]:
    """Sort the points into a grid, row by row. A box then holds one run of them in each row.

    Returns the points' order, and each run's box, start and stop.
    """
    coordinates = np.ascontiguousarray(points).view(np.float64)
    low, high = coordinates.min(), coordinates.max()
    side = min(math.isqrt(2 * len(points)), _GRID_SIDE)
    scale = (side - 0.5) / max(high - low, 1)
    scaled = coordinates - low
    scaled *= scale
    columns_and_rows = scaled.astype(np.uint16)
    cells = columns_and_rows[1::2] * np.uint16(side) + columns_and_rows[::2]
    order = cells.argsort(kind="stable")
    starts = np.zeros(side * side + 1, np.int64)
    np.bincount(cells, minlength=side * side).cumsum(out=starts[1:])

    x, y = centres.real, centres.imag
    edges = np.array([x - half_width, x + half_width, y - half_height, y + half_height])
    left, right, top, bottom = np.minimum(np.maximum((edges - low) * scale, 0), side - 1).astype(
        np.int64
    )
    boxes, rows = spans(top, bottom + 1)
    return order, boxes, starts[rows * side + left[boxes]], starts[rows * side + right[boxes] + 1]
