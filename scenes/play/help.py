"""A game's rules and its keys, as they are bound now."""

import sys
from collections.abc import Sequence
from itertools import zip_longest

from engine.shell.canvas import CAPTION, SMALL, Style
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.keymap import Action
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Column,
    KeyCap,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    Still,
    Widget,
    page,
    rows_of,
)
from scenes import actions, places
from scenes.cabinet import AnyCabinet, Control, Sketch


class Help(Screen):
    def __init__(
        self, context: Context, cabinet: AnyCabinet, shared: Sequence[Action] = actions.EVERY_GAME
    ) -> None:
        super().__init__(context)
        self.game, self._cabinet, self._shared = cabinet.id, cabinet, shared
        self._sketches = cabinet.sketches(context)

    def build(self) -> Widget:
        t = self.context.t
        paragraphs = t(f"{self.game}.rules").splitlines()
        canvas = self.context.canvas
        size = (120, 90) if canvas.area.width >= canvas.px(1000) else (96, 72)
        rules = [_rule(*each, size) for each in zip_longest(paragraphs, self._sketches)]
        controls = [_control(each) for each in self._cabinet.controls(self.context) if each.keys]
        panels = Row(
            self._panel("play.rules", rules, gap=12).sized(grow=4),
            self._panel("play.keys", controls, gap=7).sized(grow=3),
        )
        settings = Push(places.Settings(self.game))
        return page(
            self,
            t(f"{self.game}.title"),
            Column(panels.sized(grow=1), self._shared_keys()).sized(grow=1),
            beside=Button(t("play.change-keys"), lambda: self.go(settings), "settings"),
            width=1100,
        )

    def on_input(self, event: Input) -> None:
        if self.context.keys.pressed(event, actions.HELP):
            self.back()
        else:
            super().on_input(event)

    def _shared_keys(self) -> Widget:
        context, canvas = self.context, self.context.canvas
        shared = [Control.of(context, action) for action in self._shared]
        if not context.keys.on_gamepad:
            shared.append(
                Control(
                    "Ctrl+Cmd+F" if sys.platform == "darwin" else "F11",
                    context.t("settings.fullscreen"),
                )
            )
        hints = [
            Row(KeyCap(keys), Label(does, SMALL, canvas.theme.muted), gap=7)
            for keys, does, _ in shared
            if keys
        ]
        fits = Row(*hints, gap=20, pad=50).wanted_width(canvas) <= canvas.area.width
        rows = rows_of(len(hints) if fits else (len(hints) + 1) // 2, hints)
        return Column(*(Row(Space(), *row, Space(), gap=20) for row in rows), gap=6)

    def _panel(self, title: str, lines: Sequence[Widget], gap: float) -> Widget:
        heading = Label(self.context.t(title), CAPTION, self.accent)
        return Column(heading, Scroll(Column(*lines, gap=gap)), gap=8, pad=16, panel=True)


def _rule(text: str, sketch: Sketch | None, size: tuple[int, int]) -> Widget:
    picture = Still(sketch).sized(*size) if sketch else None
    return Row(picture, Label(text, Style(15), wrap=True).sized(grow=1), gap=14)


def _control(control: Control) -> Widget:
    cap = Column(Row(Space(), KeyCap(control.keys), gap=0))
    return Row(cap.sized(grow=1), Label(control.does, Style(14), wrap=True).sized(grow=1))
