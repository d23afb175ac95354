"""An environment's frames: the game's own picture, drawn with no window."""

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

    def draw(self, run: AnyRun) -> NDArray[np.uint8]:
        canvas = self._context.canvas
        canvas.surface.fill(canvas.theme.ground)
        picture = CABINETS[run.game.id].preview(self._context, run)
        picture.update(0)
        picture.draw(canvas, canvas.area, 1)
        picture.close()
        return np.ascontiguousarray(pygame.surfarray.pixels3d(canvas.surface).swapaxes(0, 1))

    def close(self) -> None:
        self._context.store.close()
        self._folder.cleanup()
