"""What the player did, in the same few shapes whatever the device."""

from pathlib import Path
from typing import Literal, NamedTuple, TypeAlias

Point: TypeAlias = tuple[int, int]
"""In the canvas's pixels."""
MouseButton: TypeAlias = Literal["left", "middle", "right"]


_INTENTS = {
    **{name: name for name in ("up", "down", "left", "right", "home", "end", "pageup", "pagedown")},
    **{f"pad-{name}": name for name in ("up", "down", "left", "right")},
    **dict.fromkeys(("return", "space", "pad-a"), "accept"),
    **dict.fromkeys(("escape", "pad-b"), "back"),
    "tab": "next",
    "pad-rb": "next",
    "pad-lb": "previous",
}


class Key(NamedTuple):
    """A key, or a gamepad's button such as `pad-a`.

    A key that types is named by its position on a US keyboard, and any other by what it means.
    With Ctrl or Cmd held it is named like `ctrl+s`, so that a shortcut matches no binding.
    """

    name: str
    down: bool = True
    repeat: bool = False
    shift: bool = False
    shortcut: str = ""
    """The letter that was typed with Ctrl or Cmd held."""
    pad: int | None = None
    """Which gamepad, counted from 0 in the order they were plugged in."""

    @property
    def pressed(self) -> bool:
        return self.down and not self.repeat

    @property
    def is_shortcut(self) -> bool:
        return self.name.startswith("ctrl+")

    @property
    def intent(self) -> str | None:
        """What the key means in a menu."""
        intent = _INTENTS.get(self.name) if self.down else None
        if self.repeat and intent in ("accept", "back"):
            return None
        return "previous" if intent == "next" and self.shift else intent


class Move(NamedTuple):
    """The pointer has moved."""

    pos: Point


class Click(NamedTuple):
    """A mouse button going down, or coming up again."""

    pos: Point
    button: MouseButton
    down: bool


class Wheel(NamedTuple):
    """In notches."""

    pos: Point
    up: float
    right: float = 0


class Stick(NamedTuple):
    """A gamepad's left stick, from -1 to 1. Pushed far, it also presses `pad-up` and the like."""

    pad: int
    x: float
    y: float


class Typed(NamedTuple):
    text: str
    composing: bool = False
    """Whether this is an input method's unfinished text, such as pinyin."""


class Interrupted(NamedTuple):
    """The window lost the focus, or a gamepad was unplugged."""

    unplugged: bool = False


class Dropped(NamedTuple):
    path: Path


Input: TypeAlias = Key | Move | Click | Wheel | Stick | Typed | Interrupted | Dropped
