"""What happened in a tick, for sound, effects and the timeline."""

from dataclasses import dataclass
from typing import TypeAlias

from games.arena.geometry import Integers, Points
from games.arena.signals import Signal


@dataclass(frozen=True, slots=True, eq=False)
class Grazed:
    """All the particles, or all the spores, that were eaten, each with its eater."""

    places: Points
    ball_ids: Integers
    seats: Integers
    are_spores: bool


@dataclass(frozen=True, slots=True)
class Swallowed:
    """One ball took in another. If both seats are the same, they merged."""

    seat: int
    ball_id: int
    prey_seat: int
    place: complex
    mass: int


@dataclass(frozen=True, slots=True)
class Died:
    seat: int
    killer: int
    """`NOBODY` if it was the zone."""


@dataclass(frozen=True, slots=True)
class Spawned:
    seat: int


@dataclass(frozen=True, slots=True)
class Split:
    seat: int


@dataclass(frozen=True, slots=True)
class Ejected:
    seat: int


@dataclass(frozen=True, slots=True)
class Burst:
    seat: int
    place: complex


@dataclass(frozen=True, slots=True)
class VirusFired:
    seat: int
    place: complex


Event: TypeAlias = (
    Grazed | Swallowed | Died | Spawned | Split | Ejected | Burst | VirusFired | Signal
)
