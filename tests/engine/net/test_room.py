"""Who may do what in a room, and what it plays next. There are no sockets."""

from collections import Counter

import pytest

from engine.net import packets
from engine.net.messages import Choose, Prefer, Remove, Request, RoomSetup, Say
from engine.net.plan import Schedule
from engine.recording import decode, encode
from engine.replay import Playback
from games.arena import commands as arena
from games.arena.commands import COME_HERE
from games.catalog import GAMES
from games.minesweeper.commands import Action
from games.snake import commands as snake
from games.together import Sent
from tests.engine.net.table import Table, orders_of, people_in, started


def test_only_whoever_held_a_seat_can_retake_it():
    room = started()
    guest = room.guests[1]
    guest.link.cut()
    assert guest.link.reconnect(token="ab" * 16) is None
    assert people_in(room.run)[1] == ("Ben", "autopilot")


def test_no_number_of_visits_ends_a_match_spoils_its_replay_or_fills_the_log(monkeypatch):
    monkeypatch.setattr("engine.seats.MAX_HANDOVERS", 50)
    room, lines = started(players=3, particles=50), []
    room.room.notices.log = lambda *line: lines.append(line)
    for number in range(400):
        room.join(("a" + "\U0001d165" * 11) * 16).close()
        room.guests.pop()
        room.wait((number % 4 == 0) / 30)
    run = room.run
    assert len(room.stop()) == 1
    assert len(lines) < 310
    for replay in (run.replay(), room.guests[1].session.confirmed.replay()):
        assert len(replay.header.model_dump_json().encode()) < 12_000
        assert people_in(Playback(decode(encode(replay)), GAMES))[1] == ("Ben", "person")


def test_a_burst_of_input_is_played_no_faster_than_a_person_could_give_it():
    room = started()
    noisy, quiet = (guest.session for guest in room.guests)
    for number in range(400):
        noisy.send(0, arena.SPLIT if number % 2 else (arena.STEER, number % 256, 9))
    quiet.send(1, (arena.STEER, 7, 7))
    since = room.run.tick
    room.wait(2)
    each_tick = Counter((tick, command[0]) for tick, command in orders_of(room.run, 0))
    assert max(each_tick.values()) == 1
    assert orders_of(room.run, 1)[-1][1] == (arena.STEER, 7, 7)
    assert orders_of(room.run, 1)[-1][0] - since <= 2


@pytest.mark.parametrize(
    ("game", "command"),
    [
        ("arena", arena.END),
        ("arena", arena.FINISH),
        ("arena", arena.NEWCOMER),
        ("arena", (arena.STEER, 256, 0)),
        ("snake", snake.set_speed(5)),
        ("snake", snake.FINISH),
        ("minesweeper", (Action.DEAL, 0, 1, 2)),
        ("minesweeper", (Action.UNDO, 0)),
    ],
)
def test_a_guest_can_send_only_what_a_player_could(game, command):
    room = started(game)
    member = room.guests[1].link.member
    with pytest.raises(ValueError, match="no player"):
        room.room.hear(member, packets.pack_command(0, Sent(0, command)))


def test_only_the_owner_runs_the_room():
    room = Table("arena", players=6)
    owner, guest = room.join("Ada"), room.join("Ben")
    snakes = Choose(setup=RoomSetup(game="snake", preset="versus"))
    for message in (snakes, Remove(member=1), Request(type="start")):
        guest.tell(message)
    room.wait(0.5)
    assert (room.room.match, guest.lobby.setup.game, len(guest.lobby.members)) == (None, "arena", 2)
    owner.tell(snakes)
    owner.tell(Choose(setup=RoomSetup(game="snake", preset="campaign")))
    owner.tell(Remove(member=2))
    room.wait(0.5)
    assert (owner.lobby.setup.preset, len(owner.lobby.members)) == ("versus", 1)
    assert guest.failure.kind == "together.problem.removed"
    assert owner.access.code != guest.access.code


def test_people_get_the_teams_that_they_chose_and_the_rest_even_them_out():
    room = Table("arena", "teams", players=6, teams=2)
    guests = [room.join(name) for name in ("Ada", "Ben", "Cy", "Di")]
    for guest in guests[2:]:
        guest.tell(Prefer(team=0, watches=False))
    room.wait(0.2)
    room.start()
    assert [room.run.state.team[guest.session.seat] for guest in guests] == [1, 1, 0, 0]


def test_a_guests_signal_reaches_a_squad_in_which_only_people_play():
    room = Table("arena", "squads", bots="none", size=2)
    guests = [room.join(name) for name in ("Ada", "Ben", "Cy", "Di")]
    room.start()
    assert (room.run.options.players, room.run.options.teams) == (4, 2)
    caller = guests[1].session
    caller.send(caller.seat, COME_HERE)
    room.wait(1)
    assert [list(guest.session.run.state.signals) for guest in guests] == [[caller.seat]] * 4


def test_phrases_reach_everyone_but_cannot_flood():
    room = Table("snake")
    ada, ben = room.join("Ada"), room.join("Ben")
    for _ in range(5):
        ada.tell(Say(phrase="hello"))
    room.wait(0.2)
    assert [(said.name, said.phrase) for said in ben.said] == [("Ada", "hello")]


def test_the_room_stays_together_and_keeps_the_score():
    room = started("snake", bots=1, speed=3)
    for _ in range(2):
        room.let_a_bot_play(room.guests[1])
        room.until(lambda: room.room.match is None)
        room.start()
    assert [member.wins for member in room.guests[0].lobby.members] == [0, 2]
    assert room.guests[1].session.match == 2


def test_a_scheduled_room_waits_for_its_people_and_plays_round_after_round():
    room = Table("arena", "timed", Schedule(people=2), players=4, minutes=0.05)
    first = room.join("Ada")
    room.join("Cy", watches=True)
    room.wait(1)
    assert (first.session, first.lobby.awaited) == (None, 1)
    room.join("Ben")
    room.until(lambda: first.session and first.session.match == 1, seconds=20)
