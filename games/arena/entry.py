"""The arena's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from pydantic import JsonValue

from games.arena import commands, rules, setups, standings
from games.arena.bot_view import BotView, bot_views
from games.arena.bots import Bots
from games.arena.maps import own_map, seems_a_map
from games.arena.modes import MODES
from games.arena.options import SKILLS, Options
from games.arena.snapshot import Snapshot
from games.arena.trophies import TROPHIES
from games.arena.view import View
from games.arena.world import World
from games.errors import InputError
from games.modes import Mode
from games.options import Values, one_of
from games.protocol import (
    CUSTOM,
    BoardFile,
    Command,
    Game,
    Library,
    Occupant,
    OldResult,
    Seat,
)
from games.scores import Figures
from games.setups import Setup, setup

_DAILY_MAPS = ("meadow", "petri", "reef", "thicket", "channel")
_SECOND_RECIPE = date(2027, 1, 1)


class Arena(Game[Options, World, View]):
    id = "arena"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    modes = MODES
    trophies = TROPHIES
    bot_levels = SKILLS

    def build(self, mode: Mode, values: Values, library: Library) -> Options:
        return setups.build(mode, values, library)

    def describe(self, options: Options) -> tuple[str, Values]:
        return setups.describe(options)

    def upgrade(self, old: OldResult) -> tuple[Setup, Figures]:
        """A custom game's score is its place only in a royale, and a classic game has none."""
        if old.level != CUSTOM or (place := old.figures.get("place")) is None:
            return super().upgrade(old)
        return setup("royale" if old.score == place else "timed", custom=""), old.figures

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        mode = self.mode(preset or self.presets[0])
        one_of("preset", mode.name, [each.name for each in MODES if each.own_board])
        return self.configure(mode.name, values, library).model_copy(update={"map": own_map(file)})

    def board_kind(self, file: BoardFile) -> str | None:
        return "map" if seems_a_map(file) else None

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
        rules = {"rules_version": self.daily_recipe(day)}
        return self.configure("timed", values, library).model_copy(update=rules)

    def daily_recipe(self, day: date) -> int:
        """The second has the second version of the rules, in which food does not pile up."""
        return 2 if day >= _SECOND_RECIPE else 1

    def seats(self, options: Options) -> int:
        return options.players

    def humans(self, options: Options) -> int:
        return options.players if options.bots == "none" else 1

    def bot_views(self, state: World, seats: Sequence[Seat]) -> Sequence[BotView]:
        return bot_views(state, seats)

    def bot_command(self, options: Options, command: Command, clock_ms: int) -> Command | None:
        return command if commands.is_players(command) else None

    def with_bot_level(self, options: Options, level: str) -> Options:
        level = one_of("bots", level, SKILLS)
        return options.model_copy(update={"bots": level, "rank": None, "drill": None})

    def details(self, state: World, occupants: Mapping[Seat, Occupant]) -> dict[str, JsonValue]:
        return {"ranking": standings.table(state, occupants)}

    def has_result(self, state: World, seat: Seat) -> bool:
        return standings.has_result(state, seat)

    def ending(self, options: Options) -> Command | None:
        return commands.FINISH if options.mode == "classic" else None

    def gauges(self, state: World) -> Mapping[str, int]:
        return {"balls": len(state.balls)}


GAME = Arena()
