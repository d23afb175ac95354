"""Cheap games to store, for the durability proofs and the store's tests."""

import contextlib
from collections.abc import Iterator, Mapping
from pathlib import Path

from engine.files.opener import read_replay
from engine.replay import Playback
from engine.run import AnyRun, Run, fresh_seed
from engine.store.entry import Entry
from engine.store.store import Store
from games.catch import rules
from games.catch.entry import GAME
from games.protocol import AnyGame

CATCH = {"catch": GAME}


def played(run: AnyRun | None = None, *, score: int = 1, ticks: int | None = None) -> AnyRun:
    """A game of Catch, played on to a tick, or else to its end with this score."""
    run = run or Run(GAME, rules.Options(), fresh_seed())
    while run.tick != ticks and not run.is_over:
        state = run.state
        lane = state.star if state.caught < score else (state.star + 1) % state.lanes
        move = rules.RIGHT if lane > state.basket else rules.LEFT
        run.step([(0, move)] if lane != state.basket else [])
    return run


@contextlib.contextmanager
def opened(folder: Path, games: Mapping[str, AnyGame] = CATCH) -> Iterator[Store]:
    """A store for as long as a window would be open."""
    store = Store(folder, games)
    try:
        yield store
    finally:
        store.close()


def check_replay(store: Store, entry: Entry) -> None:
    """Assert that a result's replay is there and leads to that result."""
    playback = Playback(read_replay(store.replays.path(entry.replay), store.games), store.games)
    playback.play_to(entry.tick)
    assert (playback.tick, playback.result(entry.seat).score) == (entry.tick, entry.score)
