"""The controller that plays any of a game's seats."""

from collections.abc import Sequence

from games.protocol import Order, Seat
from games.snake import commands
from games.snake.grid import DIRECTIONS
from games.snake.options import Options
from games.snake.state import Phase, State


class Team:
    def __init__(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> None:
        self._seats = seats

    def decide(self, view: State) -> list[Order]:
        if view.phase == Phase.WAITING:
            return [(0, commands.GO)] if 0 in self._seats else []
        orders = []
        for snake in view.living:
            if snake.seat in self._seats and view.is_due(snake) and view.foods:
                x, y = view.grid.place(next(iter(view.foods)))
                sides = view.grid.neighbours[snake.head]
                ways = [way for way in DIRECTIONS if view.is_open(sides[way])]
                places = {way: view.grid.place(sides[way]) for way in ways}
                ways.sort(key=lambda way: abs(places[way][0] - x) + abs(places[way][1] - y))
                if ways and ways[0] != snake.aim:
                    orders.append((snake.seat, commands.aim(ways[0])))
        return orders

    def memory(self) -> bytes:
        return b""
