"""The arena's keys."""

from collections.abc import Mapping
from typing import NamedTuple

from engine.shell.keymap import Action

_WAYS = {"up": -1j, "down": 1j, "left": -1 + 0j, "right": 1 + 0j}
_LETTERS = {"up": "w", "left": "a", "down": "s", "right": "d"}

SPLIT = Action("arena.action.split", ("space", "pad-a", "pad-rt"))
EJECT = Action("arena.action.eject", ("w", "pad-x", "pad-lt"), "alone")
MOVES = {Action(f"arena.action.{name}", (name, f"pad-{name}")): way for name, way in _WAYS.items()}
DOUBLE_SPLIT = Action("arena.action.double-split", ("f", "pad-b"))
FULL_SPLIT = Action("arena.action.full-split", ("t",))
LAST_SECONDS = Action("arena.action.last-seconds", ("r",))
ZOOM_IN = Action("arena.action.zoom-in", ("equals", "pad-rb"))
ZOOM_OUT = Action("arena.action.zoom-out", ("minus", "pad-lb"))
WATCH_NEXT = Action("arena.action.watch-next", ("e", "pad-y"), "watching")
WATCH_PREVIOUS = Action("arena.action.watch-previous", ("q",))
WATCH_LEADER = Action("arena.action.watch-leader", ("l",))
WHOLE_MAP = Action("arena.action.whole-map", ("m",))
SIGNALS = (
    Action("arena.action.feed", ("1", "pad-y"), "playing"),
    Action("arena.action.come", ("2", "pad-ls")),
    Action("arena.action.run", ("3", "pad-rs")),
)
"""In the order of `games.arena.signals.Call`."""


class Layout(NamedTuple):
    """What one person plays with. On a gamepad, everyone has the buttons of `ALONE`."""

    moves: Mapping[Action, complex]
    split: Action
    eject: Action
    has_mouse: bool = True
    pad: int | None = None
    """None for whichever is used first."""
    multiple_splits: tuple[Action, ...] = ()
    signals: tuple[Action, ...] = SIGNALS

    @property
    def actions(self) -> tuple[Action, ...]:
        return self.split, self.eject, *self.multiple_splits, *self.moves, *self.signals


ALONE = Layout(MOVES, SPLIT, EJECT, multiple_splits=(DOUBLE_SPLIT, FULL_SPLIT))
LEFT = Layout(
    {
        Action(f"arena.action.left-{name}", (key,), "split screen"): _WAYS[name]
        for name, key in _LETTERS.items()
    },
    SPLIT,
    Action("arena.action.left-eject", ("c", "lshift"), "split screen"),
    has_mouse=False,
    pad=0,
)
RIGHT = Layout(
    MOVES,
    Action("arena.action.right-split", ("return",)),
    Action("arena.action.right-eject", ("slash", "rshift")),
    pad=1,
    signals=tuple(
        Action(f"arena.action.right-{name}", (key,))
        for name, key in (("feed", "8"), ("come", "9"), ("run", "0"))
    ),
)
SIDE_BY_SIDE = (LEFT, RIGHT)

WATCHING = (WATCH_NEXT, WATCH_PREVIOUS, WATCH_LEADER, WHOLE_MAP)
ALL = tuple(
    dict.fromkeys(
        (*ALONE.actions, ZOOM_IN, ZOOM_OUT, *WATCHING, LAST_SECONDS, *LEFT.actions, *RIGHT.actions)
    )
)
