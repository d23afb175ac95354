"""A cup, turns, stand-ins and a saved room, with no sockets."""

import os
from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

import assets
from engine.net import cup
from engine.net.messages import SEAT_KEPT_SECONDS, Choose, ChooseCup, Hello, Request, RoomSetup
from engine.net.plan import board_parts
from engine.net.saved import RoomFile
from engine.run import Run
from games.catalog import GAMES, TOGETHER
from games.protocol import BoardFile, Occupant
from games.setups import OWN_BOARD
from games.snake.state import Phase
from tests.engine.net.table import Table

NAMES = ("Ada", "Ben", "Cy")
SNAKE = RoomSetup(game="snake", preset="versus")


def in_a_cup(*rounds, names=NAMES, table=None):
    table = table or Table("snake")
    owner, *_ = (table.join(name) for name in names)
    owner.tell(ChooseCup(rounds=rounds))
    owner.tell(Request(type="start-cup"))
    table.wait(0.3)
    return table


def won_by(table, *guests):
    """Plays a round of Snake, which the host ends with these ahead, the first furthest."""
    table.start(0.1)
    for lead, guest in enumerate(reversed(guests), 1):
        table.run.state.snakes[guest.link.member.seat].wins = lead
    table.guests[0].tell(Request(type="stop"))
    table.wait(0.3)


def standings(guest):
    return [(one.place, one.occupant.name, one.points) for one in guest.lobby.cup.standings]


@pytest.mark.parametrize("count", cup.LENGTHS)
def test_a_cup_has_every_game_and_no_round_twice(count):
    for rounds in (cup.draw(count), cup.draw_at_random(count), cup.draw(count, cup.draw(3))):
        assert len(set(rounds)) == count
        assert set(map(cup.game_of, rounds)) == set(TOGETHER)


@pytest.mark.parametrize("name", cup.all_rounds())
def test_a_round_has_no_bots_and_ends_in_time_though_nobody_moves(name):
    game, together = GAMES[cup.game_of(name)], TOGETHER[cup.game_of(name)]
    options = together.with_seats_for(2, cup.plan_of(name).options)
    assert game.seats(options) == 2
    last_tick = cup.round_of(name).seconds * game.rules.tick_rate
    if game.id == "arena":  # which would take long to play, and whose rules keep to its minutes
        assert options.last_tick == last_tick
        return
    run, dealer = Run(game, options, 1, humans=2), game.dealer(options, 1, None)
    orders = together.opening(options, [0, 1])
    run.step(dealer.deal(run.state, orders, 0) if dealer else orders)
    while not run.is_over and run.tick < last_tick:
        run.step()
    assert run.is_over


@given(st.lists(st.integers(0, 4), min_size=1, max_size=12))
def test_a_better_place_never_earns_less_and_equals_earn_alike(scores):
    places = cup.places_by({who: (score,) for who, score in enumerate(scores)})
    points = dict(zip(places, cup.points_for([*places.values()]), strict=True))
    for one in points:
        assert points[one] >= 1
        assert all(points[one] >= points[other] for other in points if scores[one] >= scores[other])


def test_points_add_up_to_a_podium_and_a_late_arrival_joins_at_the_next_round():
    table = in_a_cup("snake.last", "arena.feast", "snake.wrap")
    ada, ben, cy = table.guests
    won_by(table, ben, cy)
    assert standings(ada) == [(1, "Ben", (10,)), (2, "Cy", (7,)), (3, "Ada", (5,))]
    table.start(0.1)
    di = table.join("Di")
    table.wait(1.2)
    assert di.session.seat is None
    ada.tell(Request(type="end-cup"))  # not in the middle of a round
    table.stop()
    won_by(table, di)
    assert ada.lobby.cup.is_over
    assert standings(ada)[-1] == (4, "Di", (None, None, 10))
    assert [one.occupant.name for one in ada.reports[-1].placings] == ["Di", *NAMES]


def test_a_round_starts_when_everyone_is_ready_and_waits_a_minute_for_someone_who_dropped():
    table = in_a_cup("snake.last")
    ada, ben, cy = table.guests
    for guest in (ada, ben):
        guest.tell(Request(type="ready"))
    table.wait(0.3)
    cy.link.cut()
    table.wait(0.3)
    assert ([one.is_ready for one in ben.lobby.members], table.room.match) == (
        [True, True, False],
        None,
    )
    table.room.now += 60
    table.wait(0.1)
    assert [one.name for one in table.run.occupants.values()] == ["Ada", "Ben"]


def test_only_the_owner_runs_the_cup_and_can_end_it_early():
    table = in_a_cup("snake.last", "snake.wrap", "snake.portal")
    ada, ben, _ = table.guests
    won_by(table, ben)
    for word in ("end-cup", "start"):
        ben.tell(Request(type=word))
    table.wait(0.3)
    assert (ada.lobby.is_in_cup, table.room.match) == (True, None)
    ada.tell(Request(type="end-cup"))
    table.wait(0.3)
    assert (ben.lobby.cup.is_over, standings(ben)[0]) == (True, (1, "Ben", (10,)))


@pytest.mark.parametrize("people", [9, 20])
def test_turns_rotate_and_the_lobby_says_whose_it_is(people):
    table, played = Table("snake"), Counter()
    guests = [table.join(f"Guest {letter * 2}") for letter in "abcdefghjkmnpqrstuvw"[:people]]
    table.frozen.update(guests[1:])
    for _ in range(4):
        table.wait(0.4)
        expected = [not one.sits_out_next for one in guests[0].lobby.members]
        table.start(0.05)
        seated = [guest.link.member.seat is not None for guest in guests]
        assert seated == expected
        played.update(dict(enumerate(map(int, seated))))
        assert max(played.values()) - min(played.values()) <= 1
        guests[0].tell(Request(type="stop"))


def test_whoever_sits_a_round_out_gets_its_average():
    table = in_a_cup("snake.last", names=[letter * 2 for letter in "abcdefghj"])
    won_by(table, table.guests[0])
    points = {name: points for _, name, points in standings(table.guests[0])}
    assert (points["aa"], points["bb"], points["jj"]) == ((10,), (3,), (4,))


def test_a_stand_in_opens_nothing():
    table = Table("minesweeper", pace=5)
    table.join("Ada")
    ben = table.join("Ben")
    table.start()
    ben.link.cut()
    table.wait(6)
    assert table.run.state.players[1].opened == 0


def test_a_stand_in_steers_a_snake_but_wins_no_round_until_its_player_is_back():
    table = Table("snake", size="small", speed=5)
    table.join("Ada")
    ben = table.join("Ben")
    table.start()
    ben.link.cut()
    table.until(lambda: table.run.state.phase == Phase.INTERVAL)
    snake = table.run.state.snakes[1]
    assert (snake.crash, snake.wins) == (None, 0)
    ben.link.reconnect()
    table.let_a_bot_play(ben)
    table.until(lambda: table.run.state.snakes[1].wins, seconds=10)
    assert ben.session.resyncs == 0


def test_a_stand_in_does_not_graze_but_runs_from_a_heavier_ball():
    table = Table("arena", "timed", bots="none", shield_seconds=0)
    table.join("Ada")
    ben = table.join("Ben")
    table.start()
    ben.link.cut()
    table.wait(0.2)
    world = table.run.state
    place = world.tally.centre[1]
    table.wait(2)
    assert world.tally.centre[1] == place
    world.balls.mass[0] *= 20
    world.balls.place[0] = place - 200 * place / abs(place) * 1j
    table.wait(1)
    assert abs(world.tally.centre[1] - place) > 50


def test_whoever_is_away_at_the_end_has_no_place_and_finds_the_match_over_on_returning():
    table = in_a_cup("snake.last", "snake.wrap")
    ada, ben, _ = table.guests
    table.start()
    table.run.state.snakes[1].wins = 2
    ben.link.cut()
    table.stop()
    ben.link.reconnect()
    table.wait(0.3)
    assert standings(ada)[-1] == (3, "Ben", (None,))
    assert ben.session.has_ended


def test_a_bots_win_is_nobodys_and_co_op_gives_none_to_someone_who_opened_nothing():
    table = Table("snake", bots=2, size="small", speed=5)
    ada, ben = table.join("Ada"), table.join("Ben")
    table.start()
    table.until(lambda: not table.room.match)
    ada.tell(
        Choose(setup=RoomSetup(game="minesweeper", preset="beginner", values={"mode": "co-op"}))
    )
    table.start()
    run = table.run
    table.players[ben] = run.game.bots(run.options.model_copy(update={"pace": 20}), 1, [1])
    table.until(lambda: not table.room.match)
    table.wait(0.2)
    assert [one.wins for one in ada.lobby.members] == [0, 1]
    assert [run.result(seat).outcome for seat in (0, 1)] == ["finished", "won"]


def test_seventy_seconds_asleep_in_the_lobby_ejects_nobody():
    table = Table("snake")
    ada, ben = table.join("Ada"), table.join("Ben")
    ben.link.cut()
    table.room.now += 70
    table.wait(0.3)
    assert [one.is_away for one in ada.lobby.members] == [False, True]


def test_a_host_whose_window_froze_for_75_seconds_goes_on():
    table = Table("arena", "timed", players=4)
    ada = table.join("Ada")
    table.start()
    ada.link.cut()
    table.room.now += 75
    table.wait(0.1)
    ada.link.reconnect()
    table.wait(0.3)
    assert (ada.session.has_ended, ada.me.is_owner) == (True, True)
    table.start()
    assert ada.session.is_running


def hosted(path):
    table, file = Table("snake"), RoomFile(path)
    table.room, port = file.open_room(SNAKE)
    return table, file, port


def test_a_room_whose_host_died_comes_back_and_a_closed_one_leaves_only_its_set_up(tmp_path):
    path, rounds = tmp_path / "room.json", ("snake.wrap", "snake.last")
    table, file, _ = hosted(path)
    assert table.room.offers_cup
    in_a_cup(*rounds, table=table)
    won_by(table, table.guests[1])
    keys, before = table.room.keys, standings(table.guests[0])
    file.save(table.room, 4000)
    assert hosted(path)[0].room.keys != keys  # a second window's
    file.close()

    again, file, port = hosted(path)
    table.room = again.room
    looks = [guest.me.occupant.look for guest in table.guests]
    for guest in reversed(table.guests):
        guest.link.hello = Hello(occupant=Occupant(name=guest.me.occupant.name))
        assert guest.link.reconnect()
    table.wait(0.3)
    assert [guest.me.occupant.look for guest in table.guests] == looks
    assert (table.room.keys, port) == (keys, 4000)
    assert {*standings(table.guests[2])} == {*before}
    assert [guest.me.is_owner for guest in table.guests] == [True, False, False]
    file.save(table.room, 4000, is_closed=True)
    assert keys.invitation in path.read_text()  # the cup is under way
    table.guests[0].tell(Request(type="end-cup"))
    table.wait(0.1)
    file.save(table.room, 4000, is_closed=True)
    file.close()

    room = hosted(path)[0].room
    assert (room.rounds, room.cup, room.keys == keys) == (rounds, None, False)
    assert keys.invitation not in path.read_text()


@pytest.mark.parametrize(
    "spoil", [lambda path: os.utime(path, (0, 0)), lambda p: p.write_text("{")]
)
def test_an_old_or_damaged_room_is_not_brought_back(tmp_path, spoil):
    table, file, _ = hosted(path := tmp_path / "room.json")
    file.save(table.room, 4000)
    file.close()
    spoil(path)
    assert hosted(path)[0].room.keys != table.room.keys


def hosted_again(table, file, path):
    file.save(table.room, 4000)
    file.close()
    table.room = hosted(path)[0].room


@pytest.mark.parametrize("all_return", [True, False])
def test_a_room_that_is_brought_back_waits_a_while_for_all_who_were_playing(tmp_path, all_return):
    table, file, _ = hosted(path := tmp_path / "room.json")
    *early, last = in_a_cup("snake.wrap", table=table).guests
    hosted_again(table, file, path)
    for guest in reversed(early):
        guest.link.reconnect()
        guest.tell(Request(type="ready"))
        table.wait(1)
        assert table.room.match is None
    if all_return:
        last.link.reconnect()
        last.tell(Request(type="ready"))
    else:
        table.room.now += SEAT_KEPT_SECONDS
    table.wait(0.2)
    assert len(table.room.match.places()) == 2 + all_return


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
def test_the_next_room_has_the_hosts_own_map(tmp_path, encoding):
    table, file, _ = hosted(path := tmp_path / "room.json")
    data = assets.read("arena/maps/reef.toml").decode().encode(encoding)
    setup = RoomSetup(game="arena", preset="timed", values={OWN_BOARD: "pond.toml"})
    owner = table.join()
    for message in (*board_parts(BoardFile("pond.toml", data)), Choose(setup=setup)):
        owner.tell(message)
    table.wait(0.1)
    chosen = table.room.plan
    hosted_again(table, file, path)
    assert table.room.plan == chosen
    assert chosen.board.data == data


@pytest.mark.parametrize(("mode", "sizes"), [("squads", [3, 1]), ("teams", [2, 2])])
def test_friends_share_a_squad_and_even_out_teams(mode, sizes):
    table = Table("arena", mode, teams=2)
    guests = [table.join(name) for name in (*NAMES, "Di")]
    table.start(0.1)
    teams = Counter(int(table.run.state.team[guest.link.member.seat]) for guest in guests)
    assert sorted(teams.values(), reverse=True) == sizes
