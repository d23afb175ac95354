"""Rebinding keys and gamepad buttons."""

from collections.abc import Sequence
from functools import partial

from engine.shell.canvas import CAPTION, Style
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.keymap import Action, is_pad
from engine.shell.scene import Push, Replace
from engine.ticker import SECOND
from engine.widgets import Button, Confirm, Label, Row, Screen, Space, Widget, dialog
from scenes import actions

_SLOT_WIDTH = 104
_DOUBLE_TAP = SECOND // 2


def key_rows(screen: Screen, shown: Sequence[Action], rivals: Sequence[Action]) -> list[Widget]:
    """A row for each action. `rivals` are all the actions that it must not share a key with."""
    context, t, muted = screen.context, screen.context.t, screen.context.canvas.theme.muted

    def bound(action: Action, on_pad: bool) -> list[str]:
        return [key for key in context.keys.keys(action) if is_pad(key) == on_pad]

    slots = {
        on_pad: max([least, *(len(bound(action, on_pad)) for action in shown)])
        for on_pad, least in ((False, 2), (True, 1))
    }

    def slot(action: Action, on_pad: bool, index: int) -> Widget:
        key = next(iter(bound(action, on_pad)[index:]), None)
        capture = partial(Capture, context, action, key, on_pad, rivals)
        text = context.keys.key_label(key) if key else "—"
        button = Button(text, lambda: screen.go(Push(capture())), style=Style(14, bold=True))
        button.name = f"{action.id} {on_pad} {index}"
        return button.sized(_SLOT_WIDTH, 34)

    def heading(key: str, count: int) -> Widget:
        return Label(t(key), CAPTION, muted, "center").sized(count * (_SLOT_WIDTH + 8) - 8)

    headings = heading("settings.keyboard", slots[False]), heading("settings.gamepad", slots[True])
    rows: list[Widget] = [Row(Space(), *headings, gap=8)]
    for action in shown:
        buttons = [
            slot(action, on_pad, index) for on_pad in slots for index in range(slots[on_pad])
        ]
        rows.append(Row(Label(t(action.id), wrap=True).sized(grow=1), *buttons, gap=8))
    reset = Button(t("settings.reset-keys"), lambda: _reset(context, shown, rivals), "restart")
    return [*rows, Row(Space(), reset)]


def _reset(context: Context, shown: Sequence[Action], rivals: Sequence[Action]) -> None:
    """Back to the defaults, and so is any action that gave a key to these or took one."""
    keys, resetting = context.keys, list(shown)

    def took(taker: Action, loser: Action) -> bool:
        return not set(keys.keys(taker)).isdisjoint(loser.keys)

    for action in resetting:
        resetting += [
            r for r in rivals if r not in resetting and (took(r, action) or took(action, r))
        ]
    keys.reset(resetting)
    context.toasts.show(context.t("settings.keys-were-reset"))


class Capture(Screen):
    """Waits for the key that is to take the place of `old`."""

    is_overlay = True

    def __init__(
        self,
        context: Context,
        action: Action,
        old: str | None,
        on_pad: bool,
        rivals: Sequence[Action],
    ) -> None:
        super().__init__(context)
        self._action, self._old, self._on_pad, self._rivals = action, old, on_pad, rivals
        self._waited = 0

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self._waited += elapsed

    @property
    def takes_keys(self) -> bool:
        return False

    def build(self) -> Widget:
        t, device = self.context.t, "button" if self._on_pad else "key"
        clear = Button(t("settings.clear"), self._clear, enabled=self._old is not None)
        ways_out = Row(Button(t("common.cancel"), self.back).sized(grow=1), clear.sized(grow=1))
        note = t("settings.capture-note")
        if self._on_pad and self._old:
            note += "\n" + t("settings.again-clears", key=self.context.keys.key_label(self._old))
        return dialog(
            t(f"settings.press-{device}", action=t(self._action.id)),
            Label(note, colour=self.context.canvas.theme.muted, align="center", wrap=True),
            # A gamepad that tried to reach these would only bind the direction it pressed.
            None if self.context.keys.on_gamepad else ways_out,
        )

    def on_input(self, event: Input) -> None:
        if not (isinstance(event, Key) and event.pressed) or event.is_shortcut:
            return
        if self._on_pad and event.name == self._old:
            if self._waited > _DOUBLE_TAP:  # of the A that opened this
                self._clear()
        elif event.name == "delete":
            self._clear()
        elif event.name in actions.MENU.keys or is_pad(event.name) != self._on_pad:
            self.back()
        else:
            self._offer_key(event.name)

    def _offer_key(self, key: str) -> None:
        context, t = self.context, self.context.t
        users = [a for a in self._rivals if a != self._action and key in context.keys.keys(a)]
        users = [user for user in users if not user.may_share_a_key(self._action)]
        if not users:
            self._bind(key, users)
            self.back()
            return
        names = {"key": context.keys.key_label(key), "action": t(self._action.id)}
        other = ", ".join(_full_name(context, user) for user in users)
        title, text = t("settings.taken", **names), t("settings.taken-by", other=other, **names)
        bind = partial(self._bind, key, users)
        self.go(Replace(Confirm(context, title, text, t("settings.take"), bind)))

    def _bind(self, key: str, taken_from: Sequence[Action]) -> None:
        keys = self.context.keys
        for other in taken_from:
            keys.bind(other, (kept for kept in keys.keys(other) if kept != key))
        now = keys.keys(self._action)
        keys.bind(self._action, [*(key if k == self._old else k for k in now), key])

    def _clear(self) -> None:
        keys = self.context.keys
        keys.bind(self._action, (key for key in keys.keys(self._action) if key != self._old))
        self.back()


def _full_name(context: Context, action: Action) -> str:
    owner = action.id.partition(".")[0]
    name = context.t(action.id)
    return f"{context.t(f'{owner}.title')} · {name}" if owner in context.games else name
