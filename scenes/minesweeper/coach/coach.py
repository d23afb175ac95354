"""The coach as the stage sees it."""

from collections.abc import Callable, Sequence

from engine.language import clock
from engine.shell.canvas import Canvas
from engine.shell.keymap import Action
from engine.widgets import Row, Widget
from games.minesweeper.grid import Cell, set_of
from games.minesweeper.options import Options
from games.minesweeper.solver.odds import Odds
from games.minesweeper.state import State
from games.protocol import Event
from scenes.minesweeper import actions
from scenes.minesweeper.coach import marks
from scenes.minesweeper.coach.coaching import Coaching
from scenes.minesweeper.coach.strip import CoachStrip
from scenes.minesweeper.coach.text import verdict
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import paint, paint_odds, tiles_at, tiles_of
from scenes.stage import Host, Summary


class Coach:
    actions = (actions.HINT, actions.ODDS)

    def __init__(
        self,
        host: Host[Options, State],
        view: BoardView,
        cursor: Callable[[], Cell],
        offers: Callable[[], list[Widget]],
    ) -> None:
        """`offers` are further buttons for the strip."""
        self._host, self._state, self._view, self._cursor = host, host.run.state, view, cursor
        self.coaching = Coaching(host, view.camera)
        self.strip = CoachStrip(host, self.coaching, self.act, offers)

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

    def tiles(self) -> bytearray | None:
        """The tile map of an earlier position, while that is shown in place of the game."""
        shown, guess = self.coaching.explanation.result, self.coaching.revisited
        if not (shown and guess):
            return None
        if guess.was_fatal:  # as it ended, but without what a chord opened beside the mine
            kinds, board = tiles_of(self._state), self._state.board
            paint(kinds, tiles.COVERED, set_of(guess.move.opened) & ~board.mines)
            if shown.step:  # the proof counts only the mines that it has found
                paint(kinds, tiles.COVERED, board.mines & ~board.flags & ~set_of(guess.move.chosen))
        else:
            kinds = tiles_at(shown.position)
            paint(kinds, tiles.FLAG, shown.hint.trusted)
            kinds[guess.cell] = tiles.QUESTION
        if self.odds:
            paint_odds(kinds, self.odds, shown.position, shown.hint.trusted)
        return kinds

    def draw(self, canvas: Canvas) -> None:
        view, state, odds = self._view, self._state, self.odds
        if odds and not state.is_won:
            marks.doubted_flags(canvas, view, state.board.flags & ~odds.mines)
        if (shown := self.coaching.explanation.result) and not view.is_moving:
            shown.draw(canvas, view)

    def review(self, summary: Summary) -> Summary:
        """The results card, with what the coach has to say."""
        t, state, coaching = self._host.context.t, self._state, self.coaching
        detail = ""
        if (guess := coaching.revisited) and not guess.was_fatal:
            time = clock(guess.move.ms - state.moves[0].ms)
            detail = t("coach.verdict.when", time=time, verdict=verdict(t, guess))
        elif guess := coaching.verdict.result:
            detail = verdict(t, guess)
        elif state.is_won and coaching.survived.result == []:
            detail = t("coach.result.flawless")
        offers = [offer.sized(height=38, grow=1) for offer in self.strip.offers()]
        extras = [Row(*offers, gap=8), *summary.extras] if offers else summary.extras
        return summary._replace(detail=detail, extras=extras)
