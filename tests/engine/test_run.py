import pytest

from engine.problem import ArcadeError
from engine.run import Run
from games.catch.entry import GAME
from games.catch.rules import Options
from tests.support.stored_games import CATCH, played


@pytest.mark.parametrize("seed", [-1, 2**64])
def test_a_seed_that_no_file_could_hold_is_refused_at_the_start(seed):
    with pytest.raises(ValueError, match="seed"):
        Run(GAME, Options(), seed)


@pytest.mark.parametrize("reason", ["catch.hint", "usedHint", ""])
def test_a_reason_that_no_file_could_hold_is_refused_when_it_is_given(reason):
    run = played(ticks=5)
    with pytest.raises(ValueError, match="small letters"):
        run.unrank(reason)
    assert run.save().header.unranked == ()


def test_a_replay_is_not_taken_for_a_damaged_save():
    with pytest.raises(ArcadeError, match="not-a-save"):
        Run.load(played().replay(), CATCH)


def test_a_run_with_no_window_is_timed_by_its_ticks():
    assert played(ticks=30).replay().header.clock_ms == 500
