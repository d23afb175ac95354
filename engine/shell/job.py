"""Long work, such as a search, done while the window stays alive."""

import threading
from collections.abc import Callable
from concurrent.futures import Future
from typing import Generic, TypeVar

T = TypeVar("T", covariant=True)


class Job(Generic[T]):
    def __init__(self, work: Callable[[Callable[[], bool]], T]) -> None:
        """Start `work(cancelled)`, which should give up soon after `cancelled()` turns true."""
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

    def _run(self, work: Callable[[Callable[[], bool]], T]) -> None:
        try:
            self._future.set_result(work(self._cancelled.is_set))
        except Exception as error:
            self._future.set_exception(error)
