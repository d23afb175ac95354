"""A command line that a release understood is understood by every later one."""

import pytest

from engine.cli.arguments import parse

COMMANDS = """
--data-dir DIR --lang en
play snake --preset wrap --set size=small --seed 1
play snake --resume
play minesweeper --board FILE
replay FILE
heroes snake --json
saves --json
stats snake --csv
stats --json
sim snake --preset wrap --set size=small --games 2 --seed 1 --ticks 5 --record DIR --json
verify FILE --ticks 5 --json
export FILE OUT
mines generate --preset expert --set start=safe --first 1,1 --count 2 --seed 1
mines analyse FILE --mines 3 --json
"""


@pytest.mark.parametrize("line", COMMANDS.strip().splitlines())
def test_every_released_command_is_still_understood(line):
    assert parse(line.split()).command
