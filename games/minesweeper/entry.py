"""Minesweeper's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from games.errors import InputError
from games.minesweeper import rules
from games.minesweeper.bot import Bot
from games.minesweeper.dealer import Dealer
from games.minesweeper.formats import boardfiles, importer
from games.minesweeper.formats.evf_reader import read_evf
from games.minesweeper.generator import generate
from games.minesweeper.grid import members
from games.minesweeper.options import LEVELS, STARTS, Options, fixed_board, most_mines
from games.minesweeper.race import rules as race_rules
from games.minesweeper.race.bots import RaceBots
from games.minesweeper.ranking import least_bbbv
from games.minesweeper.snapshot import Snapshot
from games.minesweeper.state import State
from games.protocol import (
    CUSTOM,
    Background,
    BoardFile,
    Command,
    Controller,
    Game,
    Library,
    Result,
    Script,
    Seat,
)
from games.rng import Rng
from games.values import read_values

_BOARD_KEYS = ("width", "height", "mines", "start", "bbbv")
_KEYS = (*_BOARD_KEYS, "pace", "mode", "players", "penalty")
_KINDS = {"mbf": "board", "board": "board", "mine": "position"}
"""By the end of a file's name."""
_RACE = {"start": "no-guess", "players": "2", "pace": "1"}
"""What is different in a race or co-op, unless it is set."""


class Minesweeper(Game[Options, State, rules.View]):
    id = "minesweeper"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    presets = tuple(LEVELS)
    boards = tuple(f"{level}/{start}" for level in LEVELS for start in STARTS)
    foreign_suffixes = (".evf", *importer.CONVERTED)
    importer = importer

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        chosen = {key: value.lower() for key, value in read_values(values, _KEYS).items()}
        if preset.lower() not in LEVELS:
            raise InputError("minesweeper.cause.preset", preset=preset, presets=", ".join(LEVELS))
        width, height, mines = LEVELS[preset.lower()]
        if chosen.get("mode", "solo") != "solo":
            chosen = _RACE | chosen
        fields = {"width": width, "height": height, "mines": mines, "start": "safe", **chosen}
        if "bbbv" in chosen:
            least, _, most = chosen["bbbv"].partition("-")
            fields["bbbv"] = (least, most or least)
        options = Options.model_validate(fields)
        room = most_mines(options.width, options.height, "opening")
        if "start" in chosen or options.mines > room:
            return options
        return options.model_copy(update={"start": "opening"})

    def level(self, options: Options) -> str:
        if options.is_race:
            name = options.size_name if options.layout is None else None
            return f"{options.mode}/{name}" if name else CUSTOM
        if options.layout is not None:
            return options.occasion or CUSTOM
        is_standard = options.size_name and not options.bbbv
        return f"{options.size_name}/{options.start}" if is_standard else CUSTOM

    def merit(self, level: str, result: Result) -> int | None:
        is_too_easy = (result.figures.get("bbbv") or 0) < least_bbbv(level)
        return None if result.score is None or is_too_easy else -result.score

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[rules.View]:
        return RaceBots(options, seed, seats) if options.is_race else Bot(options, seed, memory)

    def bot_command(self, command: Command, clock_ms: int) -> Command | None:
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

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        chosen = {key: value.lower() for key, value in read_values(values, _KEYS).items()}
        if preset is not None or not set(chosen).isdisjoint(_BOARD_KEYS):
            raise InputError("minesweeper.cause.board-alone")
        board = boardfiles.read_board(file.data, is_mbf=file.name.lower().endswith(".mbf"))
        if chosen.get("mode", "solo") != "solo":
            chosen = _RACE | chosen | {"start": "safe"}
        return Options.model_validate(board.model_dump() | chosen)

    def read_foreign(self, data: bytes) -> Script[Options]:
        return read_evf(data)


GAME = Minesweeper()
