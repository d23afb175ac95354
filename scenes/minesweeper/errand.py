"""A question for the coach that is answered in the background."""

from collections.abc import Callable
from typing import Generic, TypeVar

from engine.shell.job import Job

T = TypeVar("T")


class Errand(Generic[T]):
    """Only the latest question counts. An answer stays until the next one has come."""

    def __init__(self) -> None:
        self.answer: T | None = None
        self.is_out = False
        self._job: Job[T | None] | None = None
        self._waiting: Callable[[Callable[[], bool]], T | None] | None = None

    def ask(self, work: Callable[[Callable[[], bool]], T | None]) -> None:
        self.is_out = True
        if self._job is None:
            self._job = Job(work)
        else:  # one at a time, or a fast replay of a large board would heap up threads
            self._job.cancel()
            self._waiting = work

    def poll(self) -> bool:
        """Returns whether an answer has just come."""
        if self._job is None or not self._job.done:
            return False
        job, waiting = self._job, self._waiting
        self._job, self._waiting = waiting and Job(waiting), None
        if waiting or not self.is_out:
            return False
        self.answer, self.is_out = job.result(), False
        return True

    def drop(self) -> None:
        if self._job:
            self._job.cancel()
        self.answer, self.is_out, self._waiting = None, False, None
