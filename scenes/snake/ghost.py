"""Racing a best run: its replay is played beside a new game on the same seed."""

from collections.abc import Iterator

from engine.problem import ArcadeError
from engine.recording import Recording, identify
from engine.replay import Playback
from engine.run import AnyRun
from engine.shell.context import Context
from engine.store.replays import read_replay
from engine.store.results import Entry
from games.snake.options import Colour
from games.snake.state import State
from scenes.places import NewGame

REASON = "ghost"
_TICKS_AT_A_TIME = 500


def race(context: Context, best: Entry, colour: Colour) -> NewGame | None:
    """A game against this result. If its replay cannot be read, the player is told why."""
    try:
        header = _recording(context, best).header
        _, options = identify(header, context.games)
    except ArcadeError as error:
        context.warn(error)
        return None
    options = options.model_copy(update={"colour": colour})
    return NewGame("snake", options=options, seed=header.seed, unranked=(REASON,))


def _recording(context: Context, entry: Entry) -> Recording:
    context.store.writer.settle()  # a best run of a moment ago may still be on its way to disk
    return read_replay(context.store.replays.path(entry.replay), context.games)


class Ghost:
    """Keeps level with a run. Without a readable replay, the run simply has no company."""

    def __init__(self, context: Context, run: AnyRun) -> None:
        self._context, self._run = context, run
        self._playback: Playback | None = None

    @property
    def state(self) -> State | None:
        return self._playback.state if self._playback else None

    def summon(self) -> Iterator[float]:
        """Find the replay by its seed, and bring it to where a loaded run stands."""
        context, run = self._context, self._run
        if REASON not in run.unranked:
            return
        for entry in context.store.results.board("snake", run.level):
            try:
                recording = _recording(context, entry)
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
