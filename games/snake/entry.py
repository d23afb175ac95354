"""Snake's entry in the catalog."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date

from games.modes import Mode
from games.options import Values, one_of
from games.protocol import (
    CUSTOM,
    BoardFile,
    Command,
    Controller,
    Game,
    Library,
    OldResult,
    Result,
    Seat,
)
from games.scores import Figures
from games.setups import Setup, setup
from games.snake import rules, setups
from games.snake.bots.autopilot import Autopilot
from games.snake.bots.rivals import Rivals
from games.snake.bots.solver import Solver
from games.snake.commands import FINISH, GO, START, Verb, aim, pilot, set_speed, sprint, steer
from games.snake.grid import Direction
from games.snake.levels import level_kind
from games.snake.modes import MODES
from games.snake.options import SKILLS, TOP_SPEED, Options, Tuning
from games.snake.sight import seen_from
from games.snake.snapshot import Snapshot
from games.snake.state import State
from games.snake.trophies import TROPHIES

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
    bot_files_play_along = True
    rules = rules
    options_model = Options
    snapshot_model = Snapshot
    modes = MODES
    trophies = TROPHIES
    bot_levels = SKILLS

    def build(self, mode: Mode, values: Values, library: Library) -> Options:
        return setups.build(mode, values, library)

    def describe(self, options: Options) -> tuple[str, Values]:
        return options.mode, setups.describe(options)

    def level(self, options: Options) -> str:
        return super().level(options) if options.tuning == Tuning() else CUSTOM

    def setup_key(self, options: Options) -> str | None:
        return None if options.mode == "versus" else options.key

    def upgrade(self, old: OldResult) -> tuple[Setup, Figures]:
        """Format 1 has no time, and no format before 3 the mode of a custom game."""
        figures, found = old.figures, self.setup_at(old.level)
        if "stars" in figures:
            figures = {"time_ms": rules.milliseconds(old.tick), **figures}
        if old.level != CUSTOM:
            return found, figures
        if "stars" in figures:
            return setup("campaign", board=""), figures
        if "apples" not in figures:
            return setup("versus", custom="") if old.rules_version > 1 else found, figures
        is_timed = old.score is None or (old.merit or 0) < 0
        return setup("time-attack", custom="") if is_timed else found, figures

    def read_board(
        self, file: BoardFile, preset: str | None, values: Mapping[str, str], library: Library
    ) -> Options:
        return setups.on_own_level(self.mode(preset or "campaign"), values, file)

    def board_kind(self, file: BoardFile) -> str | None:
        return level_kind(file.data)

    def bots(
        self, options: Options, seed: int, seats: Sequence[Seat], memory: bytes | None = None
    ) -> Controller[State]:
        if options.mode == "versus":
            return Rivals(options, seed, seats)
        return Solver(memory) if options.is_puzzle else Autopilot(options, seed, memory)

    def bot_views(self, state: State, seats: Sequence[Seat]) -> Sequence[State]:
        return [seen_from(state, [seat]) for seat in seats]

    def bot_command(self, options: Options, command: Command, clock_ms: int) -> Command | None:
        """A puzzle's `steer` waits for an undo when it is stuck, and a bot has none."""
        if command not in _BOTS_COMMANDS:
            return None
        is_move = options.is_puzzle and command[0] == Verb.STEER
        return aim(Direction(command[1])) if is_move else command

    def is_redundant(self, state: State, seat: Seat, command: Command) -> bool:
        snake = state.snakes[seat]
        if state.options.is_puzzle or not state.clock or command != aim(snake.aim):
            return False
        unturned = (snake.facing, snake.headings[0].opposite)
        return not snake.turns or (len(snake.turns) == 1 and snake.aim not in unturned)

    def with_bot_level(self, options: Options, level: str) -> Options:
        """A lone snake's autopilot is the same at every level."""
        return options.model_copy(update={"skill": one_of("level", level, SKILLS)})

    def daily(self, day: date, seed: int, library: Library) -> Options:
        mode, size = _DAILY_RECIPES[day.weekday()]
        return self.configure(mode, {"size": size}, library)

    def passed(self, state: State) -> Iterable[tuple[Options, Result]]:
        return rules.passed(state)

    def old_autopilot(self, state: State, seat: Seat) -> Command | None:
        return pilot(False) if state.snakes[seat].piloted else None

    def seats(self, options: Options) -> int:
        return options.seats

    def humans(self, options: Options) -> int:
        return options.humans

    def opening(self, options: Options) -> Command | None:
        return START if options.seats > 1 else None

    def ending(self, options: Options) -> Command | None:
        endless = "peaceful" in options.rules and "rush" not in options.rules
        return FINISH if endless else None


GAME = SnakeGame()
