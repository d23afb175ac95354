"""Input to commands: steering, sprinting, the speed and the autopilot."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from engine.shell.events import Input, Key
from engine.shell.keymap import Action
from games.protocol import CUSTOM, Library, Seat
from games.snake import commands
from games.snake.bots.autopilot import Autopilot
from games.snake.commands import Verb
from games.snake.grid import Cell, Direction
from games.snake.levels import load_level
from games.snake.modes import FIXED_SPEEDS
from games.snake.movement import queue_turn
from games.snake.options import AUTO, TICK_RATE, Options
from games.snake.state import Phase, Snake, State
from scenes.places import NewGame
from scenes.snake import actions, ghost
from scenes.stage import Host
from scenes.starting import once_more

FAST_FORWARDS = (1, 4, 16, 64)
_BOTS_ALONE = 3


class SnakeControls:
    def __init__(self, host: Host[Options, State]) -> None:
        self._host, self._run, self._context = host, host.run, host.context
        self.speed = self._run.state.speed
        """As last chosen. The rules hear of it in their next tick."""
        self.speeds = _allowed_speeds(self._run.options, self._context.library)
        self.steered: dict[Seat, Snake] = {}
        """Snakes as they will be aimed after the next tick, to be shown before it comes."""
        self._sprint_keys: dict[tuple[str, int | None], Seat] = {}
        self._session = host.session

    @property
    def has_autopilot(self) -> bool:
        """With several people at the keyboard, it would not be clear whose snake is meant."""
        return list(self._session.seats) == [self._run.viewer] and self._host.policy.has_autopilot

    @property
    def may_set_speed(self) -> bool:
        is_fixed = self._run.options.goal is not None and self._host.has_begun
        return len(self.speeds) > 1 and not is_fixed

    @property
    def is_piloted(self) -> bool:
        return self._run.occupant(self._run.viewer).kind == "autopilot"

    @property
    def planned_path(self) -> Sequence[Cell]:
        """From the head onwards."""
        run, pilot = self._run, self._run.bot(self._run.viewer)
        if run.is_over or not isinstance(pilot, Autopilot):
            return ()
        return [run.state.solo.head, *pilot.planned_path()]

    @property
    def shows_path(self) -> bool:
        return self._context.preference(actions.SHOWS_PATH, True)

    def handle(self, event: Input) -> None:
        action = self._context.keys.action(event, actions.TIMED)
        if action == actions.RETRY:
            self._retry(event)
            return
        if action is None or not isinstance(event, Key) or self._run.is_over:
            return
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
        elif event.pressed and self._host.policy.may_pause:
            handlers[action]()

    def start_or_pause(self) -> None:
        if not self._host.has_begun:
            self.start()
        elif self._host.is_paused:
            self._host.resume()
        else:
            self._host.pause()

    def set_speed(self, speed: int) -> None:
        """A time attack's speed is part of its set-up, so another speed is another game."""
        run = self._run
        if speed not in self.speeds:
            return
        if run.options.goal is None:
            self.speed = speed
            self._host.send(commands.set_speed(speed))
            self._host.refresh()
        elif self.may_set_speed and speed != self.speed:
            options = run.options.model_copy(update={"speed": speed})
            self._host.restart(NewGame("snake", options=options))

    def switch_path(self) -> None:
        self._context.prefer(actions.SHOWS_PATH, not self.shows_path)
        self._host.refresh()

    def restart(self) -> None:
        """The next game keeps the speed that this one came to, and a race keeps its ghost."""
        run = self._run
        is_own_level = run.options.mode == "campaign" and run.level == CUSTOM
        speed = run.options.speed if is_own_level else self.speed  # nothing else holds its speed
        options = run.options.model_copy(update={"speed": speed})
        if ghost.REASON in run.unranked:
            new = NewGame("snake", options=options, seed=run.seed, unranked=(ghost.REASON,))
        else:
            new = replace(once_more(run, self._session.seats), options=options)
        self._host.restart(new)

    def _retry(self, event: Input) -> None:
        """R lies near WASD, so it ends only a game against the clock, which is quickly redone."""
        run = self._run
        is_cheap = run.is_over or run.mode.score.lowest_is_best
        if is_cheap and self._context.keys.pressed(event, actions.RETRY):
            self.restart()

    def _press(self, key: Key, action: Action) -> None:
        """A steering key or a sprint key, going down or coming up."""
        seats = self._session.seats or [self._run.viewer]
        pads = actions.pad_players(len(seats))
        for player, ways in enumerate(actions.STEERING):
            whose = player if key.pad is None else dict(enumerate(pads)).get(key.pad, key.pad)
            if whose >= len(seats) > 1:
                continue
            seat = seats[min(whose, len(seats) - 1)]
            if action in ways and key.pressed:
                self._steer(seat, ways[action])
            elif action == actions.SPRINT[player] and key.down:
                self._sprint_keys[key.name, key.pad] = seat
            elif action == actions.SPRINT[player]:
                self._sprint_keys.pop((key.name, key.pad), None)

    def let_go(self) -> None:
        """Called in a pause, since a key that comes up while a menu is open is never heard of."""
        self._sprint_keys.clear()

    def start(self) -> None:
        self._host.begin()
        self._host.send(commands.START)

    def switch_pilot(self) -> None:
        if not self.has_autopilot or not (self.is_piloted or self._host.may_unrank("autopilot")):
            return
        self._hand_over(to_autopilot=not self.is_piloted)
        self._host.speed = 1
        if not self._host.has_begun and self._run.options.seats > 1:
            self.start()
        self._host.begin()

    def fast_forward(self) -> None:
        """Go to the next rate, and from the fastest back to normal."""
        if self.is_piloted:
            faster = (rate for rate in FAST_FORWARDS if rate > self._host.speed)
            self._host.speed = next(faster, FAST_FORWARDS[0])
            self._host.refresh()

    def before_tick(self) -> None:
        self.steered.clear()
        if any(command[0] == Verb.SPRINT for _, command in self._session.unconfirmed):
            return
        for seat in self._session.seats:
            is_held = seat in self._sprint_keys.values() and self._run.options.goal is None
            if self._run.state.snakes[seat].sprinting != is_held:
                self._host.send(commands.sprint(is_held), seat)

    def after_tick(self) -> None:
        """Hurry through a round that only bots are left in, once the last crash has sunk in."""
        state = self._run.state
        people = [state.snakes[seat] for seat in self._session.seats]
        if people and self._host.policy.may_pause and not self.is_piloted:
            are_out = all(one.crash and state.clock > one.crashed_at + TICK_RATE for one in people)
            self._host.speed = _BOTS_ALONE if are_out and state.phase == Phase.PLAYING else 1

    def _hand_over(self, *, to_autopilot: bool) -> None:
        seat = self._run.viewer
        kind, level = ("autopilot", "hard") if to_autopilot else ("person", None)
        change = {"kind": kind, "level": level}
        self._session.hand_over(seat, self._run.occupant(seat).model_copy(update=change))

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
        if seat not in self._session.seats or state.snakes[seat].crash:
            return
        if self.is_piloted:  # steering takes the snake back
            self.switch_pilot()
        # In a countdown the last key counts, so that no string of turns builds up.
        is_counting = host.has_begun and not (host.is_running and state.phase != Phase.COUNTDOWN)
        snake = self.steered.get(seat, state.snakes[seat])
        snake = replace(snake, turns=[] if is_counting else list(snake.turns))
        if queue_turn(snake, direction):
            self.steered[seat] = snake
            host.begin()
            host.send((commands.aim if is_counting else commands.steer)(direction), seat)


def _allowed_speeds(options: Options, library: Library) -> Sequence[int]:
    """A level may be slowed down but not sped up, since its stars are times."""
    if options.mode == "campaign" and options.stage and options.speed != AUTO:
        number = options.stage.number
        own = int(load_level(number, library)["speed"]) if number else options.speed
        return range(1, max(own, options.speed) + 1)
    return FIXED_SPEEDS if options.goal else (AUTO, *FIXED_SPEEDS)
