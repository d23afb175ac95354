"""Upgrades a folder of format 1 under kills and in a crowd."""

import json
import shutil
from pathlib import Path

from engine.store.store import Store
from games.catalog import GAMES
from tests.support.stored_games import CATCH, opened, played

FORMAT_1 = Path(__file__).resolve().parents[2] / "tests" / "fixtures" / "format-1"
EVERY_GAME = {**GAMES, **CATCH}


def old_folder(parent: Path) -> Path:
    shutil.rmtree(parent / "data", ignore_errors=True)
    return Path(shutil.copytree(FORMAT_1 / "data", parent / "data"))


def upgrade(store: Store) -> None:
    """The first change to the results and to the settings is what upgrades them."""
    store.finish(played(), "Ada")
    store.settings.put("preferences", "upgraded", True)
    store.writer.settle(None)


def check_whole(folder: Path) -> int:
    """Assert that all of the old folder is there, and so is the original of whatever has changed.

    Returns how many results have been added.
    """
    expected = json.loads((FORMAT_1 / "expected.json").read_bytes())
    with opened(folder, EVERY_GAME) as store:
        rows = [(entry.id, entry.name) for entry in store.results.select("true ORDER BY number")]
        saves = [[s.header.game, s.header.name, s.header.ticks] for s in store.saves.all()]
        settings = store.settings.now
    old = [(row["id"], row["name"]) for row in expected["results"]]
    assert (rows[: len(old)], saves, list(store.notices)) == (old, expected["saves"], [])
    assert (settings.name, settings.volume) == ("英雄", 35)
    for name in ("results.sqlite", "settings.json"):
        found = [path.read_bytes() for path in (folder / name, *folder.glob(f"format-1/{name}"))]
        assert (FORMAT_1 / "data" / name).read_bytes() in found
    return len(rows) - len(old)
