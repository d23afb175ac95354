"""Ctrl+C reaches every process in a terminal. Only the first may answer it with any words."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing import resource_tracker


@contextmanager
def held() -> Iterator[None]:
    """A child that is started meanwhile hears none until `settle`, so not while it imports."""
    if sys.platform == "win32":  # where a child inherits no such thing
        yield
    else:
        resource_tracker.ensure_running()  # whose start would let them through again
        before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        try:
            yield
        finally:
            signal.pthread_sigmask(signal.SIG_SETMASK, before)


def settle(*, end_silently: bool) -> None:
    """In a child: Ctrl+C now ends it without a traceback, or else is left to its parent."""
    signal.signal(signal.SIGINT, signal.SIG_DFL if end_silently else signal.SIG_IGN)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])
