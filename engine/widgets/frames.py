"""The two frames that screens come in: a full page, and a dialog over another scene."""

from collections.abc import Callable

from engine.shell.canvas import HEADING, TITLE
from engine.shell.context import Context
from engine.shell.scene import Pop
from engine.widgets.base import Widget
from engine.widgets.button import HEIGHT, Button
from engine.widgets.label import Icon, Label
from engine.widgets.layout import Column, Float, Layers, Row, Space
from engine.widgets.screen import Screen


def page(
    screen: Screen,
    title: str,
    *body: Widget | None,
    beside: Widget | None = None,
    width: float = 1000,
) -> Widget:
    """A back button and a title, with the body below, no wider than reads well."""
    back = Button("", screen.back, "back", tip=screen.context.t("common.back"))
    heading = Row(back.sized(HEIGHT, HEIGHT), Label(title, TITLE).sized(grow=1), beside, gap=16)
    return Column(Column(heading, *body, gap=16).sized(width, grow=1), pad=24)


def dialog(title: str, *body: Widget | None, width: float = 420) -> Widget:
    """For a screen that sets `is_overlay`."""
    heading = Label(title, HEADING, align="center", wrap=True)
    return Layers(Float(Column(heading, *body, pad=24, panel=True).sized(width), pad=12))


def nothing_yet(screen: Screen, icon: str, advice: str, action: Button | None = None) -> Widget:
    """What stands in for an empty list: how to fill it."""
    muted = screen.context.canvas.theme.muted
    advice_label = Label(advice, colour=muted, align="center", wrap=True).sized(420)
    parts = [Icon(icon, 72, screen.accent), advice_label, action and action.sized(220)]
    return Column(Space(), *parts, Space(), gap=18, pad=16, panel=True).sized(grow=1)


def labelled(text: str, control: Widget) -> Widget:
    """A line of a form."""
    return Row(Label(text, wrap=True).sized(grow=1), control.sized(height=38, grow=1.6))


class Confirm(Screen):
    """Asks before something is lost. The focus starts on the harmless answer."""

    is_overlay = True

    def __init__(
        self,
        context: Context,
        title: str,
        message: str,
        verb: str,
        action: Callable[[], object],
    ) -> None:
        super().__init__(context)
        self._title, self._message, self._verb = title, message, verb
        self._action = action

    def build(self) -> Widget:
        cancel = Button(self.context.t("common.cancel"), self.back)
        agree = Button(self._verb, self._agree, kind="danger")
        muted = self.context.canvas.theme.muted
        return dialog(
            self._title,
            Label(self._message, colour=muted, align="center", wrap=True),
            Row(cancel.sized(grow=1), agree.sized(grow=1)),
        )

    def _agree(self) -> None:
        self.go(Pop())
        self._action()
