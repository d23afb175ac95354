"""The pieces that the strip under the board is made of."""

from collections.abc import Callable

from engine.shell.canvas import Style
from engine.shell.context import Context
from engine.shell.keymap import Action
from engine.widgets import Button, Label, Widget
from scenes.minesweeper import actions, preferences

_SPEECH = Style(14.5)


def speech(context: Context, words: str, *, is_quiet: bool = False) -> Widget:
    colour = context.canvas.theme.muted if is_quiet else None
    return Label(words, _SPEECH, colour, wrap=True).sized(grow=1)


def tool(
    context: Context,
    action: Action,
    act: Callable[[Action], None],
    icon: str,
    *,
    is_lit: bool = False,
    tip: str = "",
) -> Widget:
    """A square button that does what an action's key does."""
    tip = context.keys.tip(tip or context.t(action.id), action)
    button = Button("", lambda: act(action), icon, tip=tip, kind="primary" if is_lit else "plain")
    button.is_default = False
    return button.sized(42, 42)


def swap_tool(context: Context, act: Callable[[Action], None]) -> Widget:
    flags = preferences.SWAPPED.is_on(context)
    tip = context.t(f"minesweeper.status.{'flagging' if flags else 'digging'}")
    return tool(context, actions.SWAP, act, "flag", is_lit=flags, tip=tip)
