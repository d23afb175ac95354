"""Input to commands: steering, sprinting, the speed and the autopilot."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.shell.events import Input, Key
from engine.shell.keymap import Action
from games.protocol import Controller, Seat
from games.snake import commands
from games.snake.bots.autopilot import Autopilot
from games.snake.bots.rivals import Rivals
from games.snake.grid import Cell, Direction
from games.snake.movement import queue_turn
from games.snake.options import AUTO, TICK_RATE, Options
from games.snake.state import Phase, Snake, State
from scenes.places import NewGame
from scenes.snake import actions, ghost
from scenes.stage import Host

FAST_FORWARDS = (1, 4, 16, 64)
_BOTS_ALONE = 3
_WINDOW_KEYS = ("lalt", "ralt", "lgui", "rgui")


class SnakeControls:
    def __init__(self, host: Host[Options, State]) -> None:
        self._host, self._run, self._context = host, host.run, host.context
        self.speed = self._run.state.speed
        """As last chosen. The rules hear of it in their next tick."""
        self.steered: dict[Seat, Snake] = {}
        """Snakes as they will be aimed after the next tick, to be shown before it comes."""
        self._sprint_keys: dict[tuple[str, int | None], Seat] = {}
        self._was_paused = self._is_switching_windows = False
        self._pilot = self._new_pilot() if self._run.state.snakes[0].piloted else None

    @property
    def has_autopilot(self) -> bool:
        """With two people at the keyboard, it would not be clear whose snake is meant."""
        return self._run.options.humans == 1

    @property
    def is_piloted(self) -> bool:
        return self._pilot is not None

    @property
    def planned_path(self) -> Sequence[Cell]:
        is_planning = isinstance(self._pilot, Autopilot) and not self._run.is_over
        return (
            self._pilot.planned_path() if isinstance(self._pilot, Autopilot) and is_planning else ()
        )

    @property
    def shows_path(self) -> bool:
        return self._context.preference(actions.SHOWS_PATH, True)

    def handle(self, event: Input) -> None:
        if isinstance(event, Key) and event.name in _WINDOW_KEYS:
            self._is_switching_windows = event.down
        action = self._context.keys.action(event, actions.ACTIONS)
        if action is None or not isinstance(event, Key) or self._run.is_over:
            return
        if event.name == "tab" and self._is_switching_windows:
            return  # Alt+Tab must not cost a game its ranking
        handlers: dict[Action, Callable[[], None]] = {
            actions.START: self.start_or_pause,
            actions.SLOWER: lambda: self._shift_speed(-1),
            actions.FASTER: lambda: self._shift_speed(1),
            actions.AUTO_SPEED: lambda: self.set_speed(AUTO),
            actions.AUTOPILOT: self.switch_pilot,
            actions.PATH: self.switch_path,
            actions.FAST_FORWARD: self.fast_forward,
        }
        if event.intent == "accept" and action == actions.SPRINT[0] and not self._host.has_begun:
            self.start()  # a gamepad's A, which presses the main button everywhere else
        elif action not in handlers:
            self._press(event, action)
        elif event.pressed:
            handlers[action]()

    def start_or_pause(self) -> None:
        if not self._host.has_begun:
            self.start()
        elif self._host.is_paused:
            self._host.resume()
        else:
            self._host.pause()

    def set_speed(self, speed: int) -> None:
        self.speed = speed
        self._host.send(commands.set_speed(speed))
        self._host.refresh()

    def switch_path(self) -> None:
        self._context.prefer(actions.SHOWS_PATH, not self.shows_path)
        self._host.refresh()

    def restart(self) -> None:
        """The next game keeps the speed that this one came to, and a race keeps its ghost."""
        run = self._run
        options = run.options.model_copy(update={"speed": self.speed})
        if ghost.REASON in run.unranked:
            new = NewGame("snake", options=options, seed=run.seed, unranked=(ghost.REASON,))
        else:
            new = NewGame("snake", options=options, daily=run.daily)
        self._host.restart(new)

    def _press(self, key: Key, action: Action) -> None:
        """A steering key or a sprint key, going down or coming up."""
        for player, ways in enumerate(actions.STEERING):
            seat = player if key.pad is None else key.pad
            seat = min(seat, 1) if self._run.options.humans == 2 else 0
            if action in ways and key.pressed:
                self._steer(seat, ways[action])
            elif action == actions.SPRINT[player] and key.down:
                self._sprint_keys[key.name, key.pad] = seat
            elif action == actions.SPRINT[player]:
                self._sprint_keys.pop((key.name, key.pad), None)

    def warm_up(self) -> None:
        """Have the autopilot map the board now, so that handing over drops no frame."""
        self._new_pilot()

    def let_go(self) -> None:
        """Called in a pause, so that a paused game goes on just as its save would when loaded.

        It also covers a key that comes up while a menu is open, which is never heard of.
        """
        self._sprint_keys.clear()
        self._was_paused = True

    def start(self) -> None:
        self._host.begin()
        self._host.send(commands.GO)

    def switch_pilot(self) -> None:
        if not self.has_autopilot:
            return
        self._pilot = None if self._pilot else self._new_pilot()
        self._host.speed = 1
        self._host.send(commands.pilot(self.is_piloted))
        self._host.unrank("autopilot")
        self._host.begin()

    def fast_forward(self) -> None:
        """Go to the next rate, and from the fastest back to normal."""
        if self._pilot:
            faster = (rate for rate in FAST_FORWARDS if rate > self._host.speed)
            self._host.speed = next(faster, FAST_FORWARDS[0])
            self._host.refresh()

    def before_tick(self) -> None:
        state = self._run.state
        self.steered.clear()
        for snake in state.snakes[: state.options.humans]:
            if snake.sprinting != (snake.seat in self._sprint_keys.values()):
                self._host.send(commands.sprint(not snake.sprinting), snake.seat)
        if self._pilot and self._was_paused:
            self._pilot = self._new_pilot()
        self._was_paused = False
        if self._pilot:
            for seat, command in self._pilot.decide(state):
                self._host.send(command, seat)

    def after_tick(self) -> None:
        """Hurry through a round that only bots are left in, once the last crash has sunk in."""
        state = self._run.state
        people = state.snakes[: state.options.humans]
        if people and not self._pilot:
            are_out = all(one.crash and state.clock > one.crashed_at + TICK_RATE for one in people)
            self._host.speed = _BOTS_ALONE if are_out and state.phase == Phase.PLAYING else 1

    def _shift_speed(self, way: int) -> None:
        """Go to the next speed above or below the pace of the moment, which Auto's lies between."""
        paces, now = self._run.options.tuning.paces, self._run.state.pace_at(self.speed)
        beyond = [speed for speed, pace in enumerate(paces, 1) if (pace - now) * way > 0]
        may_be_auto = self._context.keys.on_gamepad and not self._host.has_begun
        if may_be_auto and way < 0 and self.speed in (AUTO, 1):
            self.set_speed(AUTO)  # a gamepad has no button of its own for it
        elif beyond:
            self.set_speed(min(beyond) if way > 0 else max(beyond))

    def _steer(self, seat: Seat, direction: Direction) -> None:
        host, state = self._host, self._run.state
        if len(state.snakes) > 1 and state.phase == Phase.WAITING:
            self.start()
        if not state.options.humans or state.snakes[seat].crash:
            return
        if self._pilot:  # taking the wheel is as good as asking for it
            self.switch_pilot()
        # In a countdown the last key counts, so that no string of turns builds up.
        is_counting = host.has_begun and not (host.is_running and state.phase != Phase.COUNTDOWN)
        snake = self.steered.get(seat, state.snakes[seat])
        snake = replace(snake, turns=[] if is_counting else list(snake.turns))
        if queue_turn(snake, direction):
            self.steered[seat] = snake
            host.begin()
            host.send((commands.aim if is_counting else commands.steer)(direction), seat)

    def _new_pilot(self) -> Controller[State]:
        options, seed = self._run.options, self._run.seed
        if options.mode == "versus":
            return Rivals(options.model_copy(update={"skill": "hard"}), seed, [0])
        return Autopilot(options, seed)
