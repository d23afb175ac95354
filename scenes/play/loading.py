"""Getting a game's pictures ready, a little in each frame."""

import time
from collections.abc import Iterator

from engine.shell.canvas import SMALL, TITLE
from engine.shell.context import Context
from engine.widgets import Column, Float, Label, Layers, ProgressBar, Widget

_SECONDS_A_FRAME = 0.010
_SECONDS_AT_ONCE = 0.002
"""Enough where all is ready. The frame that opens a game has a slice of work besides."""


class Loading:
    def __init__(self, steps: Iterator[float]) -> None:
        """Each step yields the share that is done."""
        self._steps, self._done = steps, 0.0
        self.is_over = False
        self.work(_SECONDS_AT_ONCE)

    def work(self, seconds: float = _SECONDS_A_FRAME) -> None:
        until = time.perf_counter() + seconds
        for done in self._steps:
            self._done = done
            if time.perf_counter() >= until:
                return
        self.is_over = True

    def build(self, context: Context, game: str) -> Widget:
        t, muted = context.t, context.canvas.theme.muted
        title = Label(t(f"{game}.title"), TITLE, align="center")
        caption = Label(
            lambda: t("play.loading", percent=round(100 * self._done)), SMALL, muted, "center"
        )
        return Layers(
            Float(Column(title, ProgressBar(lambda: self._done), caption, gap=16).sized(360))
        )
