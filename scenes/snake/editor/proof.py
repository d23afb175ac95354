"""Whether a maker's puzzle can be solved, worked out afresh after every change."""

import contextlib

from engine.shell.canvas import CAPTION
from engine.shell.context import Context
from engine.shell.job import LatestJob
from engine.widgets import Label, Widget
from games.snake.bots.search import Answer, Search
from games.snake.draft import Draft
from games.snake.grid import Direction
from games.snake.setups import level_options


class Proof:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._search: LatestJob[Answer] = LatestJob()
        self._draft: Draft | None = None
        self._has_changed = False

    @property
    def is_running(self) -> bool:
        return self._search.is_running

    @property
    def par(self) -> int | None:
        """One that is not proved replaces the maker's own only after a change."""
        answer = self._search.result
        is_news = answer and (answer.is_sure or self._has_changed)
        return len(answer.moves) if is_news and answer and answer.moves else None

    @property
    def solution(self) -> tuple[Direction, ...]:
        return (self._search.result.moves if self._search.result else None) or ()

    @property
    def is_undecided(self) -> bool:
        """Whether the search ran out of budget, and so leaves the par to the maker."""
        return self._search.result is not None and not self._search.result.is_sure

    @property
    def is_impossible(self) -> bool:
        answer = self._search.result
        return answer is not None and answer.is_sure and not answer.moves

    def follow(self, draft: Draft) -> None:
        if self._draft and draft.plays_like(self._draft):
            return
        self._draft, self._has_changed = draft, self._draft is not None
        self._search.clear()
        with contextlib.suppress(ValueError):  # the editor's own warnings say what is wrong
            options = level_options(draft.text())
            if options.is_puzzle and options.things.helpings:
                self._search.start(lambda cancelled: Search(options, cancelled).solve())

    def poll(self) -> bool:
        return self._search.poll()

    def close(self) -> None:
        self._search.clear()

    def verdict(self) -> Widget | None:
        t, theme, answer = self._context.t, self._context.canvas.theme, self._search.result
        if self.is_running:
            key, colour = "puzzling.thinking", theme.muted
        elif answer is None:
            return None
        elif answer.moves:
            key, colour = "editor.solved" if answer.is_sure else "editor.solved-somehow", theme.good
        else:
            key, colour = (
                "puzzling.unsolvable" if answer.is_sure else "editor.undecided",
                theme.danger,
            )
        moves = len(answer.moves or ()) if answer else 0
        return Label(t(f"snake.{key}", count=moves), CAPTION, colour, "center", wrap=True)
