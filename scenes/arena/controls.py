"""One person's mouse, keys and stick to commands. Whichever was used last does the steering."""

from collections.abc import Iterator

from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Move, Stick
from games.arena import commands
from games.arena.measures import UNIT
from games.arena.splitting import EJECT_TICKS
from games.arena.world import World
from games.protocol import Command, Seat
from scenes.arena.actions import ALONE, DOUBLE_SPLIT, FULL_SPLIT, Layout
from scenes.arena.camera import Lens
from scenes.arena.preferences import CLICK_SPLITS

_NUDGE = 12  # pixels: a mouse that moves less than this has only been bumped
_FULL_TILT = 420  # world units from the centre, where keys and a stick hold the pointer
_REMOTE_STEER_TICKS = 2
_SPLIT_DELAYS = {DOUBLE_SPLIT: (0, 8), FULL_SPLIT: (0, 4, 8, 12)}
"""In ticks. A half that has flown some way first carries its own half further."""


class ArenaControls:
    def __init__(self, context: Context, layout: Layout, *, is_remote: bool = False) -> None:
        self._context, self._layout = context, layout
        self._steer_ticks = _REMOTE_STEER_TICKS if is_remote else 1
        self._pad = layout.pad
        self._mouse: complex | None = None
        self._mouse_steers = False
        self._stick = 0j
        self._held: dict[str, complex] = {}
        self._ejecting: set[str] = set()
        self._has_tapped_eject = False
        self._signal: Command | None = None
        self._splits: list[int] = []
        """The tick from which each is due."""
        self._tick = self._steers_at = self._ejects_at = 0

    def handle(self, event: Input) -> bool:
        """Returns whether the player meant to do something."""
        if not self.owns(event):
            return False
        match event:
            case Move(position):
                return self._point(complex(*position))
            case Stick(pad, x, y):
                self._stick = complex(x, y)
                if self._stick:
                    self._pad, self._mouse_steers = pad, False
                return bool(self._stick)
            case Click(position, button, down):
                self._mouse, self._mouse_steers = complex(*position), self._mouse_steers or down
                if button == "right":
                    self._eject(button, down)
                elif button == "left" and down and self._context.preference(CLICK_SPLITS.key, True):
                    self._splits.append(self._tick)
                return down
            case Key():
                return self._press(event)
        return False

    def owns(self, event: Input) -> bool:
        """Whether an event comes from one of this player's devices. The keyboard is everyone's."""
        if isinstance(event, Key | Stick):
            return event.pad is None or self._pad in (None, event.pad)
        return self._layout.has_mouse

    def release(self) -> None:
        """Forget what is held, when its release may never arrive."""
        self._stick, self._pad = 0j, self._layout.pad
        self._held.clear()
        self.forget_taps()

    def signal(self, call: int) -> None:
        self._signal = commands.SIGNALS[call]

    def forget_taps(self) -> None:
        self._has_tapped_eject, self._signal = False, None
        self._ejecting.clear()
        self._splits.clear()

    def commands(
        self, world: World, seat: Seat, lens: Lens, steering: Command
    ) -> Iterator[Command]:
        """For the next tick. Only what changes something is sent, to keep replays small."""
        tick, self._tick = self._tick, self._tick + 1
        is_tap, self._has_tapped_eject = self._has_tapped_eject, False
        signal, self._signal = self._signal, None
        if not world.tally.alive[seat]:
            self._splits.clear()
            return
        offset = self.offset(world, seat, lens)
        steer = commands.steer(offset) if offset else (*steering[:2], 0)
        if steer != steering and tick >= self._steers_at:
            self._steers_at = tick + self._steer_ticks
            yield steer
        if self._splits and self._splits[0] <= tick:  # a room takes one a tick
            del self._splits[0]
            yield commands.SPLIT
        can_eject = world.tally.mass[seat] >= world.tuning.eject_mass * UNIT
        if is_tap or (self._ejecting and can_eject and tick >= self._ejects_at):
            self._ejects_at = tick + EJECT_TICKS
            yield commands.EJECT
        if signal and world.options.teams:
            yield signal

    @property
    def has_taps(self) -> bool:
        """Whether a split or a throw is waiting for the next tick."""
        return any(due <= self._tick for due in self._splits) or self._has_tapped_eject

    def is_split_key(self, event: Input) -> bool:
        is_own_press = isinstance(event, Key) and event.pressed and self.owns(event)
        return is_own_press and self._context.keys.pressed(event, self._layout_of(event).split)

    def offset(self, world: World, seat: Seat, lens: Lens) -> complex:
        """Where the player is pointing, from the middle of their balls, in world units."""
        if self._mouse_steers and self._mouse is not None:
            # Only in a drill is the camera not on the player.
            middle = complex(world.tally.centre[seat]) if world.options.drill else lens.centre
            return (self._mouse - lens.pixel(middle)) / lens.scale
        if self._stick:  # squared, so that a slight tilt is a slow creep
            return self._stick * min(abs(self._stick), 1) * _FULL_TILT
        return sum(set(self._held.values())) * _FULL_TILT

    def _layout_of(self, event: Input) -> Layout:
        return ALONE if isinstance(event, Key) and event.pad is not None else self._layout

    def _point(self, position: complex) -> bool:
        if self._mouse is not None and abs(position - self._mouse) > _NUDGE:
            self._mouse_steers = True
        if self._mouse is None or self._mouse_steers:
            self._mouse = position
        return self._mouse_steers

    def _press(self, key: Key) -> bool:
        layout = self._layout_of(key)
        action = self._context.keys.action(key, layout.actions)
        if action and key.pad is not None:
            self._pad = key.pad
        if action == layout.eject:
            self._eject(key.name, key.down)
        elif action == layout.split and key.pressed:
            self._splits.append(self._tick)
        elif action and action in _SPLIT_DELAYS and key.pressed:
            self._splits = [self._tick + delay for delay in _SPLIT_DELAYS[action]]
        elif action and action in layout.signals and key.pressed:
            self.signal(layout.signals.index(action))
        elif action and action in layout.moves and key.down:
            self._held[key.name], self._mouse_steers = layout.moves[action], False
        else:
            self._held.pop(key.name, None)
        return key.pressed and (action is not None or key.intent == "accept")

    def _eject(self, source: str, down: bool) -> None:
        if not down:
            self._ejecting.discard(source)
        elif source not in self._ejecting:
            self._ejecting.add(source)
            self._has_tapped_eject = True  # so a tap that is shorter than a tick counts
