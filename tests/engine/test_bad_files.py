"""A bad file is refused with a message that says what is wrong, quickly and in little memory."""

import json
import tracemalloc

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from engine.cli import main
from engine.language import Translator
from engine.problem import ArcadeError
from engine.recording import decode, encode
from engine.run import Run
from engine.store.save_folder import Save
from tests.support.catalogs import ALL_GAMES as GAMES
from tests.support.forgery import BAD_FILES, MB, real_save, snake, write_bad_file
from tests.support.mutation import MUTATIONS, in_the_snapshot, try_mutation
from tests.support.stored_games import opened

FROM_A_LATER_RELEASE = ("a newer format", "newer rules", "an unknown game")


@pytest.mark.parametrize("kind", BAD_FILES)
def test_verify_and_loading_both_say_what_is_wrong_in_little_memory(kind, tmp_path, capsys):
    path = tmp_path / "bad.save"
    words = write_bad_file(kind, path)
    tracemalloc.start()
    status = main(["--lang", "en", "verify", str(path), "--json"])
    _, peak = tracemalloc.get_traced_memory()
    tracemalloc.stop()
    printed = capsys.readouterr()
    assert (status, printed.out, printed.err.count("\n")) == (2, "", 1)
    assert words in printed.err
    assert peak < 8 * MB

    size = path.stat().st_size
    with opened(path.parent, GAMES) as store, pytest.raises(ArcadeError) as caught:
        store.load(Save(path, real_save("snake").header))
    if kind in FROM_A_LATER_RELEASE:
        assert (caught.value.kind, caught.value.values) == ("newer-data", {"path": path})
        assert path.stat().st_size == size
        assert not (tmp_path / "damaged").exists()
    else:
        said = [Translator("en").explain(error) for error in (caught.value, *store.notices)]
        assert any(words in line for line in said)
        assert size in [kept.stat().st_size for kept in tmp_path.rglob("*bad.save")]


def test_a_replay_that_does_not_reproduce_has_status_1(tmp_path, capsys):
    (path := tmp_path / "other-seed.replay").write_bytes(snake(seed=8))
    assert main(["--lang", "en", "verify", str(path)]) == 1
    assert "does not reproduce" in capsys.readouterr().err


@pytest.mark.parametrize(("game_id", "seed"), [("minesweeper", 85), ("arena", 271)])
def test_a_save_with_a_number_near_its_limit_plays_on_or_is_refused(game_id, seed):
    try_mutation(game_id, in_the_snapshot, seed)


def test_a_save_whose_snapshot_was_edited_is_refused():
    save = real_save("catch")
    snapshot = json.dumps(json.loads(save.snapshot) | {"caught": 999}).encode()
    with pytest.raises(ArcadeError, match="edited"):
        Run.load(decode(encode(save._replace(snapshot=snapshot))), GAMES)


@pytest.mark.parametrize("mutation", MUTATIONS, ids=lambda mutation: mutation.__name__)
@pytest.mark.parametrize("game_id", GAMES)
@settings(max_examples=15)
@given(seed=st.integers(0, 2**64 - 1))
def test_a_mutated_file_is_a_valid_game_or_is_refused_clearly(game_id, mutation, seed):
    try_mutation(game_id, mutation, seed)
