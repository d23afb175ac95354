"""What a release made public can only grow. A pinned file is never rewritten."""

import json
from importlib import import_module
from pathlib import Path

import pytest

from engine.cli.arguments import parse
from tests.api.surface import describe, parameters

RELEASES = sorted(Path(__file__).parent.glob("release-*.json"))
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


def takes_the_same_calls(old, new):
    """Every parameter stays where it was, and no call needs one that it did not need."""
    now = {name: (place, kind, is_needed) for place, (name, kind, is_needed) in enumerate(new)}
    for place, (name, kind, was_needed) in enumerate(old):
        if name not in now:
            return False
        new_place, new_kind, is_needed = now.pop(name)
        has_moved = new_place != place and kind.startswith("POSITIONAL")
        if has_moved or new_kind != kind or is_needed > was_needed:
            return False
    return not any(is_needed for _, _, is_needed in now.values())


def breaks(old, new):
    if not takes_the_same_calls(old.get("parameters", []), new.get("parameters", [])):
        yield "its parameters"
    if "abstract" in old:
        yield from (f"abstract {name}" for name in {*new["abstract"]} - {*old["abstract"]})
    for name, value in old.get("values", {}).items():
        if new["values"].get(name) != value:
            yield name
    for name, was in old.get("members", {}).items():
        now = new["members"].get(name, "gone")
        if now == "gone" or (was and not takes_the_same_calls(was, now or [])):
            yield name


@pytest.mark.parametrize("release", RELEASES, ids=lambda path: path.stem)
def test_every_released_name_works_as_it_did(release):
    broken = []
    for place, old in json.loads(release.read_text("utf-8")).items():
        module, name = place.split(":")
        new = describe(getattr(import_module(module), name))
        broken += [f"{place}: {fault}" for fault in breaks(old, new if old else {})]
    assert broken == []


@pytest.mark.parametrize(
    ("changed", "is_kept"),
    [
        (lambda a, b=1, c=2, *, d=3: 0, True),
        (lambda a=0, b=1: 0, True),
        (lambda a: 0, False),
        (lambda a, b: 0, False),
        (lambda a, c=1: 0, False),
        (lambda a, c=2, b=1: 0, False),
        (lambda a, *, b=1: 0, False),
        (lambda a, b=1, *, c: 0, False),
    ],
)
def test_a_signature_may_grow_and_not_change(changed, is_kept):
    assert takes_the_same_calls(parameters(lambda a, b=1: 0), parameters(changed)) == is_kept


@pytest.mark.parametrize("line", COMMANDS.strip().splitlines())
def test_every_released_command_is_still_understood(line):
    assert parse(line.split()).command
