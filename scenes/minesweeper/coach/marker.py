"""The marks on a Minesweeper replay's timeline."""

import time
from collections.abc import Callable, Sequence
from contextlib import suppress

from engine.replay import Playback
from games.minesweeper.solver.budget import CancelledError
from games.minesweeper.solver.review import Reviewer
from games.minesweeper.state import Move
from games.protocol import Event

_JUDGING_SECONDS = 0.05


class GuessMarker:
    """Names the guesses for the timeline. One that takes too long to judge goes unmarked."""

    def __init__(self, scout: Playback) -> None:
        self._scout = scout
        self._reviewer: Reviewer | None = None

    def __call__(self, events: Sequence[Event]) -> str | None:
        board, mark = self._scout.state.board, None
        for move in (event for event in events if isinstance(event, Move)):
            self._reviewer = self._reviewer or Reviewer(board.grid, board.mines)
            with suppress(CancelledError):
                if guess := self._reviewer.judge(move, _after(_JUDGING_SECONDS)):
                    mark = "needless" if guess.verdict == "needless" else "forced"
            self._reviewer.follow(move)
            mark = "mine" if board.exploded else mark
        return mark


def _after(seconds: float) -> Callable[[], bool]:
    deadline = time.thread_time() + seconds
    return lambda: time.thread_time() > deadline
