"""A question for the coach that is answered in the background."""

from collections.abc import Callable
from typing import Generic, TypeVar

from engine.shell.job import Job

T = TypeVar("T")


class Errand(Generic[T]):
    """Only the latest question counts. Its answer stays until the next one has come."""

    def __init__(self) -> None:
        self.answer: T | None = None
        self._job: Job[T | None] | None = None

    @property
    def is_out(self) -> bool:
        return self._job is not None

    def ask(self, work: Callable[[Callable[[], bool]], T | None]) -> None:
        if self._job:
            self._job.cancel()
        self._job = Job(work)

    def poll(self) -> bool:
        """Returns whether an answer has just come."""
        if self._job is None or not self._job.done:
            return False
        job, self._job = self._job, None
        self.answer = job.result()
        return True

    def drop(self) -> None:
        if self._job:
            self._job.cancel()
        self._job = self.answer = None
