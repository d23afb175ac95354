"""The command line, and the composition root: the only part that imports scenes or names a game."""

import contextlib
import errno
import io
import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib import import_module

from engine import performance

with performance.loading():
    from engine.cli.arguments import parse, translator
    from engine.problem import ArcadeError, cause


def main(argv: Sequence[str] | None = None) -> int:
    """Run `hero-arcade` with these arguments. Returns the exit status."""
    _prepare_streams()
    arguments = parse(argv)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    try:
        return _run(arguments)
    except ArcadeError as error:
        with contextlib.suppress(OSError):  # the status still tells
            print(f"hero-arcade: {translator(arguments).explain(error)}", file=sys.stderr)
        return 1 if error.kind == "diverged" else 2
    except KeyboardInterrupt:
        return 130


def _run(arguments: Namespace) -> int:
    # Imported late, so that headless commands never load pygame.
    module, _, function = arguments.command.partition(":")
    with performance.loading():
        command = getattr(import_module(f"engine.cli.{module}"), function)
    try:
        status: int | None = command(arguments)
        sys.stdout.flush()
    except OSError as error:
        if error.filename is not None:
            raise ArcadeError("unusable", path=error.filename, cause=cause(error)) from error
        _discard_output()
        # The reader has gone, as after `| head`. Windows calls that an invalid argument.
        if error.errno in (errno.EPIPE, errno.EINVAL):
            return 0
        raise ArcadeError("no-output", cause=cause(error)) from error
    return status or 0


def _prepare_streams() -> None:
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # closed by the caller, or under pythonw
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):  # a pipe gets UTF-8, whatever the code page
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")


def _discard_output() -> None:
    """Or Python would try again to write what is buffered as it exits, and complain."""
    with contextlib.suppress(io.UnsupportedOperation):  # a caller's own stream
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
