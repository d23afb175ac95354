"""Catch's entry for the catalog of games, and its bot."""

from collections.abc import Sequence
from datetime import date

from games.catch import rules
from games.catch.rules import Options, State, View
from games.modes import Mode
from games.options import Number
from games.protocol import Game, Library, Order, Seat


class Bot:
    """Moves one lane each time the star has fallen a little, so in the end it is too slow."""

    def decide(self, view: View) -> Sequence[Order]:
        if view.basket == view.star or view.height % 200 >= 20:
            return []
        return [(0, rules.RIGHT if view.star > view.basket else rules.LEFT)]

    def memory(self) -> bytes:
        return b""


class Catch(Game[Options, State, View]):
    id = "catch"
    rules = rules
    options_model = Options
    snapshot_model = rules.Snapshot
    modes = (Mode("classic", (Number.of(Options, "lanes", steps=range(2, 10)),)),)

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Bot:
        return Bot()

    def daily(self, day: date, seed: int, library: Library) -> Options:
        return Options(lanes=3 + seed % 5)


GAME = Catch()
