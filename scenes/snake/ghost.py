"""Racing a best run: its replay is played beside a new game on the same seed."""

from collections.abc import Iterator

from engine.problem import ArcadeError
from engine.recording import identify
from engine.replay import Playback
from engine.run import AnyRun
from engine.shell.context import Context
from engine.store.entry import Entry
from games.snake.entry import GAME
from games.snake.options import Options
from games.snake.state import State
from scenes.places import NewGame
from scenes.setups import last_options
from scenes.snake.bests import speed_of

REASON = "ghost"
_TICKS_AT_A_TIME = 500


def race(context: Context, best: Entry) -> NewGame | None:
    """A game against this result, at its speed. An unreadable replay is reported."""
    try:
        header = context.store.replays.read(best.replay).header
        _, options = identify(header, context.games)
    except ArcadeError as error:
        context.warn(error)
        return None
    assert isinstance(options, Options)
    colour = GAME.values(last_options(context, "snake"))["colour"]
    options = options.model_copy(update={"colour": colour, "speed": speed_of(best, options)})
    # A result may be for a goal that its replay only passed.
    shorter = (each for each in options.shorter if each.apples == best.figures.get("apples"))
    options = next(shorter, options)
    return NewGame("snake", options=options, seed=header.seed, unranked=(REASON,))


class Ghost:
    """Keeps level with a run. Without a readable replay, the run simply has no company."""

    def __init__(self, context: Context, run: AnyRun) -> None:
        self._context, self._run = context, run
        self._playback: Playback | None = None

    @property
    def state(self) -> State | None:
        return self._playback.state if self._playback else None

    def load(self) -> Iterator[float]:
        """Find the replay by its seed, and bring it to where a loaded run stands."""
        context, run = self._context, self._run
        if REASON not in run.unranked:
            return
        # The best may have been beaten since the race was saved, and then it is on the board.
        best = context.store.results.best_with(GAME, run.options)
        for entry in [*([best] if best else []), *context.store.results.board("snake", run.level)]:
            try:
                recording = context.store.replays.read(entry.replay)
                if recording.header.seed == run.seed:
                    self._playback = Playback(recording, context.games)
                    break
            except ArcadeError:
                continue
        for tick in range(0, run.tick, _TICKS_AT_A_TIME):
            self._play_to(tick)
            yield tick / run.tick
        self.keep_up()

    def keep_up(self) -> None:
        self._play_to(self._run.tick)

    def _play_to(self, tick: int) -> None:
        try:
            if self._playback:
                self._playback.play_to(tick)
        except ArcadeError as error:
            self._playback = None
            self._context.warn(error)
