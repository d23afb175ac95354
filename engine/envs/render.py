"""An environment's frames: the game's own picture, as an array or in a window."""

from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np
import pygame
from numpy.typing import NDArray

from engine.run import AnyRun
from engine.shell.context import Context
from engine.store.store import Store
from games.catalog import GAMES
from scenes.catalog import CABINETS

SIZE = (800, 608)
"""Both divide by 16, as video encoders like."""


class Renderer:
    def __init__(self) -> None:
        # Pictures ask a context for the theme and the settings: here the defaults, not a player's.
        self._folder = TemporaryDirectory()
        self._context = Context(Store(Path(self._folder.name), GAMES), "en")
        self._context.fit(pygame.Surface(SIZE))
        self._window: pygame.Window | None = None
        self._clock = pygame.Clock()

    def draw(self, run: AnyRun) -> NDArray[np.uint8]:
        return np.ascontiguousarray(pygame.surfarray.pixels3d(self._paint(run)).swapaxes(0, 1))

    def show(self, run: AnyRun, frames_a_second: float) -> None:
        pygame.display.init()
        self._window = self._window or pygame.Window("Hero Arcade", SIZE)
        self._window.get_surface().blit(self._paint(run))
        pygame.event.pump()
        self._clock.tick(frames_a_second)
        self._window.flip()

    def _paint(self, run: AnyRun) -> pygame.Surface:
        canvas = self._context.canvas
        canvas.surface.fill(canvas.theme.ground)
        picture = CABINETS[run.game.id].preview(self._context, run)
        picture.update(0)
        picture.draw(canvas, canvas.area, 1)
        picture.close()
        return canvas.surface

    def close(self) -> None:
        if self._window:
            self._window.destroy()
        self._context.store.close()
        self._folder.cleanup()
