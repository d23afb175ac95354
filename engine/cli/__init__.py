"""The command line, and the composition root: the only part that imports scenes or names a game."""

import io
import os
import sys
from collections.abc import Sequence
from importlib import import_module

from engine.cli.arguments import parse, translator
from engine.problem import ArcadeError


def main(argv: Sequence[str] | None = None) -> int:
    """Run `hero-arcade` with these arguments. Returns the exit status."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):  # a pipe gets UTF-8, whatever the code page
            stream.reconfigure(encoding=None if stream.isatty() else "utf-8", errors="replace")
    arguments = parse(argv)
    os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")
    # Imported late, so that headless commands never load pygame.
    module, _, function = arguments.command.partition(":")
    try:
        status: int | None = getattr(import_module(f"engine.cli.{module}"), function)(arguments)
        sys.stdout.flush()
    except ArcadeError as error:
        print(f"hero-arcade: {translator(arguments).explain(error)}", file=sys.stderr)
        return 1 if error.kind == "diverged" else 2
    except BrokenPipeError:  # as after `| head`; Python would complain again when it exits
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 0
    except KeyboardInterrupt:
        return 130
    return status or 0
