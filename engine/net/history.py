"""What a guest has missed of a match, which only its replay needs. It comes a page at a time."""

from itertools import pairwise

from engine import log
from engine.log import Chunk
from engine.net.messages import Past, Recall
from engine.recording import MAX_CHUNK_BYTES, MAX_CHUNKS, MAX_FILE_BYTES, Handover
from engine.run import AnyRun

_PAGE_BYTES, _PAGE_HANDOVERS = 6 << 10, 40
"""A page holds up the ticks behind it for less than 0.1 s at 1 Mbit/s."""


def page(run: AnyRun, wanted: Recall) -> Past | None:
    """The host's answer, if its log still reaches back so far."""
    if not run.log_start <= wanted.since < wanted.until <= run.tick:
        return None
    since, until, chunks = wanted.since, wanted.until, run.log()
    handovers = [each for each in run.handovers if each.tick >= since]
    if len(handovers) > _PAGE_HANDOVERS:
        until = min(until, handovers[_PAGE_HANDOVERS].tick + 1)
    until = min(until, log.reach(chunks, since, _PAGE_BYTES) or until)
    return Past(
        match=wanted.match,
        since=since,
        until=until,
        chunks=log.between(chunks, since, until),
        handovers=tuple(each for each in handovers if each.tick < until),
    )


class History:
    """A guest's. It holds all that happened before the tick `_until`."""

    def __init__(self, run: AnyRun, match: int) -> None:
        self._run, self._match = run, match
        self._until = 0
        self._chunks: list[Chunk] = []
        self._handovers: list[Handover] = []
        self._asked: Recall | None = None

    def set_aside(self) -> None:
        """The run is about to jump to a snapshot, and would lose its log."""
        run, self._asked = self._run, None
        if not run.log_start:
            self._until, self._chunks = run.tick, list(run.log())
            self._handovers = [each for each in run.handovers if each.tick < run.tick]

    def next_question(self) -> Recall | None:
        """One at a time, so that the pages come no faster than the line carries them."""
        start = self._run.log_start
        if self._asked or self._until >= start:
            return None
        self._asked = Recall(match=self._match, since=self._until, until=start)
        return self._asked

    def add(self, past: Past) -> None:
        """Raises ValueError for what no honest host sends."""
        asked, run = self._asked, self._run
        if asked is None or (past.match, past.since) != (asked.match, asked.since):
            return  # it was asked for before the last snapshot
        ticks = [past.since - 1, *(chunk.last_tick for chunk in past.chunks), past.until]
        self._chunks += past.chunks
        self._handovers += past.handovers
        if (
            not past.since < past.until <= asked.until
            or any(earlier >= later for earlier, later in pairwise(ticks))
            or any(chunk.unpacked_size > MAX_CHUNK_BYTES for chunk in past.chunks)
            or any(each.tick >= past.until for each in past.handovers)
            or any(each.seat >= run.game.seats(run.options) for each in past.handovers)
            or len(self._chunks) + len(self._handovers) > 2 * MAX_CHUNKS
            or sum(len(chunk.packed) for chunk in self._chunks) > MAX_FILE_BYTES
        ):
            raise ValueError("not a page of this match")
        self._until, self._asked = past.until, None
        self.join_up()

    def join_up(self) -> None:
        """Give the run its whole log, if nothing is missing any more."""
        if 0 < self._until == self._run.log_start:
            self._run.prepend(self._chunks, self._handovers)
            self._until, self._chunks, self._handovers = 0, [], []
