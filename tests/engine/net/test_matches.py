"""Guests follow a match, whatever their lines and machines do. There are no sockets."""

import random
from unittest import mock

import pytest

from engine.net import packets, remote
from engine.net.messages import Lobby, RoomSetup
from engine.recording import decode, encode
from engine.replay import Playback
from engine.ticker import SECOND
from games.arena import commands as arena
from games.catalog import GAMES
from games.snake import commands as snake
from games.snake.grid import Direction
from games.snake.state import Phase
from tests.engine.net.table import SMALL, Table, orders_of, people_in, started


def uneven(seed):
    rng = random.Random(seed)
    return lambda: 0.075 + rng.uniform(-0.015, 0.015) + 0.25 * (rng.random() < 0.004)


def steer_busily(room, ticks):
    for tick in range(ticks):
        for number in range(50):
            room.room.match.send(0, (arena.STEER, (tick * number) ** 2 % 251, number))
        room.wait(1 / 30)


@pytest.mark.parametrize("game", SMALL)
def test_everyone_ends_with_the_hosts_game_and_a_replay_of_it(game):
    room = Table(game, **SMALL[game])
    players = [room.join(name, uneven(seed)) for seed, name in enumerate(["Ada", "Ben"])]
    room.join("Cy", uneven(3), watches=True)
    room.start()
    for guest in players:
        room.let_a_bot_play(guest)
    room.wait(6)
    room.join("Di", uneven(4))
    room.wait(2)
    run = room.run
    assert len(room.stop()) == 1
    assert all(len(orders_of(run, guest.session.seat)) > 2 for guest in players)
    for guest in room.guests:
        assert (guest.session.resyncs, guest.session.has_ended) == (0, True)
        playback = Playback(decode(encode(guest.session.confirmed.replay())), GAMES)
        playback.verify()
        assert (playback.tick, people_in(playback)) == (run.tick, people_in(run))
    late_seat = 2 if game == "arena" else None
    assert [guest.session.seat for guest in room.guests] == [0, 1, None, late_seat]


def test_a_late_joiner_gets_a_fresh_ball_but_only_watches_a_royale():
    room = started()
    room.wait(2)
    late = room.join("Cy")
    room.wait(0.3)
    assert room.run.tick - late.session.run.state.players.born_at[2] <= 10
    royale = started(preset="royale")
    late = royale.join("Cy")
    royale.wait(0.3)
    assert (late.session.seat, late.session.seats) == (None, ())


def test_joiners_at_different_ticks_each_get_the_game_as_it_is():
    room = started(players=12)
    for number in range(6):
        room.join(f"Late {number}")
        room.wait(0.04 * number)
    room.wait(1)
    assert len(room.stop()) == 1
    assert [guest.session.resyncs for guest in room.guests] == [0] * 8


def test_a_bot_keeps_a_dropped_seat_and_reconnecting_adds_no_ball():
    room = started()
    guest, seats = room.guests[1], people_in(room.run)
    for _ in range(3):
        guest.link.cut()
        room.wait(1)
        assert people_in(room.run)[1] == ("Ben", "autopilot")
        guest.link.reconnect()
        room.wait(0.5)
        assert people_in(room.run) == people_in(guest.session.run) == seats
    assert [command for _, command in orders_of(room.run, 1)].count(arena.NEWCOMER) == 1
    assert len(room.stop()) == 1


def test_after_a_minute_a_dropped_seat_is_a_bots_and_its_holder_comes_back_as_a_newcomer():
    room = started()
    guest = room.guests[1]
    guest.link.cut()
    room.room.now += 59
    room.wait(0.5)
    assert 1 in people_in(room.run)
    room.wait(1)
    assert list(people_in(room.run)) == [0]
    assert guest.link.reconnect()
    room.wait(0.5)
    assert [command for _, command in orders_of(room.run, 1)].count(arena.NEWCOMER) == 2


def test_a_guest_whose_game_differs_takes_a_snapshot_by_itself():
    room = started()
    session = room.guests[1].session
    run = session.run
    run.state.balls.mass[0] += 1000
    room.wait(2)
    assert (session.resyncs, session.run is run, len(room.stop())) == (1, True, 1)


def test_a_slow_machine_skips_ahead_and_holds_nobody_up():
    room = started()
    quick, slow = room.guests
    room.frozen.add(slow)
    room.wait(8)
    assert room.run.tick - quick.session.run.tick < 4
    room.frozen.clear()
    room.wait(0.5)
    assert (slow.session.resyncs, room.run.tick - slow.session.run.tick < 4) == (1, True)


def test_a_machine_that_cannot_keep_up_is_told_so_and_stays_for_the_next_match():
    room = started(players=2, particles=50)
    slow = room.guests[1]
    room.frozen.add(slow)
    for _ in range(20 * 20):
        room.wait(1 / 20)
        slow.poll()
        with mock.patch.object(remote, "_CATCH_UP_SECONDS", 0):
            for _ in slow.session.due_ticks(SECOND // 20):
                slow.session.step()
    assert (slow.session.is_too_slow, slow.session.resyncs) == (True, 2)
    assert list(people_in(room.run)) == [0]
    room.frozen.clear()
    room.stop()
    room.start()
    assert (slow.session.seat, slow.session.is_running) == (1, True)


def test_a_snapshot_is_no_larger_late_in_a_match_and_the_past_follows_it(monkeypatch):
    monkeypatch.setattr("engine.net.history._PAGE_BYTES", 1)
    room = started(players=3, particles=50)
    run, ben = room.run, room.guests[1]
    early = len(encode(run.position()))
    steer_busily(room, 100)
    ben.link.cut()
    room.wait(1)
    ben.link.reconnect()
    late = room.join("Cy")
    room.until(lambda: late.session)
    assert len(encode(run.position())) < 1.5 * early < len(encode(run.save())) / 2
    assert not late.session.confirmed.has_replay
    room.wait(0.1)
    late.link.cut()  # in the middle of fetching
    room.wait(0.5)
    late.link.reconnect()
    room.stop()
    for guest in (ben, late):
        replay = guest.session.confirmed.replay()
        Playback(decode(encode(replay)), GAMES).verify()
        assert replay.header.handovers == run.replay().header.handovers


def test_a_match_goes_on_when_its_log_is_full_and_keeps_the_replay_so_far(monkeypatch):
    monkeypatch.setattr("engine.run.MAX_CHUNKS", 1)
    room = started(players=3, particles=50)
    steer_busily(room, 20)
    late = room.join("Cy")
    room.wait(1)
    run = room.run
    assert len(room.stop()) == 1
    for kept in (run, room.guests[1].session.confirmed):
        Playback(kept.replay(), GAMES).verify()
        assert 0 < kept.replay().header.ticks < run.tick
    assert not late.session.confirmed.has_replay


def test_a_turn_made_in_time_on_the_screen_is_no_death_even_in_a_stall():
    room, delay = Table("snake", size="large", speed=1), [0.075]
    room.join("Ada")
    room.join("Ben", lambda: delay[0])
    room.start()
    session = room.guests[1].session
    room.let_a_bot_play(room.guests[0])

    def is_about_to_crash():
        state = session.run.state
        own = state.snakes[1]
        ahead = state.grid.neighbours[own.head][own.facing]
        return state.phase == Phase.PLAYING and state.is_due(own) and not state.is_open(ahead)

    room.until(is_about_to_crash)
    state = session.run.state
    own = state.snakes[1]
    way = next(way for way in Direction if state.is_open(state.grid.neighbours[own.head][way]))
    delay[0] = 0.09 + 0.25
    session.send(1, snake.steer(way))
    meant_for = session.run.tick
    room.wait(2 / 60)
    assert session.run.state.snakes[1].facing == way
    room.until(lambda: room.run.tick > meant_for + 8)
    assert orders_of(room.run, 1) == [(meant_for, snake.steer(way))]
    assert room.run.state.snakes[1].crash is None


def test_a_forecast_takes_in_a_rivals_late_turn():
    room = Table("snake", size="large", speed=1)
    near, far = room.join("Ada"), room.join("Ben", lambda: 0.15)
    room.start(4)
    facing = far.session.run.state.snakes[1].facing
    way = Direction((facing + 1) % 4)
    far.session.send(1, snake.steer(way))
    room.wait(0.35)
    assert near.session.run.state.snakes[1].facing == way
    assert near.session.confirmed.state.snakes[1].facing == facing


@pytest.mark.parametrize(
    "garbage",
    [
        b"",
        b"\7",
        b"\2" + bytes(30),
        packets.pack_tick(packets.Tick([(0, (99, (1,)))])),
        packets.pack_tick(packets.Tick([(5, (0, (1,)))])),
        packets.pack_tick(packets.Tick([(0, (0, (1,)))] * 2001)),
        '{"type": "seated", "seat": 99, "occupant": {}}',
        Lobby(setup=RoomSetup(game="x", preset="y"), teams=0, members=()).model_dump_json(),
    ],
    ids=range(8),
)
def test_a_broken_host_is_left_with_a_message(garbage):
    room = started()
    guest = room.guests[1]
    guest.link.peer.tell(garbage)
    room.wait(0.2)
    assert guest.failure.kind == "together.problem.broken-host"
