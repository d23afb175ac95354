"""Adds up a player's games in the background, and searches those that are new or imported."""

import time
from collections.abc import Callable
from typing import NamedTuple

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import LatestJob
from engine.store.history import Played
from engine.widgets import Label, Row, Widget
from engine.widgets import Progress as Bar
from games.minesweeper.trainer.advice import RECENT_GAMES, Deck, Form, deck_of, form_of
from games.minesweeper.trainer.findings import Findings
from scenes.minesweeper.trainer.progress import Progress, now

_REPORT_SECONDS = 3


class Totals(NamedTuple):
    form: Form
    deck: Deck
    losses: list[Played]
    """Those among the recent games."""


class Survey:
    """It runs only while a screen shows it, so that it never takes time from a game."""

    def __init__(self, context: Context) -> None:
        self._context, self.progress = context, Progress(context.store)
        self.totals: Totals | None = None
        self._latest: Totals | None = None
        self._searched = self._to_search = 0
        self._job: LatestJob[bool] = LatestJob()

    @property
    def is_busy(self) -> bool:
        return self._job.is_running

    def start(self) -> None:
        self._job.start(self._work)

    def stop(self) -> None:
        self._job.clear()

    def update(self) -> bool:
        """Returns whether there is something new to show."""
        has_ended, earlier = self._job.poll(), self.totals
        self.totals = self._latest
        return has_ended or self.totals is not earlier

    def bar(self) -> Widget | None:
        """How far the search has come, while there is one."""
        if not (self.is_busy and (total := self._to_search)):
            return None
        t, muted = self._context.t, self._context.canvas.theme.muted
        words = Label(
            lambda: t("trainer.searching", done=self._searched, total=total), SMALL, muted
        )
        return Row(words.sized(360), Bar(lambda: self._searched / total).sized(height=8, grow=1))

    def _work(self, cancelled: Callable[[], bool]) -> bool:
        progress = self.progress
        games, cards = progress.games(), progress.cards()
        found: list[Findings] = [findings for _, findings in games if findings]
        new = [game for game, findings in games if not findings and progress.has_replay(game)]
        losses = [game for game, _ in games[-RECENT_GAMES:] if game.outcome == "lost"]
        self._searched, self._to_search, reported = 0, len(new), 0.0
        for game in reversed(new):
            if time.perf_counter() > reported + _REPORT_SECONDS:
                self._latest = Totals(form_of(found), deck_of(found, cards, now()), losses)
                reported = time.perf_counter()
            if findings := progress.search_replay(game, cancelled):
                found.append(findings)
            if cancelled():
                return False
            self._searched += 1
        self._latest = Totals(form_of(found), deck_of(found, cards, now()), losses)
        return True
