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
from scenes.minesweeper.render.tilemap import all_covered, tiles_of


class DemoPicture(Picture):
    def __init__(
        self, context: Context, position: Position[Options, State], *, is_hidden: bool = False
    ) -> None:
        self._position, self._is_hidden = position, is_hidden
        self._view = BoardView(context, position.state.board.grid)

    def after_tick(self, events: Sequence[Event]) -> None:
        self._view.react(self._position.state, events)

    def update(self, seconds: float) -> None:
        self._view.update(seconds)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        self._view.camera.fit(canvas, area, whole=True)
        state = self._position.state
        self._view.draw(
            canvas, all_covered(state.board.grid) if self._is_hidden else tiles_of(state)
        )
        marks.first_cell(canvas, self._view, state)
