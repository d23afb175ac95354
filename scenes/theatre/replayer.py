"""Plays, seeks and indexes a replay for the theatre, using only part of each frame."""

import time
from typing import NamedTuple

from engine.problem import ArcadeError
from engine.recording import Recording
from engine.replay import Index, Playback
from engine.shell.context import Context
from engine.ticker import SECOND, Ticker
from scenes.cabinet import AnyCabinet

SPEEDS = (0.25, 0.5, 1, 2, 4, 8, 16)

_PLAY_SLICE = 0.012
_SEEK_SLICE = 0.040
_INDEX_SLICE = 0.005


class Mark(NamedTuple):
    tick: int
    kind: str


class Replayer:
    def __init__(self, context: Context, cabinet: AnyCabinet, recording: Recording) -> None:
        self._context = context
        self.playback = Playback(recording, context.games)
        self.picture = cabinet.theatre(context, self.playback)
        self.rate = self.playback.game.rules.tick_rate
        self.length = self.playback.length
        """Less than the recording's, if that turns out not to reproduce."""
        self.speed: float = 1
        self.is_playing = True
        self.marks: list[Mark] = []
        self._ticker = Ticker(self.rate)
        self._index = Index(recording, context.games)
        self._marker = cabinet.marker(self._index.scout)
        self._target: int | None = None

    @property
    def tick(self) -> int:
        """The tick on show, or the target of a seek that is under way."""
        return self.playback.tick if self._target is None else self._target

    @property
    def indexed(self) -> float:
        return min(self._index.scout.tick / self.length, 1) if self.length else 1

    @property
    def is_seeking(self) -> bool:
        return self._target is not None

    @property
    def is_busy(self) -> bool:
        return self.is_playing or self.is_seeking or self.indexed < 1

    @property
    def blend(self) -> float:
        return self._ticker.blend if self.is_playing else 1

    def toggle(self) -> None:
        self.is_playing = not self.is_playing
        if self.is_playing and self.tick >= self.length:
            self.seek(0)

    def seek(self, tick: int) -> None:
        self._target = max(0, min(tick, self.length))

    def step(self, direction: int) -> None:
        """Pause, and move by a thirtieth of a second."""
        self.is_playing = False
        self.seek(self.tick + direction * max(self.rate // 30, 1))

    def skip_to_mark(self, direction: int) -> None:
        """Go to a second before the next mark, or the previous one."""
        cues = [mark.tick - self.rate for mark in self.marks]
        if direction > 0:
            self.seek(min((cue for cue in cues if cue > self.tick), default=self.tick))
        else:
            self.seek(max((cue for cue in cues if cue < self.tick - self.rate // 2), default=0))

    def change_speed(self, direction: int) -> None:
        self.speed = SPEEDS[max(0, min(SPEEDS.index(self.speed) + direction, len(SPEEDS) - 1))]

    def update(self, elapsed: int) -> None:
        try:
            if self._target is not None:
                self._continue_seek(self._target)
            else:
                self._play(elapsed)
                self._continue_index()
        except ArcadeError as error:  # what came before the fault can still be watched
            self._context.warn(error)
            reached = max(self.playback.tick, self._index.scout.tick)
            self.length = max(min(self.length, reached) - 1, 0)
            self.seek(self.tick)
        self.picture.update(elapsed / SECOND)

    def _play(self, elapsed: int) -> None:
        due = self._ticker.advance(elapsed, speed=self.speed) if self.is_playing else 0
        until = time.perf_counter() + _PLAY_SLICE
        for _ in range(min(due, self.length - self.playback.tick)):
            self.picture.after_tick(self.playback.step())
            if time.perf_counter() > until:
                break
        self.is_playing &= self.playback.tick < self.length

    def _continue_seek(self, target: int) -> None:
        until = time.perf_counter() + _SEEK_SLICE
        # Beyond what is indexed, the scout goes first, so that no stretch is played twice.
        while self._index.scout.tick < target and time.perf_counter() < until:
            self._index_one()
        self._index.approach(self.playback, target)
        while self.playback.tick < target and time.perf_counter() < until:
            self.playback.step()
        self.picture.jumped()
        if self.playback.tick == target:
            self._target = None

    def _continue_index(self) -> None:
        until = time.perf_counter() + _INDEX_SLICE
        while self._index.scout.tick < self.length and time.perf_counter() < until:
            self._index_one()

    def _index_one(self) -> None:
        if kind := self._marker(self._index.step()):
            self.marks.append(Mark(self._index.scout.tick, kind))
