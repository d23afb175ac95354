"""Child processes for work that may crash or hang, such as a native library's parser."""

import os
from collections.abc import Iterator
from contextlib import contextmanager
from tempfile import TemporaryDirectory

from pebble import ProcessExpired, ProcessPool

from engine.processes import SPAWN, end_with_parent

CHILD_DIED = (ProcessExpired, TimeoutError)
"""What a task's result raises if its child crashed, or was stopped for taking too long."""


@contextmanager
def children(count: int = 1) -> Iterator[ProcessPool]:
    """They start with the first task, and one that dies is replaced. Leaving stops them at once."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as folder:
        pool = ProcessPool(count, initializer=_isolate, initargs=[folder], context=SPAWN)
        try:
            yield pool
        finally:
            pool.stop()  # type: ignore[no-untyped-call]
            pool.join()


def _isolate(folder: str) -> None:
    """Whatever a crash writes goes to a scratch folder, and whatever it prints goes nowhere."""
    end_with_parent()
    os.chdir(folder)
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for descriptor in (1, 2):
        os.dup2(nowhere, descriptor)
