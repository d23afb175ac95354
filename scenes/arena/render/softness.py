"""The outlines of soft balls. They wobble, stretch and squash for the eye alone."""

import cmath
import math
from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import chain, compress
from typing import NamedTuple

import numpy as np

from games.arena.geometry import Points, Reals
from games.arena.terrain import Terrain
from games.arena.world import World

TURNS: Points = np.exp(2j * np.pi * np.arange(72) / 72)
_LOBES = np.array([2, 3, 5, 8])
_PHASES = 2.4 * _LOBES
_WAVES = np.array([part for wave in TURNS ** _LOBES[:, None] for part in (wave.real, -wave.imag)])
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
_PRESSED = 1.03  # and siblings press each other within so many
_CALM, _ADRIFT = 0.25, 25  # a shake and a flight that move a small ball's rim by about a pixel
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
    face: tuple[complex, float] | None = None
    """If it is squashed, the smaller disc that its skin and label keep to."""
    joined_to: "Body | None" = None
    """A larger sibling, to which it has a neck."""

    @property
    def is_covered(self) -> bool:
        """Whether it is still so far inside that sibling that a label would only be clutter."""
        larger = self.joined_to
        return larger is not None and abs(self.place - larger.place) < larger.radius


class Outlines(NamedTuple):
    bodies: Sequence[Body]
    points: Points
    """A row for each body."""


class Softness:
    """Ripples run on in every frame. What presses on what is worked out once for each tick."""

    def __init__(self) -> None:
        self._made_for: object = None
        self._necks: list[tuple[int, int]] = []
        self._soft: list[int] = []
        self._faces: dict[int, tuple[complex, float]] = {}
        """From the body's place."""
        self._dents: Points = np.zeros((0, len(TURNS)), complex)

    def outlines(
        self, bodies: Sequence[Body], world: World, seconds: float, wobbles_from: float
    ) -> Outlines:
        """Also gives the bodies, which are in order of size, their necks and faces.

        One that is at rest with a radius under `wobbles_from` is left out: it looks like a disc.
        """
        made_for = (world.tick, [body.id for body in bodies])
        if made_for != self._made_for:
            self._made_for = made_for
            self._press(bodies, world.terrain, wobbles_from)
        for smaller, larger in self._necks:
            bodies[smaller].joined_to = bodies[larger]
        for row, (middle, size) in self._faces.items():
            bodies[row].face = bodies[row].place + middle, size
        if not (soft := [bodies[row] for row in self._soft]):
            return Outlines(soft, self._dents)
        places, radii = np.array([[b.place] for b in soft]), np.array([[b.radius] for b in soft])
        return Outlines(soft, places + radii * _ripples(soft, seconds) * (TURNS + self._dents))

    def _press(self, bodies: Sequence[Body], terrain: Terrain, wobbles_from: float) -> None:
        self._necks, pressed = _touching(bodies)
        places, radii = np.array([b.place for b in bodies]), np.array([b.radius for b in bodies])
        is_cornered = (terrain.clearance(places) < 1.3 * radii).tolist()
        squashed = sorted(
            {*compress(range(len(bodies)), is_cornered), *(row for row, _ in pressed)}
        )
        astir = (
            row
            for row, body in enumerate(bodies)
            if body.radius >= wobbles_from or body.shake > _CALM or abs(body.flight) > _ADRIFT
        )
        self._soft = sorted({*squashed, *astir, *chain(*self._necks)})
        self._dents, self._faces = np.zeros((len(self._soft), len(TURNS)), complex), {}
        if squashed:
            limits, radii = _limits(places, radii, pressed)[squashed], radii[squashed, None]
            outlines = _squashed(terrain, places[squashed, None], radii, limits)
            self._dents[np.searchsorted(self._soft, squashed)] = outlines / radii - TURNS
            middles = outlines.sum(axis=1) / len(TURNS)
            sizes = np.minimum(radii[:, 0], 1.15 * abs(outlines - middles[:, None]).min(axis=1))
            faces = zip(middles.tolist(), sizes.tolist(), strict=True)
            self._faces = dict(zip(squashed, faces, strict=True))


def _touching(bodies: Sequence[Body]) -> tuple[list[tuple[int, int]], list[tuple[int, int]]]:
    """Pairs of siblings' rows: those with a neck, smaller first, and those pressed, both ways."""
    smaller: defaultdict[int, list[tuple[int, Body]]] = defaultdict(list)
    necks: dict[int, tuple[float, int]] = {}
    pressed = []
    for row, body in enumerate(bodies):
        for other, sibling in smaller[body.owner]:
            gap = abs(body.place - sibling.place) / (body.radius + sibling.radius)
            if gap >= _SPLIT_NECK:
                continue
            are_parting = body.is_parting or sibling.is_parting
            if are_parting or (body.may_merge and sibling.may_merge):
                if are_parting or gap < _MERGE_NECK:
                    necks[other] = min(necks.get(other, (gap, row)), (gap, row))
            elif gap < _PRESSED:
                pressed += [(row, other), (other, row)]
        smaller[body.owner].append((row, body))
    return [(other, row) for other, (_, row) in necks.items()], pressed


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
    phases = np.exp(1j * (np.array([[b.id] for b in bodies]) * _PHASES + seconds * _RATES))
    waves = (_AT_REST + _SHAKEN * np.array([[b.shake] for b in bodies]) * phases**2) * phases
    for row, body in enumerate(bodies):
        if speed := abs(body.flight):
            stretch = _MOST_STRETCH * min(speed / _STRETCH_FLIGHT, 1)
            waves[row, 0] += stretch * (body.flight.conjugate() / speed) ** 2
    ripples: Reals = 1 + np.einsum("bl,lt->bt", waves.view(np.float64), _WAVES)
    return ripples


def _limits(places: Points, radii: Reals, pressed: Sequence[tuple[int, int]]) -> Reals:
    """How far each outline may reach before the flat face that it shares with a sibling."""
    limits = np.full((len(radii), len(TURNS)), np.inf)
    if not pressed:
        return limits
    first, second = np.array(sorted(pressed)).T
    apart, own, other = places[second] - places[first], radii[first], radii[second]
    distance = np.maximum(abs(apart), 1)
    face = np.maximum((distance**2 + own**2 - other**2) / (2 * distance), 0.55 * own)
    facing = (TURNS * (apart.conj() / distance)[:, None]).real
    rows = sorted({row for row, _ in pressed})
    reaches = face[:, None] / np.maximum(facing, 1e-3)
    limits[rows] = np.minimum.reduceat(reaches, first.searchsorted(rows))
    return limits


def _squashed(terrain: Terrain, places: Points, radii: Reals, limits: Reals) -> Points:
    """Outlines round their places: flat where they press, bulging elsewhere, and with no corner."""

    def pressed(reach: Reals) -> Points:
        points = places + TURNS * np.minimum(reach, limits)
        return terrain.confine(points.ravel()).reshape(points.shape) - places

    lost = 1 - abs(pressed(radii)).sum(axis=1, keepdims=True) / (len(TURNS) * radii)
    points = pressed(radii * (1 + np.minimum(1.7 * lost, _MOST_BULGE)))
    rounded: Points = np.fft.ifft(np.fft.fft(points) * _BLUR)
    return rounded
