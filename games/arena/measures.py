"""How size, pace and reach follow from mass."""

import numpy as np

from games.arena.geometry import Integers, Mask, Reals
from games.arena.options import TICK_RATE, Tuning

UNIT = 1000
"""A particle's mass. Masses are whole numbers of its thousandths, and so are conserved exactly."""
MAX_BALLS = 16
PARTICLE_RADIUS = 5
EATING_RATIO = 1.1
FLIGHT_RATE = 0.1
"""Whatever flies covers this part of its remaining way in each tick."""

_STANDARD_RADIUS = 21.32  # at mass 10
_SLOWEST_MERGE_MASS = 1500 * UNIT


def radius(mass: Integers | Reals | float) -> Reals:
    """Of a ball or a virus: its diameter is `30 + 4·√mass`."""
    radii: Reals = 15 + 2 * np.sqrt(mass / UNIT)
    return radii


def spore_radius(tuning: Tuning) -> float:
    """Its diameter is `10 + 4·√mass`."""
    return 5 + 2 * float(np.sqrt(tuning.spore_mass))


def virus_radius(tuning: Tuning) -> float:
    return float(radius(tuning.virus_mass * UNIT))


def outsizes(eater_radius: Reals | float, prey_radius: Reals | float) -> Mask:
    large_enough: Mask = np.greater_equal(eater_radius, EATING_RATIO * prey_radius)
    return large_enough


def covers(eater_radius: Reals, prey_radius: Reals | float, squared_distance: Reals) -> Mask:
    """Whether more than half of the prey is covered, to within 0.4% of its area."""
    return squared_distance < eater_radius * eater_radius - prey_radius * prey_radius / 3


def speed(tuning: Tuning, radii: Reals) -> Reals:
    """In world units a tick."""
    return tuning.speed / TICK_RATE * np.sqrt(_STANDARD_RADIUS / radii)


def split_flight(tuning: Tuning, half_radius: Reals) -> Reals:
    return tuning.split_distance + half_radius


def merge_ticks(tuning: Tuning, mass: Integers) -> Integers:
    slowness = 1 + np.minimum(mass / _SLOWEST_MERGE_MASS, 1)
    return np.asarray(tuning.merge_seconds * TICK_RATE * slowness).astype(np.int64)
