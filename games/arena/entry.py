"""The arena's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from games.arena import commands, rules, standings
from games.arena.bots import Bots
from games.arena.options import MODES, OPPOSITIONS, SKILLS, Options, configure, is_standard
from games.arena.snapshots import Snapshot
from games.arena.view import View
from games.arena.world import World
from games.protocol import CUSTOM, Command, Game, Library, Occupant, Result, Seat

_DAILY_MAPS = ("meadow", "petri", "reef", "thicket", "channel")
_PLENTY = 1_000_000  # more than any place or kills; merits are stored, so it never changes


class Arena(Game[Options, World, View]):
    id = "arena"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    presets = MODES
    boards = tuple(f"{mode}/{bots}" for mode in MODES for bots in OPPOSITIONS)
    bot_levels = SKILLS

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        return configure(preset, values, library)

    def level(self, options: Options) -> str:
        return f"{options.mode}/{options.bots}" if is_standard(options) else CUSTOM

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Bots:
        if memory:
            raise ValueError("the arena's bots keep no memory")
        return Bots(options, seed, seats)

    def daily(self, day: date, seed: int, library: Library) -> Options:
        """Three minutes against mixed bots, on each map in turn."""
        place = _DAILY_MAPS[day.toordinal() % len(_DAILY_MAPS)]
        return configure("timed", {"map": place, "minutes": "3", "bots": "mixed"}, library)

    def seats(self, options: Options) -> int:
        return options.players

    def with_bot_level(self, options: Options, level: str) -> Options:
        if level not in self.bot_levels:
            raise ValueError(f"bots: {level!r} is not one of {', '.join(self.bot_levels)}")
        return options.model_copy(update={"bots": level})

    def result(self, state: World, seat: Seat, occupants: Mapping[Seat, Occupant]) -> Result:
        return standings.result(state, seat, occupants)

    def has_result(self, state: World, seat: Seat) -> bool:
        return standings.has_result(state, seat)

    def merit(self, level: str, result: Result) -> int | None:
        merit = super().merit(level, result)
        if merit is None or not level.startswith("royale/"):
            return merit
        return (_PLENTY - merit) * _PLENTY + int(result.figures.get("kills") or 0)

    def ending(self, options: Options) -> Command | None:
        return commands.FINISH if options.mode == "classic" else None

    def gauges(self, state: World) -> Mapping[str, int]:
        return {"balls": len(state.balls)}


GAME = Arena()
