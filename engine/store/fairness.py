"""Whether a saved run can still rank: nobody has looked at it, and it has not been played further.

For each run that has had an autosave, `runs/<id>.tick` holds the furthest tick that it reached.
`runs/<id>.seen` marks one that was looked at, or was unranked in any one of its copies.
"""

import contextlib
from collections.abc import Collection, Iterable
from pathlib import Path

from engine.recording import Header
from engine.run import AnyRun
from engine.store import files
from engine.store.results import Results
from engine.store.writer import Writer
from games.protocol import CUSTOM

SEEN = "seen"
RELOADED = "reloaded"
DAILY = "daily"
PRACTICE = "practice"


def can_rank(unranked: Collection[str]) -> bool:
    """Whether a run still competes: for a hero board, or as the day's one attempt."""
    return set(unranked) <= {DAILY}


class Ledger:
    def __init__(self, folder: Path, results: Results, writer: Writer) -> None:
        self.folder = folder
        self._results, self._writer = results, writer
        self._seen: set[str] = set()
        """Those that this window has marked, which holds even if the disk is read-only."""

    def is_seen(self, run: str) -> bool:
        return run in self._seen or (self.folder / f"{run}.seen").exists()

    def mark_seen(self, run: str) -> None:
        self._seen.add(run)
        path = self.folder / f"{run}.seen"
        self._writer.submit(path, lambda: files.write(path, b""))

    def note_standing(self, header: Header) -> None:
        """On the writing thread. An unranked game may get any help, so no copy of it may rank."""
        if not can_rank(header.unranked) and self.furthest(header.run):
            self._seen.add(header.run)
            if not (path := self.folder / f"{header.run}.seen").exists():
                files.write(path, b"")

    def furthest(self, run: str) -> int:
        with contextlib.suppress(OSError, ValueError):
            return int((self.folder / f"{run}.tick").read_bytes())
        return 0

    def note_tick(self, run: str, tick: int) -> None:
        """Call it after the save is written, or a crash between the two would unrank the run."""
        if tick > self.furthest(run):
            files.write(self.folder / f"{run}.tick", b"%d" % tick)

    def runs(self) -> set[str]:
        return {
            path.stem for suffix in ("tick", "seen") for path in self.folder.glob(f"*.{suffix}")
        }

    def forget(self, runs: Iterable[str]) -> None:
        for run in runs:
            for suffix in ("tick", "seen"):
                (self.folder / f"{run}.{suffix}").unlink(missing_ok=True)

    def review(self, run: AnyRun, player: str) -> None:
        """Unrank a run that is about to go on, if something has happened since it stopped."""
        if set(run.unranked) <= {DAILY, CUSTOM} and self._was_played_further(run):
            _make_practice(run)
            run.unrank(RELOADED)
        elif run.daily and DAILY in run.unranked:
            attempt = self._results.daily_attempt(player, run.game.id, run.daily)
            if attempt and attempt.replay != run.replay_id:
                _make_practice(run)
        self.review_looks(run)

    def review_looks(self, run: AnyRun) -> None:
        if can_rank(run.unranked) and self.is_seen(run.id):
            run.unrank(SEEN)

    def _was_played_further(self, run: AnyRun) -> bool:
        return run.tick < self.furthest(run.id) or self._results.has_later(run)


def _make_practice(run: AnyRun) -> None:
    run.unranked = tuple(PRACTICE if reason == DAILY else reason for reason in run.unranked)
