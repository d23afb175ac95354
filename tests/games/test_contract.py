"""What every game promises. A game joins in with `tests/games/<id>/kit.py`, which holds:

- `SETUPS`: `(preset, values, ticks)` for each short game to try, at least one for every preset;
- `random_command(rng, state)`: any command that a player might give;
- `check(state)`: asserts the game's invariants.
"""

from datetime import date
from importlib import import_module

import pytest

import assets
from engine.recording import decode, encode
from engine.replay import Index, Playback
from engine.run import Run
from games.protocol import CUSTOM
from games.rng import Rng
from tests.support.catalogs import ALL_GAMES as GAMES

EXTREMES = (0, 1, 2, 3, 4, 5, 6, 7, -1, 255, 65_536, 2**31 - 1, -(2**31))
COMMON_FIELDS = {
    *("game", "board", "seed", "outcome", "ticks", "score", "digest", "tick_ms", "unranked"),
    *("daily", "name", "date", "ranked", "id", "run", "clock_ms", "starred", "replay"),
}


def kit(game_id):
    return import_module(f"tests.games.{game_id}.kit")


def pytest_generate_tests(metafunc):
    if "setup" in metafunc.fixturenames:
        setups = [(game_id, *setup) for game_id in GAMES for setup in kit(game_id).SETUPS]
        metafunc.parametrize("setup", setups, ids=lambda setup: f"{setup[0]}-{setup[1]}")


def start(setup, seed=7, humans=0):
    game_id, preset, values, ticks = setup
    game = GAMES[game_id]
    return Run(game, game.configure(preset, values, assets), seed, humans=humans), ticks


def play(run, until):
    while run.tick < until and not run.is_over:
        run.step()
    return run


def through_a_file(recording):
    return decode(encode(recording))


def test_the_seed_decides_the_game(setup):
    first, again, other = (play(*start(setup, seed)).digest() for seed in (7, 7, 8))
    assert first == again != other


def test_a_replay_reproduces_the_game(setup):
    run = play(*start(setup))
    playback = Playback(through_a_file(run.replay()), GAMES)
    playback.verify()
    assert (playback.digest(), playback.result()) == (run.digest(), run.result())


def test_saving_and_loading_with_live_bots_changes_nothing(setup):
    straight = play(*start(setup))
    run, _ = start(setup)
    rng = Rng(1)
    for tick in sorted([0, 1, *(rng.below(straight.tick) for _ in range(8))]):
        run = Run.load(through_a_file(play(run, tick).save()), GAMES, humans=0)
    play(run, straight.tick)
    assert (run.digest(), run.result()) == (straight.digest(), straight.result())
    Playback(run.replay(), GAMES).verify()


def test_a_game_can_be_taken_over_wherever_a_seek_lands(setup):
    recording = play(*start(setup)).replay()
    index, playback = Index(recording, GAMES), Playback(recording, GAMES)
    digests = [index.scout.digest()]
    while not index.scout.at_end:
        index.step()
        digests.append(index.scout.digest())
    for tick in (playback.length * 2 // 3, playback.length // 4):
        index.approach(playback, tick)
        playback.play_to(tick)
        run = playback.take_over()
        assert (run.digest(), run.unranked) == (digests[tick], ("taken-over",))
        Playback(play(run, tick + 20).replay(), GAMES).verify()


def test_random_commands_keep_the_invariants(setup):
    run, ticks = start(setup, humans=None)
    game_kit, rng = kit(run.game.id), Rng(3)
    for _ in range(ticks):
        seats = [rng.below(run.game.seats(run.options)) for _ in range(rng.below(3))]
        run.step([(seat, game_kit.random_command(rng, run.state)) for seat in seats])
        game_kit.check(run.state)
    assert Run.load(run.save(), GAMES).digest() == run.digest()


def test_commands_that_make_no_sense_do_no_harm(setup):
    run, _ = start(setup, humans=None)
    rng = Rng(4)
    for _ in range(300):
        run.step([(0, tuple(rng.choice(EXTREMES) for _ in range(rng.below(7))))])
        kit(run.game.id).check(run.state)
    assert Run.load(run.save(), GAMES).result() == run.result()


@pytest.mark.parametrize("game_id", GAMES)
def test_every_preset_is_standard_and_tried_here(game_id):
    game = GAMES[game_id]
    assert {preset for preset, _, _ in kit(game_id).SETUPS} == set(game.presets)
    assert CUSTOM not in [game.level(game.configure(name, {}, assets)) for name in game.presets]


@pytest.mark.parametrize("game_id", GAMES)
def test_an_unknown_option_is_refused_by_name(game_id):
    game = GAMES[game_id]
    with pytest.raises(ValueError, match="flavour"):
        game.configure(game.presets[0], {"flavour": "mint"}, assets)


@pytest.mark.parametrize("game_id", GAMES)
def test_a_daily_challenge_follows_from_its_date_and_ends_by_itself(game_id):
    game = GAMES[game_id]
    first, again = (game.daily(date(2027, 1, 1), 5, assets) for _ in range(2))
    assert first == again
    assert game.ending(first) is None


def test_a_games_own_fields_leave_the_common_ones_alone(setup):
    run, _ = start(setup)
    result = play(run, 20).result()
    assert not COMMON_FIELDS & {*result.figures, *result.details, *run.game.gauges(run.state)}


@pytest.mark.parametrize("order", [(0, (1.5,)), (0, (2**31,)), (-1, (1,)), (500, (1,))])
@pytest.mark.parametrize("game_id", GAMES)
def test_an_order_that_no_replay_could_hold_is_refused(game_id, order):
    run, _ = start((game_id, *kit(game_id).SETUPS[0]), humans=None)
    before = run.digest()
    with pytest.raises((TypeError, ValueError), match=r"integer|seat"):
        run.step([order])
    assert (run.tick, run.digest()) == (0, before)


def test_a_command_given_as_a_list_plays_as_it_replays(setup):
    run, _ = start(setup, humans=None)
    rng, given = Rng(5), []
    for tick in range(40):
        command = kit(run.game.id).random_command(rng, run.state)
        given.append((tick, (0, command)))
        run.step([(0, list(command))])
    playback = Playback(run.replay(), GAMES)
    playback.verify()
    assert [row for row in playback.orders() if row[1][0] == 0] == given
