"""The bot's game on the launcher's card."""

from collections.abc import Sequence

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Event
from scenes.cabinet import Picture
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import tiles_of


class DemoPicture(Picture):
    def __init__(self, context: Context, position: Position[Options, State]) -> None:
        self._position = position
        self._view = BoardView(context, position.state.board.grid)

    def after_tick(self, events: Sequence[Event]) -> None:
        self._view.react(self._position.state, events)

    def update(self, seconds: float) -> None:
        self._view.update(seconds)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        self._view.camera.fit(canvas, area, whole=True)
        self._view.draw(canvas, tiles_of(self._position.state))
        marks.first_cell(canvas, self._view, self._position.state)
