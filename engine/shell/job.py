"""Long work, such as a search, done while the window stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeAlias, TypeVar

T = TypeVar("T", covariant=True)
Work: TypeAlias = Callable[[Callable[[], bool]], T]
"""Called with `cancelled`, and should give up soon after `cancelled()` turns true."""


class Job(Generic[T]):
    def __init__(self, work: Work[T]) -> None:
        """Start the work on a thread of its own."""
        self._future: Future[T] = Future()
        self._cancelled = threading.Event()
        threading.Thread(target=self._run, args=[work], name="job", daemon=True).start()

    @property
    def done(self) -> bool:
        return self._future.done()

    def result(self) -> T:
        """What the work returned, waiting for it if need be. Raises what the work raised."""
        return self._future.result()

    def cancel(self) -> None:
        self._cancelled.set()

    def _run(self, work: Work[T]) -> None:
        try:
            self._future.set_result(work(self._cancelled.is_set))
        except Exception as error:
            self._future.set_exception(error)


class LatestJob(Generic[T]):
    """Work that is asked for again and again, where only the latest request matters."""

    def __init__(self) -> None:
        self.result: T | None = None
        """Stays until the next one has come."""
        self.is_running = False
        self._job: Job[T | None] | None = None
        self._next: Work[T | None] | None = None

    def start(self, work: Work[T | None]) -> None:
        self.is_running = True
        if self._job is None:
            self._job = Job(work)
        else:  # one at a time, or a fast replay of a large board would heap up threads
            self._job.cancel()
            self._next = work

    def poll(self) -> bool:
        """Call this every frame. Returns whether a result has just come."""
        if self._job is None or not self._job.done:
            return False
        job, following = self._job, self._next
        self._job, self._next = following and Job(following), None
        if following or not self.is_running:
            return False
        self.result, self.is_running = job.result(), False
        return True

    def clear(self) -> None:
        """Cancel the work and forget the result."""
        if self._job:
            self._job.cancel()
        self.result, self.is_running, self._next = None, False, None
