"""Turns pygame's keyboard and mouse events into ours."""

import math
from collections.abc import Callable, Iterator, Mapping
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

_BUTTONS: Mapping[int, MouseButton] = {1: "left", 2: "middle", 3: "right"}
_LATIN = range(ord("!"), 0x250)  # keyboards for other scripts have the US letters as well
_FOCUS_CLICK_SECONDS = 0.05
_DOUBLE_CLICK_SECONDS, _DOUBLE_CLICK_PIXELS = 0.35, 6


class Devices:
    def __init__(self, engrave: Callable[[str, str], None]) -> None:
        """`engrave` is told the character that is printed on each key that is pressed."""
        self._engrave = engrave
        self._held_keys: set[str] = set()
        self._held_buttons: set[MouseButton] = set()
        self._pointer: Point = (0, 0)
        self._now = 0.0
        self._refocused_at: float | None = -math.inf
        self._last_click: tuple[Point, float] = ((0, 0), -math.inf)
        self._drops_double_click = False

    def pass_time(self, seconds: float) -> None:
        self._now += seconds

    def spend_click(self) -> None:
        """The screen has changed under the pointer, so the rest of a double click is dropped."""
        self._drops_double_click = True

    def translate(self, event: pygame.Event, density: float) -> Iterator[Input]:
        """`density` is the number of pixels to one of the window's points."""
        if event.type in (pygame.MOUSEMOTION, pygame.MOUSEBUTTONDOWN, pygame.MOUSEBUTTONUP):
            self._pointer = (int(event.pos[0] * density), int(event.pos[1] * density))
        match event.type:
            case pygame.KEYDOWN | pygame.KEYUP if event.scancode in KEY_NAMES:
                yield self._key(event)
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
                yield Wheel(self._pointer, event.precise_y, event.precise_x)
            case pygame.TEXTINPUT | pygame.TEXTEDITING:
                yield Typed(event.text, composing=event.type == pygame.TEXTEDITING)
            case pygame.DROPFILE:
                yield Dropped(Path(event.file))
            case pygame.WINDOWFOCUSLOST | pygame.WINDOWMINIMIZED:
                yield Interrupted()
                yield from (Key(name, down=False) for name in sorted(self._held_keys))
                self._held_keys.clear()
                self._refocused_at = None
            case pygame.WINDOWFOCUSGAINED if self._refocused_at is None:
                self._refocused_at = self._now

    def _key(self, event: pygame.Event) -> Key:
        name, down = KEY_NAMES[event.scancode], event.type == pygame.KEYDOWN
        self._drops_double_click = False  # no double click has a key in it
        repeat = down and name in self._held_keys
        (self._held_keys.add if down else self._held_keys.discard)(name)
        letter = chr(event.key) if ord("a") <= event.key <= ord("z") else name
        if event.key in _LATIN and chr(event.key).isprintable():
            self._engrave(name, chr(event.key))
        # AltGr arrives as Ctrl with Alt on Windows, and types a character.
        commands = event.mod & (pygame.KMOD_CTRL | pygame.KMOD_GUI) and not (
            event.mod & pygame.KMOD_ALT
        )
        shift = bool(event.mod & pygame.KMOD_SHIFT)
        return Key(name, down, repeat, shift, letter if commands else "")

    def _is_intended(self) -> bool:
        """False for a click that gave the window its focus, or doubled one on an earlier screen."""
        if self._refocused_at is not None and self._now - self._refocused_at < _FOCUS_CLICK_SECONDS:
            return False
        place, moment = self._last_click
        is_near = math.dist(place, self._pointer) <= _DOUBLE_CLICK_PIXELS
        return not (
            self._drops_double_click and is_near and self._now - moment < _DOUBLE_CLICK_SECONDS
        )
