"""The outlines of soft balls. They wobble, stretch and squash for the eye alone."""

import cmath
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from games.arena.geometry import Mask, Points, Reals, unit
from games.arena.terrain import Terrain

TURNS: Points = np.exp(2j * np.pi * np.arange(72) / 72)
_LOBES = np.array([2, 3, 5, 8])
_WAVES = TURNS ** _LOBES[:, None]
_RATES = np.array([5.1, -6.3, 4.2, -7.7])  # radians a second, unrelated so that nothing repeats
_AT_REST = np.array([0.008, 0.011, 0.009, 0.005])  # parts of the radius
_SHAKEN = np.array([0.055, 0.035, 0.016, 0.006])
_MOST_STRETCH, _STRETCH_FLIGHT = 0.26, 380
_MOST_BULGE = 0.3
_BLUR = np.fft.fft(np.exp((TURNS.real - 1) / 0.12))
_BLUR /= _BLUR[1]
"""Rounds an outline's corners, and leaves a circle its size. It is applied to the spectrum: a
matrix product would wake BLAS's threads, at many times the cost."""
_SPLIT_NECK, _MERGE_NECK = 2.1, 1.3  # a neck breaks at so many times the two radii
_CURVE = np.linspace(0, 1, 9)
_BEZIER = np.array([math.comb(3, n) * _CURVE**n * (1 - _CURVE) ** (3 - n) for n in range(4)]).T


@dataclass(slots=True, eq=False)
class Body:
    """A ball as it is drawn, in world units."""

    id: int
    owner: int
    place: complex
    radius: float
    row: int | None = None
    """In the world's balls. None for prey that is still sliding under its eater."""
    flight: complex = 0j
    shake: float = 0
    """From 0 at rest to 1."""
    is_parting: bool = False
    may_merge: bool = False
    outline: Points | None = None
    """None for a plain disc."""
    face: tuple[complex, float] | None = None
    """If it is squashed, the smaller disc that its skin and label keep to."""
    joined_to: "Body | None" = None
    """A larger sibling, to which it has a neck."""

    @property
    def is_covered(self) -> bool:
        """Whether it is still so far inside that sibling that a label would only be clutter."""
        larger = self.joined_to
        return larger is not None and abs(self.place - larger.place) < larger.radius


def soften(bodies: Sequence[Body], terrain: Terrain, seconds: float) -> None:
    """Give each body, in order of size, its outline and any neck."""
    places, radii = np.array([b.place for b in bodies]), np.array([b.radius for b in bodies])
    owners, offset = np.array([b.owner for b in bodies]), places - places[:, None]
    gap = abs(offset) / (radii + radii[:, None])
    parting = np.array([b.is_parting for b in bodies])
    ready = np.array([b.may_merge for b in bodies])
    are_siblings = (owners == owners[:, None]) & ~np.eye(len(bodies), dtype=bool)
    are_parting, are_merging = parting | parting[:, None], ready & ready[:, None]
    neck_reach = np.where(are_parting, _SPLIT_NECK, _MERGE_NECK * are_merging)
    can_join = np.triu(are_siblings & (gap < neck_reach))
    for smaller in np.flatnonzero(can_join.any(axis=1)).tolist():
        nearest = int(np.where(can_join[smaller], gap[smaller], np.inf).argmin())
        bodies[smaller].joined_to = bodies[nearest]

    reach = radii[:, None] * _ripples(bodies, seconds)
    limits = _limits(offset, radii, are_siblings & (gap < 1.1) & ~are_parting & ~are_merging)
    outlines = places[:, None] + TURNS * reach
    rows = np.flatnonzero((terrain.clearance(places) < 1.3 * radii) | (limits < reach).any(axis=1))
    if len(rows):
        outlines[rows] = _squashed(terrain, places[rows, None], reach[rows], limits[rows])
        middles = outlines[rows].mean(axis=1)
        sizes = np.minimum(radii[rows], 1.15 * abs(outlines[rows] - middles[:, None]).min(axis=1))
        for row, middle, size in zip(rows.tolist(), middles.tolist(), sizes.tolist(), strict=True):
            bodies[row].face = middle, size
    for body, outline in zip(bodies, outlines, strict=True):
        body.outline = outline


def neck(first: Body, second: Body, inset: float) -> Points | None:
    """The waist between two balls that are parting or merging. It thins as they draw apart."""
    one, other, offset = first.radius - inset, second.radius - inset, second.place - first.place
    distance = abs(offset)
    if distance <= abs(one - other) + 1:
        return None
    breaks_at = _SPLIT_NECK if first.is_parting or second.is_parting else _MERGE_NECK
    fullness = min((breaks_at - distance / (first.radius + second.radius)) / (breaks_at - 1), 1)
    fullness *= min(one, other)

    def side(own: float, far: float) -> tuple[complex, complex]:
        """Where the neck leaves a ball, beyond any overlap, and the way that it leaves."""
        overlap = (own * own + distance * distance - far * far) / (2 * own * distance)
        angle = math.acos(min(max(overlap, -1), 1))
        angle += max(math.pi / 2 - angle, 0.25) * 0.62 * fullness / own
        return cmath.rect(own, angle), cmath.rect(1, angle - math.pi / 2)

    (start, leaving), (end, arriving) = side(one, other), side(other, one)
    end, arriving = distance - end.conjugate(), -arriving.conjugate()
    handle = min(0.4 * abs(end - start), 1.2 * fullness)
    edge = _BEZIER @ np.array([start, start + handle * leaving, end + handle * arriving, end])
    edge.imag = np.maximum(edge.imag, 0)
    both: Points = np.concatenate([edge, edge[::-1].conj()]) * (offset / distance) + first.place
    return both


def _ripples(bodies: Sequence[Body], seconds: float) -> Reals:
    """Each outline's distance from its centre, as a part of its radius."""
    ids, shakes = np.array([b.id for b in bodies]), np.array([b.shake for b in bodies])
    flights = np.array([b.flight for b in bodies])
    phases = ids[:, None] * _LOBES * 2.4 + seconds * _RATES
    waves = _AT_REST * np.exp(1j * phases) + _SHAKEN * shakes[:, None] * np.exp(3j * phases)
    stretch = _MOST_STRETCH * np.minimum(abs(flights) / _STRETCH_FLIGHT, 1)
    waves[:, 0] += stretch * unit(flights).conj() ** 2
    ripples: Reals = 1 + np.einsum("bl,lt->bt", waves, _WAVES).real
    return ripples


def _limits(offset: Points, radii: Reals, are_pressed: Mask) -> Reals:
    """How far each outline may reach before the flat face that it shares with a sibling."""
    limits = np.full((len(radii), len(TURNS)), np.inf)
    first, second = np.nonzero(are_pressed)
    apart, own, other = offset[first, second], radii[first], radii[second]
    distance = np.maximum(abs(apart), 1)
    face = np.maximum((distance**2 + own**2 - other**2) / (2 * distance), 0.55 * own)
    facing = (TURNS * (apart.conj() / distance)[:, None]).real
    np.minimum.at(limits, first, face[:, None] / np.maximum(facing, 1e-3))
    return limits


def _squashed(terrain: Terrain, places: Points, reach: Reals, limits: Reals) -> Points:
    """Flat against walls, rocks and siblings, bulging elsewhere, and with no sharp corner."""

    def pressed(reach: Reals) -> Points:
        points = places + TURNS * np.minimum(reach, limits)
        return terrain.confine(points.ravel()).reshape(points.shape)

    lost = 1 - (abs(pressed(reach) - places) / reach).mean(axis=1, keepdims=True)
    points = pressed(reach * (1 + np.clip(1.7 * lost, 0, _MOST_BULGE)))
    rounded: Points = places + np.fft.ifft(np.fft.fft(points - places) * _BLUR)
    return rounded
