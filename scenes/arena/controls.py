"""Mouse, keys and stick to commands. Whichever was used last does the steering."""

from collections.abc import Iterator

from engine.shell.events import Click, Input, Key, Move, Stick
from engine.shell.keymap import Keymap
from games.arena import commands
from games.arena.measures import UNIT
from games.arena.world import World
from games.protocol import Command
from scenes.arena import actions
from scenes.arena.camera import Lens

_NUDGE = 12  # pixels: a mouse that moves less than this has only been bumped
_FULL_TILT = 420  # world units from the centre, where keys and a stick hold the pointer


class ArenaControls:
    def __init__(self, keys: Keymap) -> None:
        self._keys = keys
        self._mouse: complex | None = None
        self._mouse_steers = False
        self._stick = 0j
        self._held: dict[str, complex] = {}
        self._ejecting: set[str] = set()
        self._taps: list[Command] = []

    def handle(self, event: Input) -> bool:
        """Returns whether the player meant to do something."""
        match event:
            case Move(position):
                return self._point(complex(*position))
            case Stick(_, x, y):
                self._stick = complex(x, y)
                self._mouse_steers &= not self._stick
                return bool(self._stick)
            case Click(position, button, down):
                self._mouse, self._mouse_steers = complex(*position), self._mouse_steers or down
                if button == "right":
                    self._eject(button, down)
                elif button == "left" and down:
                    self._taps.append(commands.SPLIT)
                return down
            case Key():
                return self._press(event)
        return False

    def release(self) -> None:
        """Forget what is held, when its release may never arrive."""
        self._stick = 0j
        self._held.clear()
        self._ejecting.clear()
        self._taps.clear()

    def commands(self, world: World, seat: int, lens: Lens) -> Iterator[Command]:
        """For the next tick. Only what changes something is sent, to keep replays small."""
        taps, self._taps = self._taps, []
        if not world.tally.alive[seat]:
            return
        now = (commands.STEER, int(world.players.direction[seat]), int(world.players.reach[seat]))
        offset = self.offset(lens)
        steer = commands.steer(offset) if offset else (*now[:2], 0)
        if steer != now:
            yield steer
        yield from taps
        can_eject = world.tally.mass[seat] >= world.tuning.eject_mass * UNIT
        if self._ejecting and can_eject and world.tick >= world.players.ejects_at[seat]:
            yield commands.EJECT

    @property
    def has_taps(self) -> bool:
        """Whether a split or a throw is waiting for the next tick."""
        return bool(self._taps)

    def offset(self, lens: Lens) -> complex:
        """Where the player is pointing, from the middle of their balls, in world units."""
        if self._mouse_steers and self._mouse is not None:
            return (self._mouse - complex(*lens.area.center)) / lens.scale
        if self._stick:  # squared, so that a slight tilt is a slow creep
            return self._stick * min(abs(self._stick), 1) * _FULL_TILT
        return sum(set(self._held.values())) * _FULL_TILT

    def _point(self, position: complex) -> bool:
        if self._mouse is not None and abs(position - self._mouse) > _NUDGE:
            self._mouse_steers = True
        if self._mouse is None or self._mouse_steers:
            self._mouse = position
        return self._mouse_steers

    def _press(self, key: Key) -> bool:
        action = self._keys.action(key, (actions.SPLIT, actions.EJECT, *actions.MOVES))
        if action == actions.EJECT:
            self._eject(key.name, key.down)
        elif action == actions.SPLIT and key.pressed:
            self._taps.append(commands.SPLIT)
        elif action in actions.MOVES and key.down:
            self._held[key.name], self._mouse_steers = actions.MOVES[action], False
        else:
            self._held.pop(key.name, None)
        return key.pressed and (action is not None or key.intent == "accept")

    def _eject(self, source: str, down: bool) -> None:
        if not down:
            self._ejecting.discard(source)
        elif source not in self._ejecting:
            self._ejecting.add(source)
            self._taps.append(commands.EJECT)  # so a tap that is shorter than a tick counts
