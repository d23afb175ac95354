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
from scenes.minesweeper import marks
from scenes.minesweeper.faces import face_of
from scenes.minesweeper.field import Field


class Demo(Picture):
    def __init__(self, context: Context, position: Position[Options, State]) -> None:
        self._position = position
        self._field = Field(context, position.state.board.grid)

    def after_tick(self, events: Sequence[Event]) -> None:
        self._field.react(self._position.state, events)

    def update(self, seconds: float) -> None:
        self._field.update(seconds)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        self._field.camera.fit(canvas, area, whole=True)
        self._field.draw(canvas, face_of(self._position.state))
        marks.first_cell(canvas, self._field, self._position.state)
