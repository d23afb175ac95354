"""Minesweeper's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.bot import Bot
from games.minesweeper.dealer import Dealer
from games.minesweeper.formats import boardfiles, importer
from games.minesweeper.generator import generate
from games.minesweeper.grid import members
from games.minesweeper.modes import MODES, RACES
from games.minesweeper.options import LESSON, LEVELS, Options, fixed_board
from games.minesweeper.race import rules as race_rules
from games.minesweeper.race.bots import RaceBots
from games.minesweeper.snapshot import Snapshot
from games.minesweeper.state import State
from games.minesweeper.trophies import TROPHIES
from games.options import Values
from games.protocol import (
    Background,
    BoardFile,
    Command,
    Controller,
    Game,
    Library,
    OldResult,
    Script,
    Seat,
)
from games.rng import Rng
from games.scores import Figures
from games.setups import OWN_BOARD, Setup, setup, tidy_key

_BOARD_KEYS = ("width", "height", "mines", "start", "bbbv")
_KINDS = {"mbf": "board", "board": "board", "mine": "position"}
"""By the end of a file's name."""


class Minesweeper(Game[Options, State, rules.View]):
    id = "minesweeper"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    modes = MODES
    trophies = TROPHIES
    foreign_suffixes = (".evf", ".rawvf", *importer.CONVERTED)
    importer = importer

    def describe(self, options: Options) -> tuple[str, Values]:
        fixed = {} if options.layout is None else {OWN_BOARD: options.occasion or ""}
        return options.size_name or self.presets[0], dict(options) | fixed

    def level(self, options: Options) -> str:
        if options.mode in RACES and options.size_name and options.layout is None:
            return f"{options.mode}/{options.size_name}"
        return options.occasion or super().level(options)

    def setup_at(self, level: str) -> Setup:
        kind, _, size = level.partition("/")
        if kind in RACES and size in LEVELS:
            return setup(size, mode=kind)
        is_occasion = level == "daily" or level.startswith(LESSON)
        return setup(self.presets[0], board=level) if is_occasion else super().setup_at(level)

    def setup_key(self, options: Options) -> str | None:
        """A time on a board that may be known is nobody's best."""
        return super().setup_key(options) if options.layout is None else None

    def upgrade(self, old: OldResult) -> tuple[Setup, Figures]:
        """Format 1 counts right clicks, and not flags."""
        found, figures = super().upgrade(old)
        if old.rules_version == 1 and "flags" not in figures:
            figures = {**figures, "flags": figures.get("right")}
        return found, figures

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        typed = MODES[0].read(values)
        is_race = typed["mode"] in RACES  # a room always names a preset
        if (preset and not is_race) or any(tidy_key(key) in _BOARD_KEYS for key in values):
            raise InputError("minesweeper.cause.board-alone")
        chosen = {key: value for key, value in typed.items() if key not in _BOARD_KEYS}
        board = boardfiles.read_board(file.data, is_mbf=file.name.lower().endswith(".mbf"))
        return Options.model_validate(board.model_dump() | chosen)

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[rules.View]:
        return RaceBots(options, seed, seats) if options.is_race else Bot(options, seed, memory)

    def bot_command(self, options: Options, command: Command, clock_ms: int) -> Command | None:
        """The game's clock times it. A bot has no undo, which would show a mine at no cost."""
        return (command[0], clock_ms, *command[2:]) if race_rules.is_players(command) else None

    def seats(self, options: Options) -> int:
        return options.players

    def has_result(self, state: State, seat: Seat) -> bool:
        return rules.has_result(state, seat)

    def dealer(self, options: Options, seed: int, background: Background | None) -> Dealer:
        return Dealer(options, seed, background)

    def daily(self, day: date, seed: int, library: Library) -> Options:
        """A test pins this board, and with it the generator: a better one needs a new recipe."""
        rng = Rng(seed)
        options = Options(width=16, height=16, mines=45, start="no-guess")
        first = (4 + rng.below(8)) * options.width + 4 + rng.below(8)
        mines = members(generate(options, first, rng))
        return fixed_board(options.width, options.height, mines, first, "daily")

    def board_kind(self, file: BoardFile) -> str | None:
        by_name = _KINDS.get(file.name.lower().rpartition(".")[2])
        return boardfiles.kind_of(file.data) or by_name

    def read_foreign(self, data: bytes) -> Script[Options]:
        return importer.read(data)


GAME = Minesweeper()
