"""Adds up a player's findings in the background, and again as the search brings more."""

import time
from collections.abc import Callable
from typing import NamedTuple

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.job import LatestJob
from engine.store.history import Played
from engine.widgets import Label, ProgressBar, Row, Widget
from games.minesweeper.trainer.advice import RECENT_GAMES, Deck, Form, deck_of, form_of
from scenes.minesweeper.trainer.logbook import Logbook, now
from scenes.minesweeper.trainer.search import search_of

_SECONDS_BETWEEN_TOTALS = 3


class Totals(NamedTuple):
    form: Form
    deck: Deck
    losses: list[Played]
    """Those among the recent games."""


class Survey:
    def __init__(self, context: Context) -> None:
        self._context, self.logbook = context, Logbook(context.store)
        self._search = search_of(context.store)
        self._job: LatestJob[Totals] = LatestJob()
        self._counted, self._counted_at = 0, 0.0
        """How many searched games the totals take in, and when they were begun."""
        self.is_busy = False

    @property
    def totals(self) -> Totals | None:
        return self._job.result

    def start(self) -> None:
        self._search.start()
        self._add_up()

    def update(self) -> bool:
        """Returns whether there is something new to show."""
        has_come, was_busy, is_searching = self._job.poll(), self.is_busy, self._search.is_running
        is_time = time.perf_counter() > self._counted_at + _SECONDS_BETWEEN_TOTALS
        is_behind = was_busy and self._counted != self._search.done
        if is_behind and not self._job.is_running and (is_time or not is_searching):
            self._add_up()
        self.is_busy = was_busy and (is_searching or self._job.is_running)
        return has_come or self.is_busy != was_busy

    def bar(self) -> Widget | None:
        """How far the search has come, while there is one."""
        search = self._search
        if not self.is_busy or search.done == search.total:
            return None
        t, muted = self._context.t, self._context.canvas.theme.muted
        words = Label(
            lambda: t("trainer.searching", done=search.done, total=search.total), SMALL, muted
        )
        bar = ProgressBar(lambda: search.done / search.total)
        return Row(words.sized(360), bar.sized(height=8, grow=1))

    def _add_up(self) -> None:
        self.is_busy, self._counted, self._counted_at = True, self._search.done, time.perf_counter()
        self._job.start(self._totals)

    def _totals(self, _: Callable[[], bool]) -> Totals:
        games, findings = self.logbook.games(), self.logbook.findings
        recent = [game for game in games if game.is_a_game][-RECENT_GAMES:]
        losses = [game for game in recent if game.outcome == "lost"]
        deck = deck_of(findings(games), self.logbook.cards(), now())
        return Totals(form_of(findings(recent)), deck, losses)
