"""A game's rules and its keys, as they are bound now."""

from collections.abc import Sequence

from engine.shell.canvas import BODY, CAPTION, Style
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.scene import Push
from engine.widgets import Button, Column, KeyCap, Label, Row, Screen, Scroll, Space, Widget, page
from scenes import actions, places
from scenes.cabinet import AnyCabinet, Control


class Help(Screen):
    def __init__(self, context: Context, cabinet: AnyCabinet) -> None:
        super().__init__(context)
        self.game, self._cabinet = cabinet.id, cabinet

    def build(self) -> Widget:
        t = self.context.t
        paragraphs = t(f"{self.game}.rules").split("\n")
        rules = [Label(text, BODY, wrap=True) for text in paragraphs if text]
        shared = [Control.of(self.context, action, every=True) for action in actions.EVERY_GAME]
        shared.append(Control("F11", t("settings.fullscreen")))
        controls = [*map(self._control, [*self._cabinet.controls(self.context), *shared])]
        settings = Push(places.Settings(self.game))
        return page(
            self,
            t(f"{self.game}.title"),
            Row(self._panel("play.rules", rules, 12), self._panel("play.keys", controls, 7)).sized(
                grow=1
            ),
            beside=Button(t("play.change-keys"), lambda: self.go(settings), "settings"),
        )

    def on_input(self, event: Input) -> None:
        if self.context.keys.pressed(event, actions.HELP):
            self.back()
        else:
            super().on_input(event)

    def _control(self, control: Control) -> Widget:
        cap = Column(Row(Space(), KeyCap(control.keys), gap=0))
        return Row(cap.sized(grow=2), Label(control.does, Style(14), wrap=True).sized(grow=3))

    def _panel(self, title: str, lines: Sequence[Widget], gap: float) -> Widget:
        heading = Label(self.context.t(title), CAPTION, self.accent)
        return Column(heading, Scroll(Column(*lines, gap=gap)), pad=18, panel=True).sized(grow=1)
