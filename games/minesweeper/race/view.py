"""What a bot is shown of a race."""

from games.minesweeper.race.state import Race
from games.minesweeper.view import View
from games.protocol import Seat


class RaceView(View):
    def __init__(self, race: Race, seat: Seat) -> None:
        player = race.players[seat]
        super().__init__(race.seen_by(player))
        self.marked = race.marked
        self.wait_ms = race.wait_ms(player)
        self.others: dict[Seat, RaceView] = {}
        """Those of any further seats that were asked for together with this one."""
        if race.options.mode == "co-op":
            self.partners = tuple(other.pointer for other in race.players if other is not player)
