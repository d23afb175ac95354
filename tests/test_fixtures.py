"""Files from every release so far open and reproduce. If this fails, mend the code, not them."""

import json
import shutil
from pathlib import Path

import pytest

from engine.files.opener import read_replay
from engine.replay import Playback
from engine.run import Run
from engine.store.evenings import Evenings
from engine.store.restore import restore
from games.arena import league
from games.catalog import GAMES
from tests.support.fixtures import describe_players
from tests.support.stored_games import check_replay, opened

SETS = {
    path.parent: json.loads(path.read_bytes())
    for path in sorted(Path(__file__).parent.glob("fixtures/*/expected.json"))
}
STORED_GAMES = [
    pytest.param(folder / "games" / name, expected, id=f"{folder.name}-{name}")
    for folder, everything in SETS.items()
    for name, expected in everything["games"].items()
]


def holds(model, expected):
    """A later release may add fields and figures, but changes none."""
    found = model.model_dump(mode="json")
    for name, value in expected.items():
        assert found[name].items() >= value.items() if name == "figures" else found[name] == value


def test_every_game_and_preset_has_a_fixture():
    stored = {name for expected in SETS.values() for name in expected["games"]}
    assert stored >= {f"{game.id}-{preset}" for game in GAMES.values() for preset in game.presets}


@pytest.mark.parametrize(("stem", "expected"), STORED_GAMES)
def test_a_replay_reproduces(stem, expected):
    playback = Playback(read_replay(stem.with_suffix(".replay"), GAMES), GAMES)
    playback.verify()
    assert (playback.tick, playback.digest()) == (expected["ticks"], expected["digest"])
    holds(playback.result(), {name: expected[name] for name in ("outcome", "score", "figures")})


@pytest.mark.parametrize(("stem", "expected"), STORED_GAMES)
def test_a_save_plays_on_as_it_did_then_and_with_todays_bots(stem, expected):
    save = read_replay(stem.with_suffix(".save"), GAMES)
    playback = Playback(read_replay(stem.with_suffix(".replay"), GAMES), GAMES)
    playback.restore(save.header.ticks, save.snapshot)
    playback.verify()

    run = Run.load(save, GAMES, humans=0)
    assert run.digest() == expected["saved_digest"]
    for _ in range(30):
        run.step()
    assert Run.load(run.save(), GAMES).digest() == run.digest() != expected["saved_digest"]


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: folder.name)
def test_a_players_folder_opens_and_takes_a_new_result(folder, tmp_path):
    expected = SETS[folder]
    with opened(shutil.copytree(folder / "data", tmp_path / "data"), GAMES) as store:
        is_old_default = expected["settings"].get("replay_limit") == 200
        upgraded = {"replay_limit": None} if is_old_default else {}
        holds(store.settings.now, expected["settings"] | upgraded)
        entries = store.results.select("true ORDER BY number")
        for entry, row in zip(entries, expected["results"], strict=True):
            holds(entry, row)
            check_replay(store, entry)
        assert store.results.board(entries[0].game, entries[0].level) == entries[:1]
        saves = store.saves.all()
        assert [[s.header.game, s.header.name, s.header.ticks] for s in saves] == expected["saves"]
        if "contests" in expected:
            for contest, stored in zip(
                Evenings(store).contests(), expected["contests"], strict=True
            ):
                holds(contest, stored)
            placings = store.results.placings("arena", league.LEVELS)
            assert league.standing(placings).points == expected["league"]
        if "players" in expected:
            assert describe_players(store) == expected["players"]
        for save in saves:
            store.abandon(store.load(save), "Grace")
    assert len(store.results.select("true")) == len(entries) + len(saves)
    assert not store.notices


@pytest.mark.parametrize("folder", SETS, ids=lambda folder: folder.name)
def test_a_players_folder_or_its_backup_is_restored(folder, tmp_path):
    with opened(tmp_path, GAMES) as store:
        added = restore(store, next(folder.glob("backup.zip"), folder / "data"))
    assert (added.results, added.damaged) == (len(SETS[folder]["results"]), 0)
