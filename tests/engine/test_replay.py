import pytest

from engine import replay
from engine.problem import ArcadeError
from engine.replay import Index, Playback, record
from engine.run import Run
from games.catch import rules
from games.catch.entry import GAME
from games.protocol import Script
from tests.support.stored_games import CATCH, played


@pytest.fixture(scope="module")
def recording():
    """Half a minute, with a digest every 600 ticks."""
    return played(Run(GAME, rules.Options(), seed=1), score=99, ticks=1900).replay()


def with_header(recording, **changes):
    return recording._replace(header=recording.header.model_copy(update=changes))


def indexed(recording):
    index = Index(recording, CATCH)
    digests, sizes = [index.scout.digest()], []
    while not index.scout.at_end:
        index.step()
        digests.append(index.scout.digest())
        sizes.append(index.size)
    return index, digests, max(sizes)


def test_playback_never_runs_a_bot(monkeypatch):
    run = Run(GAME, rules.Options(), seed=1, humans=0)
    while not run.is_over:
        run.step()
    monkeypatch.delattr(type(GAME), "bots")
    playback = Playback(run.replay(), CATCH)
    playback.verify()
    assert playback.result() == run.result()


def test_a_departure_is_reported_at_the_first_digest_that_differs(recording):
    first, _, third = recording.header.digests
    for changes, tick in (({"digests": (first, first, third)}, 1200), ({"digest": first}, 1900)):
        with pytest.raises(ArcadeError, match="diverged") as caught:
            Playback(with_header(recording, **changes), CATCH).verify()
        assert caught.value.values == {"tick": tick}


def test_even_a_game_of_no_ticks_is_verified():
    with pytest.raises(ArcadeError, match="diverged"):
        Playback(with_header(played(ticks=0).replay(), digest="0" * 16), CATCH).verify()


def test_a_seek_in_either_direction_replays_only_a_few_seconds(recording):
    index, digests, _ = indexed(recording)
    playback = Playback(recording, CATCH)
    for tick in (1900, 0, 1000, 1001, 999, 180, 179):
        index.approach(playback, tick)
        assert 0 <= tick - playback.tick < replay.KEYFRAME_SECONDS * rules.tick_rate
        playback.play_to(tick)
        assert playback.digest() == digests[tick]


def test_the_index_thins_itself_to_stay_within_its_memory(recording, monkeypatch):
    _, _, unbounded = indexed(recording)
    monkeypatch.setattr(replay, "KEYFRAME_BYTES", unbounded // 3)
    index, digests, largest = indexed(recording)
    assert largest <= unbounded // 3
    playback = Playback(recording, CATCH)
    index.approach(playback, 1800)
    assert playback.tick > 900
    playback.play_to(1800)
    assert playback.digest() == digests[1800]


def test_taking_over_makes_another_unranked_run_with_a_replay_of_its_own(recording):
    playback = Playback(recording, CATCH)
    playback.play_to(600)
    run = played(playback.take_over(), score=0)
    assert {run.id, run.replay_id}.isdisjoint({recording.header.run, recording.header.replay})
    assert run.unranked == ("taken-over",)
    Playback(run.replay(), CATCH).verify()
    playback.verify()


def test_another_programs_replay_is_played_through_our_rules():
    orders = [(3, (0, rules.LEFT)), (3, (0, rules.LEFT)), (9, (0, rules.RIGHT))]
    playback = Playback(record(GAME, Script(rules.Options(), orders)), CATCH)
    playback.verify()
    assert (playback.tick, playback.state.basket) == (10, 1)
    with pytest.raises(ArcadeError, match="too-long"):
        record(GAME, Script(rules.Options(), [(2**31, (0, rules.LEFT))]))
