"""Starting and ending child processes.

Ctrl+C reaches every process in a terminal, and only the first may answer it with any words.
"""

import contextlib
import multiprocessing
import os
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from multiprocessing import resource_tracker
from multiprocessing.process import BaseProcess

SPAWN = multiprocessing.get_context("spawn")
"""It is all that Windows has, and a fork would copy the window and its threads."""


def start(work: Callable[..., object], *arguments: object, daemon: bool) -> BaseProcess:
    """A child that leaves Ctrl+C to its parent. `work` has to be a module's own function."""
    process = SPAWN.Process(target=_undisturbed, args=(work, *arguments), daemon=daemon)
    with holding_ctrl_c():
        process.start()
    return process


@contextlib.contextmanager
def holding_ctrl_c() -> Iterator[None]:
    """Until the children that are started meanwhile have what they need, Ctrl+C has to wait.

    They do not hear it themselves until `on_ctrl_c`, after their imports.
    """
    if sys.platform == "win32" or threading.current_thread() is not threading.main_thread():
        yield  # neither has the means
        return
    resource_tracker.ensure_running()  # whose start would let it through again
    heard: list[int] = []
    answer = signal.signal(signal.SIGINT, lambda number, _: heard.append(number))  # by any thread
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, answer)
        signal.pthread_sigmask(signal.SIG_SETMASK, before)
        if heard:
            signal.raise_signal(signal.SIGINT)


def on_ctrl_c(answer: signal.Handlers) -> None:
    signal.signal(signal.SIGINT, answer)
    if sys.platform != "win32":
        signal.pthread_sigmask(signal.SIG_UNBLOCK, [signal.SIGINT])


def end_with_parent() -> None:
    """For a child, since a parent that is killed cannot end it."""

    def wait(parent: BaseProcess) -> None:
        parent.join()
        end_descendants(os.getpid())
        os._exit(1)

    threading.Thread(target=wait, args=[multiprocessing.parent_process()], daemon=True).start()


def end_descendants(pid: int | None) -> None:
    import psutil  # slow to import

    with contextlib.suppress(psutil.Error):
        for descendant in psutil.Process(pid).children(recursive=True):
            with contextlib.suppress(psutil.Error):
                descendant.kill()


def end(process: BaseProcess) -> None:
    """Together with whatever it has started."""
    if process.is_alive():
        end_descendants(process.pid)
    process.kill()
    process.join()


def _undisturbed(work: Callable[..., object], *arguments: object) -> None:
    on_ctrl_c(signal.SIG_IGN)
    work(*arguments)
