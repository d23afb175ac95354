import pytest

import assets
from engine.problem import ArcadeError
from engine.recording import MAX_HANDOVERS, Handover, decode, encode
from engine.replay import Playback
from engine.run import Run
from games.catalog import GAMES
from games.protocol import BOT, PERSON, Occupant

ARENA = GAMES["arena"]
ADA = Occupant(name="Ada", look={"colour": "teal"})


def arena(**arguments):
    return Run(ARENA, ARENA.configure("classic", {"players": "5"}, assets), 1, **arguments)


def play(run, ticks):
    for _ in range(ticks):
        run.step()
    return run


def reopened(recording):
    return decode(encode(recording))


def seats_that_acted(run, since=0):
    return {seat for tick, (seat, _) in Playback(run.replay(), GAMES).orders() if tick >= since}


def test_people_keep_their_seats_through_a_save():
    run = play(Run.load(reopened(play(arena(humans=3), 20).save()), GAMES), 40)
    assert run.occupants == {0: PERSON, 1: PERSON, 2: PERSON}
    assert seats_that_acted(run) == {3, 4}


def test_loading_can_still_say_how_many_people_play():
    run = play(Run.load(play(arena(humans=3), 20).save(), GAMES, humans=1), 40)
    assert seats_that_acted(run, since=20) == {1, 2, 3, 4}


def test_the_viewer_takes_the_first_persons_place():
    run = play(Run.load(reopened(arena(viewer=2).save()), GAMES), 40)
    assert (run.viewer, run.occupants) == (2, {2: PERSON})
    assert seats_that_acted(run) == {0, 1, 3, 4}


def test_a_replay_knows_who_played_when():
    run = play(arena(), 20)
    run.hand_over(3, ADA)
    play(run, 40)
    assert 3 not in seats_that_acted(run, since=20)
    run.hand_over(3, away := ADA.model_copy(update={"kind": "autopilot"}))
    play(run, 40)
    assert 3 in seats_that_acted(run, since=60)

    playback, seen = Playback(reopened(run.replay()), GAMES), []
    start = playback.snapshot()
    for tick in (19, 20, 59, 60):
        playback.play_to(tick)
        seen.append(playback.occupant(3))
    assert seen == [BOT, ADA, ADA, away]
    playback.verify()
    playback.restore(0, start)
    assert playback.occupant(3) == BOT


def test_taking_over_leaves_the_other_people_to_bots():
    run = play(arena(humans=3, viewer=1), 20)
    run.hand_over(4, ADA)
    playback = Playback(play(run, 5).replay(), GAMES)
    playback.play_to(10)
    taken = playback.take_over()
    assert (taken.viewer, taken.occupants) == (1, {1: PERSON})
    Playback(reopened(play(taken, 30).replay()), GAMES).verify()


def test_handovers_never_outgrow_a_file_and_the_shortest_stays_are_forgotten():
    run, longest = arena(), Occupant(name=":" * 16, look=dict.fromkeys("abcd", "x" * 16))
    run._seating.handovers = [Handover(0, 2, ADA), *[Handover(0, 1, longest)] * (MAX_HANDOVERS - 2)]
    play(run, 1).hand_over(2, BOT)
    assert Run.load(reopened(run.save()), GAMES).occupant(1) == longest
    run.hand_over(3, ADA)
    playback = Playback(reopened(run.replay()), GAMES)
    assert (run.is_full, playback.occupants) == (False, {1: longest, 2: ADA})
    assert run.occupant(3) == ADA


@pytest.mark.parametrize(
    "change",
    [
        {"viewer": 5},
        {"handovers": (Handover(0, 5, ADA),)},
        {"handovers": (Handover(3, 1, ADA), Handover(2, 1, BOT))},
        {"handovers": (Handover(11, 1, ADA),)},
        {"handovers": (Handover(0, 1, Occupant(kind="bot", level="godlike")),)},
    ],
)
def test_a_file_with_impossible_seats_is_refused(change):
    save = play(arena(), 10).save()
    with pytest.raises(ArcadeError, match="damaged"):
        Run.load(reopened(save._replace(header=save.header.model_copy(update=change))), GAMES)
