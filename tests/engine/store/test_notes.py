"""Notes have the protection that results have."""

import random

import pytest

from games.protocol import Model
from tests.engine.store.helpers import set_aside, told
from tests.support.stored_games import opened


class Lesson(Model):
    text: str


LESSONS = {f"lesson/{number}": Lesson(text="x" * 99) for number in range(200)}


@pytest.fixture
def path(tmp_path):
    with opened(tmp_path) as store:
        for key, lesson in LESSONS.items():
            store.notes("catch").put(key, lesson)
    return tmp_path / "notes" / "catch.sqlite"


def read(path):
    with opened(path.parents[1]) as store:
        return store.notes("catch").items("", Lesson), told(store)


def test_96_damaged_bytes_anywhere_cost_no_note(path):
    rng, sound = random.Random(1), path.read_bytes()
    for at in (0, 100, *range(4096, len(sound), 2048)):
        path.write_bytes(sound[:at] + rng.randbytes(96) + sound[at + 96 :])
        assert read(path)[0] == LESSONS, at


@pytest.mark.parametrize("name", ["catch.sqlite", "catch.sqlite.copy"])
@pytest.mark.parametrize("left", [None, b"", b"spoilt" * 99], ids=["lost", "empty", "damaged"])
def test_either_file_brings_the_other_back(path, name, left):
    spoilt = path.with_name(name)
    spoilt.unlink() if left is None else spoilt.write_bytes(left)
    with opened(path.parents[1]) as store:
        store.notes("catch").put("new", Lesson(text=""))
    assert (told(store), set_aside(store.folder)) == ((["restored"], [left]) if left else ([], []))
    next(other for other in path.parent.glob("catch*") if other != spoilt).unlink()
    assert read(path)[0] == LESSONS | {"new": Lesson(text="")}


def test_notes_from_before_there_were_copies_give_up_what_they_can(path):
    path.with_name("catch.sqlite.copy").unlink()
    path.write_bytes(bytes(96) + path.read_bytes()[96:])
    assert read(path) == (LESSONS, ["set-aside"])
