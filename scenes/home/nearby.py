"""The way from Play together to the games for one screen."""

from collections.abc import Iterable
from functools import partial

from engine.shell.canvas import HEADING
from engine.shell.scene import Push
from engine.widgets import Button, Label, Row, Screen, Widget
from scenes.cabinet import AnyCabinet
from scenes.places import GameHome


def at_one_screen(screen: Screen, cabinets: Iterable[AnyCabinet]) -> Widget | None:
    t = screen.context.t
    buttons = [
        Button(t(f"{game}.title"), partial(screen.go, Push(GameHome(game, "together"))), "gamepad")
        for game in (cabinet.id for cabinet in cabinets if cabinet.shares_a_screen)
    ]
    title = Label(t("home.one-screen"), HEADING).sized(grow=1)
    return Row(title, *buttons, pad=14, panel=True) if buttons else None
