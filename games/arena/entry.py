"""The arena's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from pydantic import JsonValue

from games.arena import commands, rules, standings
from games.arena.bots import Bots
from games.arena.maps import own_map, seems_a_map
from games.arena.modes import PRESETS, configure_preset, level_of
from games.arena.options import MODES, OPPOSITIONS, SKILLS, Options, Tuning, configure
from games.arena.snapshot import Snapshot
from games.arena.view import View
from games.arena.world import World
from games.errors import InputError
from games.protocol import BoardFile, Command, Game, Library, Occupant, Result, Seat

_DAILY_MAPS = ("meadow", "petri", "reef", "thicket", "channel")
_START = Tuning.model_fields["start_mass"].default
_PLENTY = 1_000_000  # more than any place, kills or time; merits are stored, so it never changes


class Arena(Game[Options, World, View]):
    id = "arena"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    presets = PRESETS
    boards = tuple(f"{mode}/{bots}" for mode in MODES for bots in OPPOSITIONS)
    bot_levels = SKILLS

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        return configure_preset(preset, values, library)

    def board_kind(self, file: BoardFile) -> str | None:
        return "map" if seems_a_map(file) else None

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        options = configure(preset or MODES[0], values, library)
        return options.model_copy(update={"map": own_map(file)})

    def level(self, options: Options) -> str:
        return level_of(options)

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Bots:
        if memory:
            raise InputError("arena.cause.memory")
        return Bots(options, seed, seats)

    def daily(self, day: date, seed: int, library: Library) -> Options:
        """Three minutes against mixed bots, on each map in turn."""
        place = _DAILY_MAPS[day.toordinal() % len(_DAILY_MAPS)]
        values = {"map": place, "minutes": "3", "bots": "mixed"}
        return configure("timed", values, library, rules_version=1)

    def seats(self, options: Options) -> int:
        return options.players

    def bot_command(self, command: Command, clock_ms: int) -> Command | None:
        return command if commands.is_players(command) else None

    def with_bot_level(self, options: Options, level: str) -> Options:
        if level not in self.bot_levels:
            levels = ", ".join(self.bot_levels)
            raise InputError("arena.cause.bot-level", level=level, levels=levels)
        return options.model_copy(update={"bots": level, "rank": None, "drill": None})

    def details(self, state: World, occupants: Mapping[Seat, Occupant]) -> dict[str, JsonValue]:
        return {"ranking": standings.table(state, occupants)}

    def has_result(self, state: World, seat: Seat) -> bool:
        return standings.has_result(state, seat)

    def merit(self, level: str, result: Result) -> int | None:
        """A life's peak is earned even if the game is then given up. The starting mass never is."""
        mode, figures = level.partition("/")[0], result.figures
        if mode == "drill":
            return result.score * _PLENTY - int(figures["time_ms"] or 0) if result.score else None
        if result.score is None or (result.outcome == "unfinished" and mode != "classic"):
            return None
        if (figures.get("peak_mass") if mode == "royale" else result.score) in range(_START + 1):
            return None
        if mode == "royale":
            return (_PLENTY - result.score) * _PLENTY + int(figures.get("kills") or 0)
        return result.score

    def ending(self, options: Options) -> Command | None:
        return commands.FINISH if options.mode == "classic" else None

    def gauges(self, state: World) -> Mapping[str, int]:
        return {"balls": len(state.balls)}


GAME = Arena()
