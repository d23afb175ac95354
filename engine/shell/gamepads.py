"""Gamepads, as keys and a stick. The only module that touches `pygame._sdl2`."""

import contextlib
import math
from collections.abc import Iterator
from dataclasses import dataclass, field

import pygame
from pygame._sdl2 import controller

from engine.shell.events import Input, Interrupted, Key, Stick

_BUTTONS = {
    pygame.CONTROLLER_BUTTON_A: "pad-a",
    pygame.CONTROLLER_BUTTON_B: "pad-b",
    pygame.CONTROLLER_BUTTON_X: "pad-x",
    pygame.CONTROLLER_BUTTON_Y: "pad-y",
    pygame.CONTROLLER_BUTTON_BACK: "pad-back",
    pygame.CONTROLLER_BUTTON_START: "pad-start",
    pygame.CONTROLLER_BUTTON_LEFTSHOULDER: "pad-lb",
    pygame.CONTROLLER_BUTTON_RIGHTSHOULDER: "pad-rb",
    pygame.CONTROLLER_BUTTON_LEFTSTICK: "pad-ls",
    pygame.CONTROLLER_BUTTON_RIGHTSTICK: "pad-rs",
    pygame.CONTROLLER_BUTTON_DPAD_UP: "pad-up",
    pygame.CONTROLLER_BUTTON_DPAD_DOWN: "pad-down",
    pygame.CONTROLLER_BUTTON_DPAD_LEFT: "pad-left",
    pygame.CONTROLLER_BUTTON_DPAD_RIGHT: "pad-right",
}
_TRIGGERS = {
    pygame.CONTROLLER_AXIS_TRIGGERLEFT: "pad-lt",
    pygame.CONTROLLER_AXIS_TRIGGERRIGHT: "pad-rt",
}
PAD_NAMES = (*_BUTTONS.values(), *_TRIGGERS.values())
_DIRECTIONS = {"pad-up": (0, -1), "pad-down": (0, 1), "pad-left": (-1, 0), "pad-right": (1, 0)}
_DEAD_ZONE = 0.2
_PUSH, _LET_GO = 0.6, 0.4  # apart, so that a stick held near the line does not chatter
_REPEAT_DELAY, _REPEAT_INTERVAL = 0.35, 0.07


@dataclass
class _Pad:
    number: int
    stick: list[float] = field(default_factory=lambda: [0.0, 0.0])
    direction: str | None = None
    held: dict[str, float] = field(default_factory=dict)
    """Each held button, with the seconds until it repeats."""


class Gamepads:
    def __init__(self) -> None:
        self._pads: dict[int, _Pad] = {}
        self._open: dict[int, controller.Controller] = {}

    def start(self) -> None:
        with contextlib.suppress(pygame.error):  # the keyboard and mouse still work
            controller.init()

    def translate(self, event: pygame.Event) -> Iterator[Input]:
        match event.type:
            case pygame.CONTROLLERDEVICEADDED:
                with contextlib.suppress(pygame.error):  # unplugged again already
                    device = controller.Controller(event.device_index)
                    instance = device.as_joystick().get_instance_id()
                    self._open[instance] = device
                    self._pad(instance)
            case pygame.CONTROLLERDEVICEREMOVED if event.instance_id in self._pads:
                self._open.pop(event.instance_id, None)
                pad = self._pads.pop(event.instance_id)
                yield Interrupted(unplugged=True)
                yield Stick(pad.number, 0, 0)
                yield from (Key(name, down=False, pad=pad.number) for name in pad.held)
            case pygame.CONTROLLERBUTTONDOWN | pygame.CONTROLLERBUTTONUP:
                down = event.type == pygame.CONTROLLERBUTTONDOWN
                yield from _set(self._pad(event.instance_id), _BUTTONS.get(event.button), down)
            case pygame.CONTROLLERAXISMOTION:
                yield from _tilt(self._pad(event.instance_id), event.axis, event.value / 32768)

    def repeats(self, seconds: float) -> Iterator[Key]:
        for pad in self._pads.values():
            for name in [name for name in pad.held if name in _DIRECTIONS]:
                pad.held[name] -= seconds
                if pad.held[name] <= 0:
                    pad.held[name] = _REPEAT_INTERVAL
                    yield Key(name, repeat=True, pad=pad.number)

    def _pad(self, instance: int) -> _Pad:
        if instance not in self._pads:
            taken = {pad.number for pad in self._pads.values()}
            self._pads[instance] = _Pad(min(set(range(len(taken) + 1)) - taken))
        return self._pads[instance]


def _set(pad: _Pad, name: str | None, down: bool) -> Iterator[Key]:
    if name is None or down == (name in pad.held):
        return
    if down:
        pad.held[name] = _REPEAT_DELAY
    else:
        del pad.held[name]
    yield Key(name, down, pad=pad.number)


def _tilt(pad: _Pad, axis: int, value: float) -> Iterator[Input]:
    if name := _TRIGGERS.get(axis):
        yield from _set(pad, name, value > (_LET_GO if name in pad.held else _PUSH))
    elif axis in (pygame.CONTROLLER_AXIS_LEFTX, pygame.CONTROLLER_AXIS_LEFTY):
        pad.stick[axis - pygame.CONTROLLER_AXIS_LEFTX] = value
        x, y = pad.stick if math.hypot(*pad.stick) > _DEAD_ZONE else (0.0, 0.0)
        reach = {name: x * dx + y * dy for name, (dx, dy) in _DIRECTIONS.items()}
        if pad.direction:
            reach[pad.direction] += _PUSH - _LET_GO
        furthest = max(reach, key=reach.__getitem__)
        if (direction := furthest if reach[furthest] > _PUSH else None) != pad.direction:
            yield from _set(pad, pad.direction, False)
            yield from _set(pad, direction, True)
            pad.direction = direction
        yield Stick(pad.number, x, y)
