"""A shared match in a window."""

import pygame
import pytest

from engine.net.invitation import Invitation
from engine.net.messages import Prefer, Request, Say
from engine.net.remote import RemoteSession
from engine.replay import Playback
from engine.store import history
from engine.widgets import Button, KeyCap, Label
from games.arena.commands import STEER
from games.catalog import GAMES
from games.minesweeper.commands import Action, centre
from games.minesweeper.grid import members
from scenes.launcher.screen import Launcher
from scenes.together.lobby import LobbyScreen
from scenes.together.play import RoomPlay
from tests.scenes.together.evening import Evening


def rows(player):
    return list(history.entries(player.store.results))


def test_whoever_leaves_before_the_start_of_the_match_has_arrived_keeps_the_result(player):
    evening = Evening(player, "arena", "timed", place=1, players=4)
    evening.guest.link.cut()
    evening.start()
    evening.room._catch_up.send_pages = lambda now: None
    evening.guest.link.reconnect()
    evening.wait(1)
    player.press("escape")
    player.choose("together.leave")
    player.choose("together.leave-verb")
    (row,) = rows(player)
    assert not player.store.replays.path(row.replay).exists()


def test_a_menu_or_a_lost_focus_pauses_nobody(player):
    evening = Evening(player, "arena", place=1, players=4)
    evening.start()
    play = player.scene
    player.post(pygame.WINDOWFOCUSLOST)
    player.press("p")
    assert player.sees("together.goes-on")
    before = play.run.tick
    evening.wait(1)
    assert play.run.tick - before >= 29
    player.press("escape", "f2")
    player.move((600, 300))
    player.move((700, 300))
    evening.wait(0.5)
    assert player.scene is play
    orders = Playback(evening.run.replay(), GAMES).orders()
    assert any(seat == 1 and command[0] == STEER for _, (seat, command) in orders)


def test_each_gets_a_result_off_the_boards_and_a_rematch_takes_everyone_along(player):
    evening = Evening(player, "snake", place=1, size="small", speed=5)
    evening.start()
    evening.let_a_bot_play(evening.guests[0])
    first = player.scene
    evening.until(lambda: first.entry)
    (row,) = rows(player)
    assert (row.seat, row.outcome, row.ranked, row.unranked) == (1, "lost", False, ("together",))
    playback = Playback(player.store.replays.read(row.replay), GAMES)
    playback.verify()
    assert (playback.viewer, playback.occupant(0).name) == (1, "Ada")
    assert player.store.saves.all() == []
    evening.start()
    assert isinstance(player.scene, RoomPlay)
    assert player.scene is not first
    assert len(rows(player)) == 1


def test_the_owner_starts_a_rematch_from_the_results(player):
    evening = Evening(player, "arena", "classic", players=4)
    player.press("return")
    evening.wait(1.5)
    player.press("escape")
    player.choose("together.end")
    assert player.sees("together.end-counts")
    player.choose("together.end")
    evening.wait(1)
    player.choose("together.rematch")
    evening.wait(0.5)
    assert [guest.session.match for guest in evening.guests] == [1, 1]
    assert player.scene.remote is evening.guest.session


@pytest.mark.parametrize("game", GAMES)
def test_when_the_host_goes_everyone_is_told_and_keeps_the_replay_so_far(player, game):
    evening = Evening(player, game, place=1)
    evening.start(2.5)
    run = evening.run
    evening.room.close()
    evening.wait(0.6)
    assert player.sees("together.problem.closed")
    assert player.sees("together.cut-short")
    (row,) = rows(player)
    assert player.store.replays.read(row.replay).header.digest == run.digest()
    player.choose("together.leave")
    player.frames(2)
    assert isinstance(player.scene, Launcher)


def test_whoever_leaves_keeps_the_game_so_far_and_a_bot_takes_the_seat(player):
    evening = Evening(player, "arena", "timed", place=1, players=4)
    evening.start()
    player.press("escape")
    player.choose("together.leave")
    player.choose("together.leave-verb")
    assert isinstance(player.scene, Launcher)
    assert [(row.seat, row.outcome) for row in rows(player)] == [(1, "unfinished")]
    assert list(evening.run.occupants) == [0]


@pytest.mark.parametrize("game", GAMES)
def test_a_spectator_sends_nothing_and_records_nothing(player, game):
    evening = Evening(player, game, place=1)
    player.choose("together.i-watch")
    evening.wait(0.2)
    evening.start()
    player.press("up", "space", "left")
    player.click((300, 300))
    assert (evening.guest.session.seat, list(evening.guest.link.up)) == (None, [])
    evening.guests[0].tell(Request(type="stop"))
    evening.wait(1)
    assert player.sees("together.to-lobby")
    assert rows(player) == []


def test_a_phrase_is_shown_in_the_readers_language(arcade):
    player = arcade(games=list(GAMES), language="zh-Hans")
    evening = Evening(player, "snake", place=1)
    evening.guests[0].tell(Say(phrase="hello"))
    evening.wait(0.2)
    assert "Ada：大家好！" in player.texts()


def test_comings_and_goings_in_a_match_are_told(player):
    evening = Evening(player, "arena", players=4)
    evening.start()
    link = evening.guests[1].link
    steps = {"dropped": link.cut, "returned": link.reconnect, "left": link.close}
    for news, happen in steps.items():
        happen()
        evening.wait(0.2)
        assert player.sees(f"together.news.{news}", name="Ben")


def test_a_stall_is_explained_before_the_connection_counts_as_lost(player):
    evening = Evening(player, "arena", place=1, players=4)
    evening.start()
    assert not player.sees("together.stalled")
    evening.guest.link.delay = lambda: 2
    evening.wait(1)
    assert player.sees("together.stalled")


def test_the_score_shows_on_the_results_and_survives_leaving_and_enter_never_leaves(player):
    evening = Evening(player, "snake", place=1, size="small", speed=5)
    evening.start()
    evening.let_a_bot_play(owner := evening.guests[0])
    evening.until(lambda: player.scene.entry)
    evening.wait(1)
    assert player.sees("together.score", score="Ada 1 · Ben 0")
    player.press("return", "return")
    assert isinstance(player.scene, LobbyScreen)
    owner.close()
    back = evening.join("Ada")
    evening.wait(0.3)
    assert back.me.wins == 1


def test_a_racers_replay_goes_on_after_their_own_finish(player):
    evening = Evening(player, "minesweeper", place=1)
    evening.start()
    run, session = evening.run, evening.guest.session
    bot = run.game.bots(run.options.model_copy(update={"pace": 10}), run.seed, [1])
    while not run.game.has_result(run.state, 1):
        for order in bot.decide(run.game.rules.view(session.run.state, [1])):
            session.send(*order)
        evening.wait(1 / 60)
    evening.wait(3)
    evening.stop()
    player.press("return")
    (row,) = rows(player)
    assert row.tick < player.store.replays.read(row.replay).header.ticks == run.tick


def test_ones_own_snake_is_marked_at_the_start(player):
    Evening(player, "snake", place=1).start()
    assert [player.texts().count(name) for name in ("Ada", "Ben", "You")] == [2, 1, 1]


def test_a_spectator_is_told_so_and_nobody_is_called_you(player):
    evening = Evening(player, "snake", place=1)
    evening.guest.tell(Prefer(team=None, watches=True))
    evening.wait(0.1)
    evening.start()
    assert player.sees("together.you-watch")
    assert "Ada" in player.texts()
    assert player.context.t("snake.you") not in player.texts()


def test_the_hosts_menu_copies_the_invitation_and_asks_before_the_end(player, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    evening = Evening(player, "arena", players=4)
    evening.start()
    player.press("escape")
    player.choose("together.copy")
    assert Invitation.find(*copied).key == evening.room.keys.invitation
    player.choose("together.end")
    evening.wait(0.3)
    assert player.sees("together.end-void")
    player.choose("common.cancel")
    evening.wait(0.3)
    assert evening.room.match


@pytest.mark.parametrize("place", [0, 1])
def test_only_a_guest_is_told_to_wait_for_the_host(player, monkeypatch, place):
    Evening(player, "snake", place=place).start()
    monkeypatch.setattr(RemoteSession, "is_stalled", True)
    assert player.sees("together.stalled") == bool(place)


@pytest.mark.parametrize("game", GAMES)
def test_a_phrase_covers_no_words_and_no_cell(player, game):
    player.resize((800, 600))
    evening = Evening(player, game, place=1)
    evening.start()
    evening.guests[0].tell(Say(phrase="good-game"))
    evening.wait(0.2)
    assert "Ada: Good game!" in player.texts()
    canvas, play = player.context.canvas, player.scene
    canvas.surface.fill("magenta")
    player.context.toasts.draw(canvas, play.toast_area)
    picture = canvas.surface.copy()
    picture.set_colorkey("magenta")
    phrase = picture.get_bounding_rect()
    clear = [each.rect for each in play.root.walk() if isinstance(each, Label | KeyCap | Button)]
    clear += [play.stage.camera.board] if game == "minesweeper" else []
    assert phrase
    assert clear
    assert phrase.collidelistall(clear) == []


def test_a_race_that_is_ended_in_its_countdown_stops_counting(player):
    evening = Evening(player, "minesweeper", place=1)
    evening.start()
    assert "3" in player.texts()
    evening.end()
    assert not {"3", "2"} & {*player.texts()}
    assert not player.sees("minesweeper.status.marked")


def test_a_race_that_is_ended_shows_no_deadline_and_no_penalty(player):
    evening = Evening(player, "minesweeper", place=1, penalty=30)
    evening.start(4.2)
    race, (ada, ben) = evening.run.state, (guest.session for guest in evening.guests)

    def uncover(session, cell):
        session.send(session.seat, (Action.UNCOVER, 0, *centre(race.board.grid, cell)))
        evening.wait(0.05)

    for session in (ada, ben):
        uncover(session, race.first)
    uncover(ben, members(race.board.mines)[0])
    while safe := members(race.players[0].board.covered & ~race.board.mines):
        uncover(ada, safe[0])
    evening.wait(0.2)
    words = ("The race ends in", "A mine! Wait", "Mine! ")
    assert all(each in " ".join(player.texts()) for each in words)
    evening.end()
    assert not any(each in " ".join(player.texts()) for each in words)
