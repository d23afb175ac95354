"""The coach as the stage sees it."""

from collections.abc import Callable, Sequence

from engine.shell.canvas import Canvas
from engine.shell.keymap import Action
from engine.widgets import Widget
from games.minesweeper.grid import Cell
from games.minesweeper.odds import Odds
from games.minesweeper.options import Options
from games.minesweeper.state import State
from games.protocol import Event
from scenes.minesweeper import actions
from scenes.minesweeper.coach import marks, tutor
from scenes.minesweeper.coach.coaching import Coaching
from scenes.minesweeper.coach.strip import CoachStrip
from scenes.minesweeper.coach.summary import reviewed
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import paint_odds, tiles_at
from scenes.stage import Host, Summary


class Coach:
    actions = (actions.HINT, actions.ODDS)

    def __init__(
        self, host: Host[Options, State], view: BoardView, cursor: Callable[[], Cell]
    ) -> None:
        self._host, self._state, self._view, self._cursor = host, host.run.state, view, cursor
        self.coaching = Coaching(host, view.camera)
        self.strip = CoachStrip(host, self.coaching, self.act)

    @property
    def is_busy(self) -> bool:
        return self.coaching.is_busy

    @property
    def odds(self) -> Odds | None:
        """The odds to show on the covered cells."""
        return self.coaching.odds.result

    def act(self, action: Action) -> None:
        self._host.resume()
        if action == actions.HINT:
            self.coaching.ask_hint(self._cursor())
        else:
            self.coaching.toggle_odds()

    def after_tick(self, events: Sequence[Event]) -> None:
        self.coaching.after_tick(events)

    def update(self) -> None:
        self.coaching.update()

    def close(self) -> None:
        self.coaching.close()

    def heading(self) -> Widget | None:
        """What stands above the board."""
        lesson = self._state.options.lesson
        return tutor.heading(self._host.context, lesson) if lesson else None

    def tiles(self) -> bytearray | None:
        """The tile map of an earlier position, while that is shown in place of the game."""
        shown = self.coaching.explanation.result
        if not (shown and shown.guess) or shown.guess.was_fatal:
            return None
        kinds = tiles_at(shown.position)
        kinds[shown.guess.cell] = tiles.QUESTION
        if self.odds:
            paint_odds(kinds, self.odds, shown.position, 0)
        return kinds

    def draw(self, canvas: Canvas) -> None:
        view, state, odds = self._view, self._state, self.odds
        if odds and not state.is_won:
            marks.doubted_flags(canvas, view, state.board.flags & ~odds.mines)
        if (shown := self.coaching.explanation.result) and not view.is_moving:
            marks.explanation(canvas, view, shown.hint, shown.step)
            if shown.guess and shown.hint.steps:
                marks.missed(canvas, view, shown.guess.cell, shown.hint.cell)
        elif (task := self.coaching.task) and not (odds or view.is_moving):
            marks.explanation(canvas, view, task.hint, task.step, state.board.flags)

    def review(self, summary: Summary) -> Summary:
        """The results panel, with what the coach has to say."""
        return reviewed(self._host, self.coaching, summary)
