"""The search for mistakes in a player's games. A child process imports this: no pygame."""

import threading
from collections.abc import Callable
from functools import lru_cache, partial
from pathlib import Path

from engine.files.opener import read_replay
from engine.problem import ArcadeError
from engine.replay import Playback
from engine.shell.job import Job
from engine.store.entry import Entry
from engine.store.history import Played
from engine.store.store import Store
from games.minesweeper.entry import GAME
from games.minesweeper.grid import Cells, Grid
from games.minesweeper.state import Move, State
from games.minesweeper.trainer.findings import Findings, examine, times
from scenes.minesweeper.trainer.logbook import Logbook

_NOT_ONES_OWN_PACE = frozenset({"help", "undo", "retry", "known-board", "aided"})
_WORTH_A_PROCESS = 10
"""Fewer games are searched in less time than a process takes to start."""
_SECONDS_A_GAME = 300


def findings_of(
    game: Played | Entry, grid: Grid, mines: Cells, moves: tuple[Move, ...]
) -> Findings:
    cause, mistakes = examine(grid, mines, moves)
    pace = times(grid, mines, moves) if _NOT_ONES_OWN_PACE.isdisjoint(game.unranked) else {}
    return Findings(date=game.date, cause=cause, mistakes=mistakes, times=pace)


class MistakeSearch:
    """Goes through the stored games that have no findings yet, the newest first.

    It outlives the screen that started it. So that it takes no time from a game's frames, a long
    search is done in another process. What is left when the window closes waits for the next one.
    """

    def __init__(self, store: Store) -> None:
        self._replays, self._logbook = store.replays, Logbook(store)
        self._jobs: list[Job[None]] = []
        self._turn = threading.Lock()
        self._unplayable: set[str] = set()
        self.has_started = False
        self.done = self.total = 0
        """Counts of games, since the window opened."""

    @property
    def is_running(self) -> bool:
        while self._jobs and self._jobs[0].done:
            self._jobs.pop(0).result()  # raises what the work raised
        return bool(self._jobs)

    def start(self) -> None:
        self.has_started = True
        self._jobs.append(Job(self._work))

    def _work(self, _: Callable[[], bool]) -> None:
        from engine.child import CHILD_DIED, children  # slow to import, so not on the way to a game

        with self._turn, children() as pool:
            seen = self._logbook.searched() | self._unplayable
            games = [game for game in self._logbook.games() if game.id not in seen]
            games = [game for game in games if self._replays.has(game.replay)]
            self.total = self.done + len(games)
            for game in reversed(games):
                task = partial(_search_replay, self._replays.path(game.replay).resolve(), game)
                try:
                    if len(games) < _WORTH_A_PROCESS:
                        found = task()
                    else:
                        found = pool.schedule(task, timeout=_SECONDS_A_GAME).result()
                except CHILD_DIED:
                    found = Findings(date=game.date)  # or it would hold up every later search
                if found:
                    self._logbook.keep_findings(game, found)
                else:
                    self._unplayable.add(game.id)
                self.done += 1


def search_of(store: Store) -> MistakeSearch:
    """The current player's."""
    return _search_of(store, store.players.current.id)


@lru_cache(8)
def _search_of(store: Store, player: str) -> MistakeSearch:
    return MistakeSearch(store)


def _search_replay(path: Path, game: Played) -> Findings | None:
    games = {GAME.id: GAME}
    try:
        playback = Playback(read_replay(path, games), games)
        playback.play_to(game.tick)
    except ArcadeError:
        return None
    if not isinstance(state := playback.state, State):  # a race against bots
        return None
    return findings_of(game, state.board.grid, state.board.mines, tuple(state.moves))
