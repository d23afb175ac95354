"""Snake's entry in the catalog."""

from collections.abc import Mapping, Sequence
from datetime import date

from games.protocol import CUSTOM, BoardFile, Command, Controller, Game, Library, Result, Seat
from games.snake import rules
from games.snake.bots.autopilot import Autopilot
from games.snake.bots.rivals import Rivals
from games.snake.commands import FINISH, GO, START, aim, set_speed, sprint, steer
from games.snake.grid import Direction
from games.snake.levels import level_kind
from games.snake.modes import BOARDS, configure, level_of, one_of
from games.snake.options import MODES, SKILLS, TOP_SPEED, Options
from games.snake.sight import seen_from
from games.snake.snapshot import Snapshot
from games.snake.state import State

# Monday first. Friends compare results, so this never changes.
_DAILY_RECIPES = (
    ("classic", "small"),
    ("wrap", "small"),
    ("walls", "normal"),
    ("portal", "normal"),
    ("rush", "normal"),
    ("poison", "small"),
    ("rush", "small"),
)
_BOTS_COMMANDS = {
    *(GO, START, FINISH, sprint(True), sprint(False)),
    *(turn(direction) for turn in (steer, aim) for direction in Direction),
    *map(set_speed, range(TOP_SPEED + 1)),
}


class SnakeGame(Game[Options, State, State]):
    id = "snake"
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    presets = MODES
    boards = BOARDS
    bot_levels = SKILLS

    def configure(self, preset: str, values: Mapping[str, str], library: Library) -> Options:
        return configure(preset, values, library)

    def board_kind(self, file: BoardFile) -> str | None:
        return level_kind(file.data)

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        return configure(preset or "campaign", values, library, file)

    def level(self, options: Options) -> str:
        return level_of(options)

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[State]:
        if options.mode == "versus":
            return Rivals(options, seed, seats)
        return Autopilot(options, seed, memory)

    def bot_view(self, state: State, seat: Seat) -> State:
        return seen_from(state, [seat])

    def bot_command(self, command: Command, clock_ms: int) -> Command | None:
        return command if command in _BOTS_COMMANDS else None

    def with_bot_level(self, options: Options, level: str) -> Options:
        """A lone snake's autopilot is the same at every level."""
        return options.model_copy(update={"skill": one_of("level", level, SKILLS)})

    def daily(self, day: date, seed: int, library: Library) -> Options:
        mode, size = _DAILY_RECIPES[day.weekday()]
        return self.configure(mode, {"size": size}, library)

    def seats(self, options: Options) -> int:
        return options.seats

    def humans(self, options: Options) -> int:
        return options.humans

    def merit(self, level: str, result: Result) -> int | None:
        """A score counts even if its game was given up. A custom game's decides a personal best."""
        figures = result.figures
        if level.startswith("campaign/"):
            return int(figures.get("stars") or 0) or None
        if "stars" in figures or "splits_ms" in result.details:  # against the clock
            return -int(figures.get("time_ms") or 0) if result.outcome == "won" else None
        is_versus = level.startswith("versus/") or (
            level == CUSTOM and "setup" not in result.details
        )
        return None if is_versus else result.score or None

    def ending(self, options: Options) -> Command | None:
        endless = "peaceful" in options.rules and "rush" not in options.rules
        return FINISH if endless else None


GAME = SnakeGame()
