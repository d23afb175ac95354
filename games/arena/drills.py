"""The drills: small set pieces that each teach one trick. A game stores its whole drill."""

from operator import not_
from typing import Annotated, Literal, TypeAlias

from pydantic import Field

from games.protocol import Model

Role: TypeAlias = Literal["still", "runner", "skittish", "chaser", "lurker"]
"""How a sparring partner behaves: see `bots/partners.py`."""
Coordinate: TypeAlias = Annotated[int, Field(ge=-5000, le=5000)]
Spot: TypeAlias = tuple[Coordinate, Coordinate]
Ball: TypeAlias = tuple[Annotated[int, Field(ge=2, le=5000)], Coordinate, Coordinate]
"""A mass and a place."""
Seconds: TypeAlias = Annotated[float, Field(gt=0, le=60)]

PUPIL = 0
"""The seat that is drilled. The partners have the rest."""
RING_RADIUS = 110


class Partner(Model):
    role: Role
    ball: Ball
    is_target: bool = False
    is_mate: bool = Field(default=False, exclude_if=not_)


class Drill(Model):
    name: str = Field(pattern=r"^[a-z-]{1,40}$")
    goal: Literal["eat", "burst", "reach", "survive"]
    """Eat every target, burst one, reach the ring, or stay alive."""
    stars: tuple[Seconds, Seconds, Seconds]
    """The times for one, two and three stars: to beat, or to survive for."""
    pupil: tuple[Ball, ...] = Field(min_length=1, max_length=16)
    partners: tuple[Partner, ...] = Field(min_length=1, max_length=16)
    viruses: tuple[Spot, ...] = Field(default=(), max_length=8)
    ring: Spot = (0, 0)
    area: int = Field(default=2_000_000, ge=50_000, le=2_000_000)
    """For each share of the world."""


def _target(role: Role, *ball: int) -> dict[str, object]:
    return {"role": role, "ball": ball, "is_target": True}


def _bystander(role: Role, *ball: int) -> dict[str, object]:
    return {"role": role, "ball": ball}


def _mate(*ball: int) -> dict[str, object]:
    return {"role": "chaser", "ball": ball, "is_mate": True}


_HALF_RING = ((560, 0), (420, 330), (0, 440), (-420, 330))
_RING_OF_EIGHT = (*_HALF_RING, *((-x, -y) for x, y in _HALF_RING))
_DRILLS: dict[str, dict[str, object]] = {
    "food-chain": {
        "goal": "eat",
        "stars": (45, 14, 9),
        "area": 400_000,
        "pupil": [(40, 0, 0)],
        "partners": [
            _target("still", 20, 330, 170),
            _target("still", 38, 40, -270),
            _target("still", 68, -400, -120),
            _target("still", 115, -230, 290),
        ],
    },
    "split-kill": {
        "goal": "eat",
        "stars": (45, 12, 7),
        "pupil": [(900, 0, 0)],
        "partners": [_target("runner", 70, 620, -120), _target("runner", 50, 300, 430)],
    },
    "double-split": {
        "goal": "eat",
        "stars": (45, 6, 4),
        "pupil": [(1400, -400, 0)],
        "partners": [_target("skittish", 200, 240, 0)],
    },
    "hide": {
        "goal": "survive",
        "stars": (4, 7, 10),
        "area": 110_000,
        "pupil": [(40, 0, 0)],
        "partners": [_bystander("chaser", 130, *spot) for spot in _RING_OF_EIGHT],
        "viruses": [(-170, 90)],
    },
    "shoot-virus": {
        "goal": "burst",
        "stars": (45, 11, 7),
        "pupil": [(400, 200, 260)],
        "partners": [_target("still", 2200, -480, 0)],
        "viruses": [(-60, 0)],
    },
    "feed-yourself": {
        "goal": "eat",
        "stars": (45, 14, 9),
        "pupil": [(200, 0, 0), *((140, -150, y) for y in (-150, -60, 60, 150))],
        "partners": [_target("still", 190, 120, -450)],
    },
    "bait": {
        "goal": "eat",
        "stars": (45, 12, 7),
        "pupil": [(138, -260, 200)],
        "partners": [_target("lurker", 12, 260, -60)],
        "viruses": [(260, -60)],
    },
    "escape-corner": {
        "goal": "reach",
        "stars": (30, 9, 6),
        "area": 520_000,
        "pupil": [(120, -930, 930)],
        "partners": [
            _bystander("chaser", 1500, -380, 860),
            _bystander("chaser", 1500, -530, 530),
            _bystander("chaser", 1500, -860, 380),
        ],
        "ring": (0, 0),
    },
    "feed-teammate": {
        "goal": "eat",
        "stars": (45, 12, 7),
        "pupil": [(340, -380, 200)],
        "partners": [_mate(200, 120, 160), _target("still", 290, 200, -170)],
    },
    "split-for-teammate": {
        "goal": "eat",
        "stars": (12, 9, 7),
        "pupil": [(3000, -560, 200)],
        "partners": [_mate(2500, 120, 200), _target("still", 3100, 220, -200)],
    },
}
DRILLS = tuple(_DRILLS)


def load_drill(name: str) -> Drill:
    return Drill.model_validate({"name": name, **_DRILLS[name]})
