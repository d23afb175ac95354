import subprocess
import sys
from unittest.mock import Mock

import pygame
import pytest

from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.messages import Prefer, Request, Say
from engine.net.remote import RemoteSession
from engine.replay import Playback
from engine.shell.scene import Push
from engine.store import history
from engine.widgets import TextField
from games.arena.commands import STEER
from games.catalog import GAMES
from games.minesweeper.commands import Action, centre
from games.minesweeper.grid import members
from games.protocol import Occupant
from scenes import last_room
from scenes.launcher.screen import Launcher
from scenes.together.entering import HostDialog
from scenes.together.lobby import LobbyScreen
from scenes.together.play import RoomPlay
from scenes.together.visit import Visit
from tests.engine.net.serving import Serving, until
from tests.engine.net.table import CODE
from tests.scenes.together.evening import Evening
from tests.support.routers import OUTSIDE, mock_router


@pytest.fixture
def player(arcade):
    return arcade(games=list(GAMES), reduced_motion=True)


def rows(player):
    return list(history.entries(player.store.results))


def test_nothing_of_the_network_is_loaded_until_it_is_asked_for(tmp_path):
    code = f"""
import sys
from pathlib import Path
from engine.cli.windowed import assemble
from engine.store.store import Store
from games.catalog import GAMES
opened = []
sys.addaudithook(lambda event, _: event == "socket.__new__" and opened.append(event))
app = assemble(Store(Path({str(tmp_path)!r}), GAMES), "en")
for _ in range(8):
    app.frame(16_000_000)
print(opened, sorted({{"websockets", "zeroconf", "engine.net"}} & set(sys.modules)))
"""
    printed = subprocess.check_output([sys.executable, "-c", code], text=True)
    assert printed.splitlines()[-1] == "[] []"


def test_hosting_takes_two_clicks_and_leaving_closes_the_room(player):
    player.choose("launcher.together")
    player.click(next(w for w in player.scene.root.walk() if isinstance(w, TextField)).rect.center)
    player.type("Ada")
    player.choose("together.host")
    player.until(lambda: isinstance(player.scene, LobbyScreen))
    visit = player.scene.visit
    assert visit.guest.access.code in player.texts()
    friend = Guest(
        Invitation.typed(visit.addresses[0], visit.guest.access.code), Occupant(name="Ben")
    )
    player.until(lambda: len(visit.guest.lobby.members) == 2)
    assert {"Ada", "Ben"} <= set(player.texts())
    player.press("escape")
    player.choose("together.close-verb")
    until(lambda: friend.failure, friend)
    assert friend.failure.kind == "together.problem.closed"


def test_enter_in_the_name_field_takes_the_name_and_hosts_nothing(player):
    player.choose("launcher.together")
    rooms = player.scene
    player.click(next(w for w in rooms.root.walk() if isinstance(w, TextField)).rect.center)
    player.type("Mei")
    player.press("return")
    assert (player.scene, player.store.players.current.name) == (rooms, "Mei")


def test_a_typed_invitation_joins_and_a_wrong_code_can_be_mended(player):
    room = Serving()
    try:
        player.choose("launcher.together")
        *_, address = (w for w in player.scene.root.walk() if isinstance(w, TextField))
        player.click(address.rect.center)
        player.type(f"{room.address} WRONG")
        player.press("return")
        player.until(lambda: player.sees("together.problem.wrong-code"), seconds=0)
        player.press(*["backspace"] * 5)
        player.type(CODE.lower())
        player.press("return")
        player.until(lambda: isinstance(player.scene, LobbyScreen))
        assert room.log == [("joined", "Player")]
    finally:
        room.close()


@pytest.mark.parametrize("screen", [[], ["launcher.together"]])
def test_an_invitation_that_is_pasted_on_any_screen_joins(player, monkeypatch, screen):
    def paste(text):
        monkeypatch.setattr(pygame.scrap, "get_text", lambda: text)
        player.press("v", mod=pygame.KMOD_LCTRL)

    room = Serving()
    try:
        for entry in screen:
            player.choose(entry)
            fields = [each for each in player.scene.root.walk() if isinstance(each, TextField)]
            player.click(fields[0].rect.center)
        paste(str(room.invitation)[:-5])
        assert player.sees("together.problem.broken-invitation")
        paste(f"Ada: come and play!\n{room.invitation} :)")
        player.until(lambda: isinstance(player.scene, LobbyScreen))
        lobby = player.scene
        paste(str(room.invitation))
        assert (player.scene, room.log) == (lobby, [("joined", "Player")])
    finally:
        room.close()


def test_the_router_is_asked_only_when_the_host_invites_a_friend_from_outside(player, monkeypatch):
    copied = []
    monkeypatch.setattr(pygame.scrap, "put_text", copied.append)
    monkeypatch.setattr("scenes.together.visit.confined_to", lambda: None)
    with mock_router() as router:
        evening = Evening(player, "snake", names=["Ada"])
        assert router.mock_calls == []
        player.choose("together.outside")
        player.until(lambda: copied)
        player.choose("together.done")
        player.press("escape")
        until(lambda: router.deleteportmapping.called)
    invitation = Invitation.find(*copied)
    assert f"ws://{OUTSIDE}:7317" in invitation.urls
    assert invitation.key == evening.room.keys.invitation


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


def test_the_router_is_asked_again_only_for_the_room_that_it_was_asked_for(player, monkeypatch):
    monkeypatch.setattr("scenes.together.visit.PortMapping", mapping := Mock())
    evening = Evening(player, "snake", names=["Ada"])
    player.scene.visit.ask_router()
    for keys, asked in ((type(evening.room.keys)(), 1), (evening.room.keys, 2)):
        Visit(player.context, evening.guest, Mock(keys=keys, port=7317)).close()
        assert mapping.call_count == asked


def test_a_host_is_offered_the_way_back_until_they_close_the_room(player, monkeypatch):
    Evening(player, "snake", names=["Ada"])
    way_back = last_room.way_back(player.context)
    player.press("escape")
    assert last_room.way_back(player.context) is None
    monkeypatch.setattr("scenes.together.entering.Hosting", Mock(**{"().is_ready": bool}))
    player.app.stack.follow(Push(way_back))
    assert isinstance(player.scene, HostDialog)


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
def test_a_phrase_covers_no_words_and_no_mine(player, game):
    player.resize((800, 600))
    evening = Evening(player, game, place=1)
    evening.start()
    evening.guests[0].tell(Say(phrase="good-game"))
    evening.wait(0.2)
    *others, phrase = player.drawn()
    assert phrase.text == "Ada: Good game!"
    assert [each.text for each in others if each.rect.colliderect(phrase.rect)] == []
    if game == "minesweeper":
        assert not phrase.rect.colliderect(player.scene.stage.camera.board)


def end_early(evening):
    evening.guests[0].tell(Request(type="stop"))
    evening.wait(0.6)


def test_a_race_that_is_ended_in_its_countdown_stops_counting(player):
    evening = Evening(player, "minesweeper", place=1)
    evening.start()
    assert "3" in player.texts()
    end_early(evening)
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
    end_early(evening)
    assert not any(each in " ".join(player.texts()) for each in words)
