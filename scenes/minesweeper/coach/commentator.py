"""The coach in the replay theatre."""

from collections.abc import Callable
from typing import NamedTuple

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.job import LatestJob
from games.minesweeper.solver.coach import Coach
from games.minesweeper.solver.odds import Odds
from games.minesweeper.solver.review import Guess, last_guess
from games.minesweeper.state import State
from scenes.minesweeper import text
from scenes.minesweeper.coach.coaching import last_position
from scenes.minesweeper.coach.explanation import Explanation
from scenes.minesweeper.coach.text import verdict
from scenes.minesweeper.render.board import BoardView


class _Analysis(NamedTuple):
    """The coach's view of one moment."""

    odds: Odds
    advice: Explanation | None
    guess: Guess | None
    """The latest move, if it was one."""
    bbbv: int | None
    """Of a board that has been cleared."""


class Commentator:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._analysis: LatestJob[_Analysis] = LatestJob()

    @property
    def is_busy(self) -> bool:
        return self._analysis.is_running

    @property
    def odds(self) -> Odds | None:
        return self._analysis.result.odds if self._analysis.result else None

    def update(self) -> None:
        self._analysis.poll()

    def close(self) -> None:
        self._analysis.clear()

    def draw(self, canvas: Canvas, view: BoardView) -> None:
        analysis = self._analysis.result
        if analysis and analysis.advice and not self.is_busy:
            analysis.advice.draw(canvas, view)

    def words(self, state: State, *, advises: bool) -> str:
        t, analysis = self._context.t, self._analysis.result
        if analysis is None:
            return ""
        words = []
        if analysis.bbbv and state.is_won:
            return text.cleared(t, state.time_ms(), analysis.bbbv, state.clicks.total)
        if analysis.guess:
            judged = verdict(t, analysis.guess)
            words.append(t("coach.theatre.last-move", verdict=judged))
        if (advice := analysis.advice) and advises:
            words.append(advice.words(t))
        elif analysis.odds.safe and not state.is_over:
            words.append(t("coach.theatre.safe", count=analysis.odds.safe.bit_count()))
        elif not state.is_over:
            words.append(t("coach.theatre.forced", best=text.percent(analysis.odds.lowest)))
        if not analysis.odds.is_exact:
            words.append(t("coach.verdict.estimated"))
        return text.joined(t, *words)

    def read(self, state: State) -> None:
        if not (moves := tuple(state.moves)):
            self._analysis.clear()
            return
        position, mines = last_position(state), state.board.mines
        flags = state.board.flags
        cleared = state.board if state.is_won else None

        def work(cancelled: Callable[[], bool]) -> _Analysis:
            coach = Coach(position, flags, cancelled)
            guess = last_guess(position.grid, mines, moves, cancelled)
            fatal = coach.explain(guess.cell) if guess and guess.was_fatal else None
            advice = fatal or coach.hint(moves[-1].cell)
            return _Analysis(
                coach.odds,
                advice and Explanation(position, advice, max(len(advice.steps) - 1, 0)),
                guess,
                cleared.bbbv()[1] if cleared else None,
            )

        self._analysis.start(work)
