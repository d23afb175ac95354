"""The one event of Arbiter's AVF that ms-toollib cannot play."""

import re

_SHIFT_DOWN, _LEFT_DOWN, _LEFT_UP, _MIDDLE_DOWN, _MIDDLE_UP = 11, 3, (5, 21), 33, 65
_EVENT_BYTES = 8
_FIRST_EVENT = re.compile(rb"\|B\d+T[\d.,]+\].*?(.[\x00\x01]\x01)", re.DOTALL)
"""It comes after the 3BV and the time, and is known by its second, which counts from 1."""


def without_shift_chords(data: bytes) -> bytes:
    """Each becomes a click of the middle button, which does the same."""
    if not (first := _FIRST_EVENT.search(data)):
        return data
    changed, has_shift = bytearray(data), False
    for at in range(first.start(1), len(data) - _EVENT_BYTES, _EVENT_BYTES):
        if not (data[at + 2] or data[at + 6]):  # no second: the events have ended
            break
        if data[at] == _SHIFT_DOWN:
            changed[at], has_shift = _MIDDLE_DOWN, True
        elif has_shift and data[at] in _LEFT_UP:
            changed[at], has_shift = _MIDDLE_UP, False
        elif data[at] == _LEFT_DOWN:
            has_shift = False
    return bytes(changed)
