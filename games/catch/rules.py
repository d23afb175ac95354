"""Stars fall ever faster, one at a time. Catch each in the basket; the first miss ends the game."""

from collections.abc import Iterable, Sequence
from dataclasses import asdict, dataclass
from typing import NamedTuple

from pydantic import Field

from games.protocol import Event, Model, Order, Result, Seat
from games.rng import MAX_SEED, Rng, derive

rules_version = 1
tick_rate = 60

LEFT, RIGHT = (0,), (1,)
SKY = 1000
"""The height that a star falls from."""


class Options(Model):
    lanes: int = Field(default=5, ge=2, le=9)


@dataclass(slots=True)
class State:
    lanes: int
    seed: int
    basket: int
    height: int = SKY
    caught: int = 0

    @property
    def star(self) -> int:
        """The lane of the star that is falling."""
        return Rng(derive(self.seed, self.caught)).below(self.lanes)

    @property
    def speed(self) -> int:
        return 10 + self.caught


class View(NamedTuple):
    basket: int
    star: int
    height: int


class Snapshot(Model):
    lanes: int
    seed: int = Field(ge=0, le=MAX_SEED)
    basket: int = Field(ge=0)
    height: int = Field(ge=0, le=SKY)
    caught: int = Field(ge=0, lt=2**31)


class Caught(NamedTuple):
    lane: int


def start(options: Options, seed: int) -> State:
    return State(options.lanes, seed, basket=options.lanes // 2)


def step(state: State, orders: Sequence[Order]) -> Sequence[Event]:
    if is_over(state):
        return []
    for _, command in orders:
        moved = state.basket + (command == RIGHT) - (command == LEFT)
        state.basket = max(0, min(moved, state.lanes - 1))
    state.height = max(state.height - state.speed, 0)
    if state.height > 0 or state.star != state.basket:
        return []
    state.caught, state.height = state.caught + 1, SKY
    return [Caught(state.basket)]


def view(state: State, seats: Sequence[Seat]) -> View:
    return View(state.basket, state.star, state.height)


def is_over(state: State) -> bool:
    return state.height == 0


def result(state: State, seat: Seat) -> Result:
    return Result(outcome="finished" if is_over(state) else "unfinished", score=state.caught)


def fingerprint(state: State) -> Iterable[int]:
    return state.seed, state.basket, state.height, state.caught


def snapshot(state: State) -> Snapshot:
    return Snapshot(**asdict(state))


def restore(options: Options, snapshot: Snapshot) -> State:
    if not snapshot.basket < snapshot.lanes == options.lanes:
        raise ValueError("the basket is outside the lanes")
    return State(**dict(snapshot))
