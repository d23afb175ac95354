"""Hosting, joining, inviting and coming back."""

import subprocess
import sys
from unittest.mock import Mock

import pygame
import pytest

from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.shell.scene import Push
from engine.widgets import TextField
from games.protocol import Occupant
from scenes import last_room
from scenes.together.entering import HostDialog
from scenes.together.lobby import LobbyScreen
from scenes.together.visit import Visit
from tests.engine.net.serving import Serving, until
from tests.engine.net.table import CODE
from tests.scenes.together.evening import Evening
from tests.support.routers import OUTSIDE, mock_router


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
        player.choose("common.done")
        player.press("escape")
        until(lambda: router.deleteportmapping.called)
    invitation = Invitation.find(*copied)
    assert f"ws://{OUTSIDE}:7317" in invitation.urls
    assert invitation.key == evening.room.keys.invitation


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
