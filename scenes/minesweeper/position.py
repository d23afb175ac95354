"""A position from a file or the clipboard, with its odds and the coach's hint."""

from collections.abc import Callable
from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.job import LatestJob
from engine.widgets import Drawing, Label, Row, Screen, Space, TextField, Widget, page
from games.errors import InputError
from games.minesweeper.board import BoardPosition
from games.minesweeper.formats.boardfiles import checked_position
from games.minesweeper.options import LEVELS
from games.minesweeper.solver.coach import Coach
from games.minesweeper.solver.odds import Odds
from scenes.minesweeper import text
from scenes.minesweeper.coach.explanation import Explanation
from scenes.minesweeper.controls import ViewControls
from scenes.minesweeper.hud.parts import speech
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import paint_odds, tiles_at


class _Analysis(NamedTuple):
    odds: Odds
    explanation: Explanation | None


class PositionScreen(Screen):
    game = "minesweeper"

    def __init__(self, context: Context, position: BoardPosition) -> None:
        """Its count of mines is below 0 if the file gave none."""
        super().__init__(context)
        self._position = position
        self._view = BoardView(context, position.grid)
        self._controls = ViewControls(context, self._view.camera)
        self._job: LatestJob[_Analysis | InputError] = LatestJob()
        size = (position.grid.width, position.grid.height)
        usual = next((level[2] for level in LEVELS.values() if level[:2] == size), "")
        self._count(str(usual if position.mine_count < 0 else position.mine_count))

    @property
    def is_moving(self) -> bool:
        return self._job.is_running

    def build(self) -> Widget:
        t = self.context.t
        field = TextField(self._typed, self._count).sized(90, 42).focus_first(not self._typed)
        strip = Row(Space().sized(0), *self._advice(), gap=8, pad=7, panel=True)
        return page(
            self,
            t("minesweeper.position.title"),
            Drawing(self._draw_board),
            strip.sized(height=64),
            beside=Row(Label(t("minesweeper.option.mines")), field),
        )

    def on_input(self, event: Input) -> None:
        super().on_input(event)
        self._controls.handle(event)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._job.poll():
            self.refresh()

    def close(self) -> None:
        self._job.clear()

    def _count(self, typed: str) -> None:
        self._typed = "".join(filter(str.isdecimal, typed))
        self._job.clear()
        if (mines := text.whole_number(self._typed)) is not None:
            self._position = position = self._position._replace(mine_count=mines)
            self._job.start(lambda cancelled: _analyse(position, cancelled))

    def _advice(self) -> list[Widget]:
        context, t, found = self.context, self.context.t, self._job.result
        if isinstance(found, InputError):
            return [speech(context, t("minesweeper.position.impossible", cause=t.cause(found)))]
        if found is None:
            key = "coach.status.thinking" if self._job.is_running else "minesweeper.position.count"
            return [speech(context, t(key))]
        if found.explanation is None:
            return [speech(context, t("coach.hint.cleared"))]
        return found.explanation.row(context, found.explanation.turn)

    def _draw_board(self, canvas: Canvas, area: Rect) -> None:
        view, found, kinds = self._view, self._job.result, tiles_at(self._position)
        view.camera.fit(canvas, area, whole=True)
        if isinstance(found, _Analysis):
            paint_odds(kinds, found.odds, self._position, 0)
        view.draw(canvas, kinds)
        if isinstance(found, _Analysis) and found.explanation:
            found.explanation.draw(canvas, view)


def _analyse(position: BoardPosition, cancelled: Callable[[], bool]) -> _Analysis | InputError:
    try:
        checked_position(position)
    except InputError as error:
        return error
    coach = Coach(position, cancelled=cancelled)
    hint = coach.hint()
    return _Analysis(coach.odds, hint and Explanation(position, hint))
