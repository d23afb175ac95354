"""Turns pygame's keyboard and mouse events into ours."""

import math
import sys
from collections.abc import Callable, Container, Iterator, Mapping
from pathlib import Path

import pygame

from engine.shell.events import (
    Click,
    Dropped,
    Input,
    Interrupted,
    Key,
    MouseButton,
    Move,
    Point,
    Typed,
    Wheel,
)

KEY_NAMES: Mapping[int, str] = {
    code: name.removeprefix("KSCAN_").lower()
    for name, code in vars(pygame.constants).items()
    if name.startswith("KSCAN_")
} | {pygame.KSCAN_KP_ENTER: "return"}

_MEANINGS: Mapping[int, str] = {
    **{code | 1 << 30: name for code, name in KEY_NAMES.items()},  # how SDL numbers most of them
    pygame.K_ESCAPE: "escape",
    pygame.K_RETURN: "return",
    pygame.K_BACKSPACE: "backspace",
    pygame.K_DELETE: "delete",
    pygame.K_TAB: "tab",
    pygame.K_SPACE: "space",
}
"""The keys that type no letter, by key code, which follows a player's remapping."""
_WITHOUT_NUM_LOCK = {
    **{"kp8": "up", "kp2": "down", "kp4": "left", "kp6": "right", "kp_period": "delete"},
    **{"kp7": "home", "kp1": "end", "kp9": "pageup", "kp3": "pagedown", "kp0": "insert"},
}
KEYPAD = frozenset(_WITHOUT_NUM_LOCK)
_MODIFIER_BITS = {
    **{"lctrl": pygame.KMOD_LCTRL, "lalt": pygame.KMOD_LALT, "lgui": pygame.KMOD_LGUI},
    **{"rctrl": pygame.KMOD_RCTRL, "ralt": pygame.KMOD_RALT, "rgui": pygame.KMOD_RGUI},
}
_COMMAND = pygame.KMOD_CTRL | pygame.KMOD_GUI
FULL_SCREEN = "f11"
"""Alt+Enter and Ctrl+Cmd+F arrive under this name too: on a Mac, F11 shows the desktop."""

_BUTTONS: Mapping[int, MouseButton] = {1: "left", 2: "middle", 3: "right"}
_LATIN = range(ord("!"), 0x250)  # keyboards for other scripts have the US letters as well
_FOCUS_CLICK_SECONDS = 0.05
_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_PIXELS = 0.35, 6


class Devices:
    def __init__(self, engrave: Callable[[str, str], None]) -> None:
        """`engrave` is told the character that is printed on each key that is pressed."""
        self._engrave = engrave
        self.age = 0
        """How many nanoseconds before the frame the event that is being handled came."""
        self._held_keys: dict[int, str] = {}
        """The name that each went down under, by scancode. It keeps that name until it is up."""
        self._last_pressed = 0
        self._held_buttons: set[MouseButton] = set()
        self._pointer: Point = (0, 0)
        self._now = 0.0
        self._refocused_at: float | None = -math.inf
        self._last_click: tuple[Point, float] = ((0, 0), -math.inf)
        self._drops_double_click = False

    @property
    def repeating_key(self) -> str | None:
        """The key that the system would be typing again and again: the last pressed, if held."""
        return self._held_keys.get(self._last_pressed)

    def pass_time(self, seconds: float) -> None:
        self._now += seconds

    def spend_click(self) -> None:
        """The screen has changed under the pointer, so the rest of a double click is dropped."""
        self._drops_double_click = True

    def translate(
        self, event: pygame.Event, density: float, bound: Container[str]
    ) -> Iterator[Input]:
        """`density` is the number of pixels to one of the window's points.

        A modifier among the `bound` keys is one of the player's controls, and makes no shortcut.
        """
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = (int(event.pos[0] * density), int(event.pos[1] * density))
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEY_NAMES:
                yield from self._key(event, bound)
            case pygame.MOUSEMOTION:
                yield Move(self._pointer)
            case pygame.MOUSEBUTTONDOWN if event.button in _BUTTONS and self._is_intended():
                self._last_click, self._drops_double_click = (self._pointer, self._now), False
                self._held_buttons.add(_BUTTONS[event.button])
                yield Click(self._pointer, _BUTTONS[event.button], down=True)
            case pygame.MOUSEBUTTONUP if _BUTTONS.get(event.button) in self._held_buttons:
                self._held_buttons.remove(_BUTTONS[event.button])
                yield Click(self._pointer, _BUTTONS[event.button], down=False)
            case pygame.MOUSEWHEEL:
                # pygame drops the events that add up to no whole notch, and with them most of
                # a touchpad's precise values.
                yield Wheel(self._pointer, event.y, event.x)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                yield Typed(event.text, composing=event.type == pygame.TEXTEDITING)
            case pygame.DROPFILE:
                yield Dropped(Path(event.file))
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                yield Interrupted()
                yield from (Key(name, down=False) for name in self._held_keys.values())
                self._held_keys.clear()
                self._refocused_at = None
            case pygame.WINDOWFOCUSGAINED if self._refocused_at is None:
                self._refocused_at = self._now

    def _key(self, event: pygame.Event, bound: Container[str]) -> Iterator[Key]:
        name = _MEANINGS.get(event.key) or KEY_NAMES[event.scancode]
        # A Mac has no Num Lock, and its keypad always types.
        if not (event.mod & pygame.KMOD_NUM or name in bound or sys.platform == "darwin"):
            name = _WITHOUT_NUM_LOCK.get(name, name)
        letter = chr(event.key) if ord("a") <= event.key <= ord("z") else name
        self._drops_double_click = False  # no double click has a key in it
        if event.key in _LATIN and chr(event.key).isprintable():
            self._engrave(name, chr(event.key))
        down, repeat = event.type == pygame.KEYDOWN, event.scancode in self._held_keys
        if not down:
            name = self._held_keys.pop(event.scancode, name)
        elif repeat:
            name = self._held_keys[event.scancode]
        else:
            self._last_pressed = event.scancode
            if not (name := _with_modifiers(name, letter, event.mod, bound)):
                return
            self._held_keys[event.scancode] = name
        # AltGr arrives as Ctrl with Alt on Windows, and types a character.
        commands = event.mod & _COMMAND and not event.mod & pygame.KMOD_ALT
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        yield Key(name, down, down and repeat, shift, letter if commands else "")

    def _is_intended(self) -> bool:
        """False for a click that gave the window its focus, or doubled one on an earlier screen."""
        if self._refocused_at is not None and self._now - self._refocused_at < _FOCUS_CLICK_SECONDS:
            return False
        place, moment = self._last_click
        is_near = math.dist(place, self._pointer) <= _DOUBLE_CLICK_PIXELS
        return not (
            self._drops_double_click and is_near and self._now - moment < _DOUBLE_CLICK_SECONDS
        )


def _with_modifiers(name: str, letter: str, held: int, bound: Container[str]) -> str:
    """The name of a key that is pressed with modifiers held, or none if it is the system's."""
    held &= sum(bit for key, bit in _MODIFIER_BITS.items() if key not in bound)
    if not held or name in _MODIFIER_BITS:
        return name
    if held & pygame.KMOD_ALT:
        return FULL_SCREEN if name == "return" else ""
    if letter == "f" and held & pygame.KMOD_CTRL and held & pygame.KMOD_GUI:
        return FULL_SCREEN
    return f"ctrl+{letter}"
