"""Runs the command line as a script would."""

import contextlib
import io
import json
import shlex
from typing import NamedTuple

from engine.cli import main


class Answer(NamedTuple):
    status: int
    out: str
    err: str

    @property
    def rows(self):
        assert (self.status, self.err) == (0, "")
        return [json.loads(line) for line in self.out.splitlines()]


def run(command, *paths):
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err):
        try:
            status = main(["--lang", "en", *shlex.split(command), *map(str, paths)])
        except SystemExit as stop:
            status = stop.code
    return Answer(status, out.getvalue(), err.getvalue())
