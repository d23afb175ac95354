"""Minesweeper's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from games.minesweeper import rules
from games.minesweeper.bot import Bot
from games.minesweeper.dealer import Dealer
from games.minesweeper.evf_reader import read_evf
from games.minesweeper.generator import generate
from games.minesweeper.grid import members
from games.minesweeper.options import LEVELS, STARTS, Options, fixed_board, most_mines
from games.minesweeper.snapshot import Snapshot
from games.minesweeper.state import State
from games.protocol import CUSTOM, Background, Game, Library, Result, Script, Seat
from games.rng import Rng
from games.values import read_values

_KEYS = ("width", "height", "mines", "start", "pace")


class Minesweeper(Game[Options, State, rules.View]):
    id = "minesweeper"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    presets = tuple(LEVELS)
    boards = tuple(f"{level}/{start}" for level in LEVELS for start in STARTS)
    foreign_suffixes = (".evf",)

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        chosen = {key: value.lower() for key, value in read_values(values, _KEYS).items()}
        if preset.lower() not in LEVELS:
            raise ValueError(f"{preset}: no such preset; there are {', '.join(LEVELS)}")
        width, height, mines = LEVELS[preset.lower()]
        fields = {"width": width, "height": height, "mines": mines, "start": "safe", **chosen}
        options = Options.model_validate(fields)
        if "start" in chosen or options.mines > most_mines(
            options.width, options.height, "opening"
        ):
            return options
        return options.model_copy(update={"start": "opening"})

    def level(self, options: Options) -> str:
        if options.layout is not None:
            return options.occasion or CUSTOM
        return f"{options.size_name}/{options.start}" if options.size_name else CUSTOM

    def merit(self, level: str, result: Result) -> int | None:
        return None if result.score is None else -result.score

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Bot:
        return Bot(options, seed, memory)

    def dealer(self, options: Options, seed: int, background: Background | None) -> Dealer:
        return Dealer(options, seed, background)

    def daily(self, day: date, seed: int, library: Library) -> Options:
        """A test pins this board, and with it the generator: a better one needs a new recipe."""
        rng = Rng(seed)
        options = Options(width=16, height=16, mines=45, start="no-guess")
        first = (4 + rng.below(8)) * options.width + 4 + rng.below(8)
        mines = members(generate(options, first, rng))
        return fixed_board(options.width, options.height, mines, first, "daily")

    def read_foreign(self, data: bytes) -> Script[Options]:
        return read_evf(data)


GAME = Minesweeper()
