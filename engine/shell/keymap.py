"""Which keys do what, after the player's own changes."""

import re
from collections.abc import Collection, Iterable
from typing import NamedTuple

from engine.shell.events import Input, Key
from engine.store.settings import SettingsFile

_LABELS = {
    **{"up": "↑", "down": "↓", "left": "←", "right": "→", "escape": "Esc", "return": "Enter"},
    **{"lshift": "L Shift", "rshift": "R Shift", "lctrl": "L Ctrl", "rctrl": "R Ctrl"},
    **{"lalt": "L Alt", "ralt": "R Alt", "pageup": "PgUp", "pagedown": "PgDn", "grave": "`"},
    **{"minus": "-", "equals": "=", "leftbracket": "[", "rightbracket": "]", "backslash": "\\"},
    **{"semicolon": ";", "apostrophe": "'", "comma": ",", "period": ".", "slash": "/"},
    **{"kp_plus": "Num +", "kp_minus": "Num -", "lb": "LB", "rb": "RB", "lt": "LT", "rt": "RT"},
    **{"ls": "LS", "rs": "RS"},
}


class Action(NamedTuple):
    """Something that a key does. The player can rebind it."""

    id: str
    """Also the key of its name in `assets/text`."""
    keys: tuple[str, ...]
    """The defaults, for the keyboard and the gamepad: `("up", "w", "pad-up")`."""
    mode: str = ""
    """Names the one way of playing that uses it, such as a split screen, if not all do."""

    def may_share_a_key(self, other: "Action") -> bool:
        return bool(self.mode and other.mode) and self.mode != other.mode


def is_pad(key: str) -> bool:
    return key.startswith("pad-")


class Keymap:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        self.on_gamepad = False
        """Whether a gamepad was used last, so that hints should name its buttons."""
        self.space_label = "Space"
        """The one key with no word on it is named in the player's language."""

    def check(self, known: Collection[str]) -> None:
        """Read hand-edited bindings in any letter case, and reset one that names no key."""
        for action, keys in self._settings.now.bindings.items():
            tidy = tuple(key.strip().lower() for key in keys)
            if all(key in known for key in tidy):
                self._settings.put("bindings", action, tidy)
            else:
                self._settings.reset("bindings", action)

    def keys(self, action: Action) -> tuple[str, ...]:
        return self._settings.now.bindings.get(action.id, action.keys)

    @property
    def rebound(self) -> set[str]:
        """The keys of every action that the player has changed."""
        return {key for keys in self._settings.now.bindings.values() for key in keys}

    def action(self, event: Input, among: Iterable[Action]) -> Action | None:
        """The action of a key that is going down, repeating or coming up."""
        if not isinstance(event, Key):
            return None
        return next((action for action in among if event.name in self.keys(action)), None)

    def pressed(self, event: Input, action: Action) -> bool:
        return isinstance(event, Key) and event.pressed and event.name in self.keys(action)

    def label(self, action: Action, *, every: bool = False) -> str:
        """What to press for an action: its first key, or every one, on the device in use."""
        shown = self.in_hand(action) or self.keys(action)
        return " / ".join(map(self.key_label, shown if every else shown[:1])) or "—"

    def has(self, action: Action) -> bool:
        """Whether the device in use has a key for an action."""
        return bool(self.in_hand(action))

    def in_hand(self, *actions: Action) -> tuple[str, ...]:
        """Those of their keys that are on the device in use."""
        keys = (key for action in actions for key in self.keys(action))
        return tuple(key for key in keys if is_pad(key) == self.on_gamepad)

    def tip(self, text: str, action: Action) -> str:
        return f"{text} ({self.label(action)})" if self.has(action) else text

    def key_label(self, key: str) -> str:
        if engraved := self._settings.now.key_labels.get(key):
            return engraved
        if key == "space":
            return self.space_label
        key = key.removeprefix("pad-")
        return _LABELS.get(key, re.sub("^kp_?", "num ", key).title())

    def engrave(self, key: str, character: str) -> None:
        """Remember what a key has turned out to say: SDL cannot be asked from pygame."""
        known, seen = self.key_label(key), character.upper()
        if len(known) == len(seen) == 1 and known != seen:
            self._settings.put("key_labels", key, seen)

    def bind(self, action: Action, keys: Iterable[str]) -> None:
        self._settings.put("bindings", action.id, tuple(dict.fromkeys(keys)))

    def reset(self, actions: Iterable[Action]) -> None:
        ids = {action.id for action in actions}
        kept = {name: keys for name, keys in self._settings.now.bindings.items() if name not in ids}
        self._settings.change(bindings=kept)
