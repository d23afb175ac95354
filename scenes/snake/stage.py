"""Snake being played."""

from collections.abc import Callable, Iterator, Sequence

from pygame import Rect

from engine.shell.canvas import SMALL, STRONG, Canvas
from engine.shell.events import Input, Key
from engine.shell.keymap import Action
from engine.shell.sounds import COUNT
from engine.widgets import Row, Widget
from games.protocol import Event
from games.snake import commands
from games.snake.options import AUTO, Options
from games.snake.state import State
from scenes.places import NewGame
from scenes.snake import ghost, keys, words
from scenes.snake.board import Board, banner, countdown_beat
from scenes.snake.driver import Driver
from scenes.snake.floor import Frame
from scenes.snake.panel import Panel
from scenes.snake.sounds import play_events
from scenes.snake.summary import summarise
from scenes.stage import Host, Stage, Summary

_WINDOW_KEYS = ("lalt", "ralt", "lgui", "rgui")


class SnakeStage(Stage[Options, State]):
    def __init__(self, host: Host[Options, State]) -> None:
        super().__init__(host)
        self.driver = Driver(host)
        self.ghost = ghost.Ghost(self.context, self.run)
        self.speed = self.run.state.speed
        """As last chosen. The rules hear of it in their next tick."""
        self.best = self.context.store.results.best("snake", self.run.level)
        """The record as it stood before this game."""
        self._board = Board(self.context, self.run)
        self._beat = 0
        self._is_switching_windows = False

    @property
    def is_moving(self) -> bool:
        return self.host.is_running or self._board.is_moving

    @property
    def shows_path(self) -> bool:
        return self.context.preference(keys.SHOWS_PATH, True)

    def prepare(self, canvas: Canvas) -> Iterator[float]:
        self.driver.warm_up()
        return self.ghost.summon()

    def build(self, results: Widget | None) -> Widget:
        return Row(self.field, results or Panel(self).build(), pad=12)

    def summary(self) -> Summary:
        return summarise(self.host, self.best, self.ghost.state, self.restart)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        extras = self._board.extras
        extras.steered, extras.ghost = self.driver.steered, self.ghost.state
        extras.path = self.driver.planned_path if self.shows_path and not self.run.is_over else ()
        frame = self._board.paint(canvas, area, self.host.blend)
        if not self.host.has_begun:
            self._draw_invitation(canvas, area, frame)

    def handle(self, event: Input) -> None:
        if isinstance(event, Key) and event.name in _WINDOW_KEYS:
            self._is_switching_windows = event.down
        action = self.context.keys.action(event, keys.ACTIONS)
        if action is None or not isinstance(event, Key) or self.run.is_over:
            return
        if event.name == "tab" and self._is_switching_windows:
            return  # Alt+Tab must not cost a game its ranking
        deeds: dict[Action, Callable[[], None]] = {
            keys.START: self.start_or_pause,
            keys.SLOWER: lambda: self._shift_speed(-1),
            keys.FASTER: lambda: self._shift_speed(1),
            keys.AUTO_SPEED: lambda: self.set_speed(AUTO),
            keys.AUTOPILOT: self.driver.switch_pilot,
            keys.PATH: self.switch_path,
            keys.FAST_FORWARD: self.driver.fast_forward,
        }
        if event.intent == "accept" and action == keys.SPRINT[0] and not self.host.has_begun:
            self.driver.start()  # a gamepad's A, which presses the main button everywhere else
        elif action not in deeds:
            self.driver.press(event, action)
        elif event.pressed:
            deeds[action]()

    def start_or_pause(self) -> None:
        if not self.host.has_begun:
            self.driver.start()
        elif self.host.is_paused:
            self.host.resume()
        else:
            self.host.pause()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self.host.send(commands.set_speed(speed))
        self.host.refresh()

    def switch_path(self) -> None:
        self.context.prefer(keys.SHOWS_PATH, not self.shows_path)
        self.host.refresh()

    def restart(self) -> None:
        """The next game keeps the speed that this one came to, and a race keeps its ghost."""
        run = self.run
        options = run.options.model_copy(update={"speed": self.speed})
        if ghost.REASON in run.unranked:
            new = NewGame("snake", options=options, seed=run.seed, unranked=(ghost.REASON,))
        else:
            new = NewGame("snake", options=options, daily=run.daily)
        self.host.restart(new)

    def before_tick(self) -> None:
        self.driver.before_tick()

    def after_tick(self, events: Sequence[Event]) -> None:
        state = self.run.state
        self._board.after_tick(events)
        self.ghost.keep_up()
        self.driver.after_tick()
        if self.host.speed == 1 or state.is_over:
            play_events(self.context.audio, state, events)
        if (beat := countdown_beat(state)) not in (0, self._beat):
            self.context.audio.play(COUNT)
        self._beat = beat

    def update(self, seconds: float) -> None:
        self._board.update(seconds * self.host.speed)
        if self.host.has_begun and not self.host.is_running:
            self.driver.let_go()

    def _shift_speed(self, way: int) -> None:
        """Go to the next speed above or below the pace of the moment, which Auto's lies between."""
        paces, now = self.run.options.tuning.paces, self.run.state.pace_at(self.speed)
        beyond = [speed for speed, pace in enumerate(paces, 1) if (pace - now) * way > 0]
        may_be_auto = self.context.keys.on_gamepad and not self.host.has_begun
        if may_be_auto and way < 0 and self.speed in (AUTO, 1):
            self.set_speed(AUTO)  # a gamepad has no button of its own for it
        elif beyond:
            self.set_speed(min(beyond) if way > 0 else max(beyond))

    def _draw_invitation(self, canvas: Canvas, area: Rect, frame: Frame) -> None:
        """How to start, and what this game asks, placed clear of the snake and its food."""
        t, theme, options, state = self.context.t, canvas.theme, self.run.options, self.run.state
        steering = keys.solo_controls(self.context)[0].keys
        lines = [(t("snake.press-to-start", keys=steering), STRONG, theme.text)]
        if options.stage:
            lines.insert(
                0, (words.goal(t, options.stage), STRONG, theme.palette("snake")["accent"])
            )
        topics = options.rules or ([] if options.stage else [options.mode])
        lines += [(t(f"snake.about.{topic}"), SMALL, theme.muted) for topic in topics]
        busy = [frame.centre(cell)[1] for cell in (*state.taken, *state.foods)]
        heights = [frame.top + frame.inside.height * sixth // 6 for sixth in (4, 2, 5, 1, 3)]
        clear = max(heights, key=lambda y: min(canvas.px(70), *(abs(y - at) for at in busy)))
        banner(canvas, area, clear, lines)
