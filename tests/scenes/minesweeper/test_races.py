import pytest

from engine.replay import Playback
from games.minesweeper.commands import Action
from games.minesweeper.grid import has, members
from games.protocol import Occupant
from tests.scenes.minesweeper.sweeping import spot, start_match, sweep


@pytest.fixture
def delayed(monkeypatch):
    """Holds a session's commands back, as a network does. Returns what lets them through."""

    def hold(session):
        held, send = [], session.send
        monkeypatch.setattr(session, "send", lambda seat, command: held.append((0, command)))
        monkeypatch.setattr(type(session), "unconfirmed", held, raising=False)

        def release():
            while held:
                send(session.run.viewer, held.pop(0)[1])

        return release

    return hold


def test_a_race_is_won_from_another_seat_and_the_others_can_be_watched(sweeper):
    player = sweeper()
    race, own = start_match(player)
    board = player.scene.stage.camera.board.copy()
    sweep(player, race.first)
    sweep(player, *members(own.board.covered & ~own.board.mines))
    assert player.sees("minesweeper.race.won")
    assert (player.scene.entry.level, player.scene.entry.ranked) == ("race/beginner", False)
    assert player.scene.stage.camera.board == board
    player.wait(0.5)
    player.click(player.scene.stage.standings.cards[2].center)
    assert "Showing Bot 3" in " ".join(player.texts())
    player.until(lambda: player.run.is_over)
    Playback(player.run.replay(), player.context.games).verify()


def test_a_mine_stops_the_player_for_the_penalty(sweeper):
    player = sweeper()
    race, own = start_match(player, penalty=2)
    sweep(player, race.first)
    mine, safe = members(own.board.mines)[0], members(own.board.covered & ~own.board.mines)[0]
    sweep(player, mine, safe)
    assert player.sees("minesweeper.race.penalty", seconds="2.0")
    assert has(own.board.covered, safe)
    player.wait(2)
    sweep(player, safe)
    assert not has(own.board.covered, safe)


def test_a_click_shows_before_it_has_arrived_and_sets_a_flag_without_toggling(sweeper, delayed):
    player = sweeper()
    _, own = start_match(player, "co-op", players=2)
    player.scene.session.hand_over(0, Occupant(kind="script", name="Ada"))
    release, mine = delayed(player.scene.session), members(own.board.mines)[0]
    sweep(player, mine, button="right")
    player.wait(0.2)
    assert (player.scene.stage.own.state.board.flags, own.board.flags) == (1 << mine, 0)
    player.run.step([(0, (Action.SET_FLAG, 0, *player.scene.stage.own.state.pointer))])
    release()
    player.wait(0.1)
    assert own.board.flags == 1 << mine
    assert player.texts().count("Ada") == 2  # on her card, and at her pointer


def test_the_pointer_is_sent_about_15_times_a_second(sweeper):
    player = sweeper(fps=120)
    start_match(player, "co-op")
    for x in range(120):
        player.move((spot(player, 0)[0] + 2 * x, spot(player, 0)[1]))
        player.app.advance(10**9 // 120)
    orders = Playback(player.run.replay(), player.context.games).orders()
    assert 12 <= sum(seat == 1 for _, (seat, _) in orders) <= 16


def test_the_theatre_follows_any_seat(sweeper):
    player = sweeper()
    race, own = start_match(player)
    sweep(player, race.first, *members(own.board.covered & ~own.board.mines))
    player.wait(0.5)
    player.choose("common.watch")
    assert player.sees("theatre.follow", name="Player 2")
    player.choose("theatre.follow", name="Bot 3")
    assert player.scene.replayer.playback.viewer == 2
