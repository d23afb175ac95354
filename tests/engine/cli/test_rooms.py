"""`serve` and `join --headless`, as real processes on loopback."""

import contextlib
import json
import os
import signal
import socket
import subprocess
import sys
from unittest.mock import Mock

import pytest

from engine.cli import main
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.messages import Choose, Request, RoomSetup
from engine.net.plan import Schedule
from games.protocol import Occupant
from tests.engine.net.serving import Serving, until
from tests.engine.net.table import CODE

WITHOUT_PYGAME = """
import sys
sys.modules["pygame"] = None
from engine.cli import main
from engine.net import room
room._LOADING_SECONDS = 0
sys.exit(main())
"""


@contextlib.contextmanager
def start(*words):
    command = [sys.executable, "-c", WITHOUT_PYGAME, "--lang", "en", *map(str, words), "--json"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, encoding="utf-8") as process:
        try:
            yield process
        finally:
            process.kill()  # or a failed test would wait for it for ever


@pytest.mark.parametrize(("game", "ticks"), [("arena", 30), ("snake", 60), ("minesweeper", 100)])
def test_a_server_and_its_guest_end_with_one_game(game, ticks, tmp_path, capsys):
    words = ["--listen", "127.0.0.1:0", "--ticks", ticks, "--seed", 5, "--record", tmp_path]
    with start("serve", game, *words) as server:
        room = json.loads(server.stdout.readline())
        join = ["join", room["address"], "--code", room["code"], "--name", "=Zoë", "--headless"]
        assert main([*join, "--json"]) == 0
        out, log = server.communicate(timeout=30)
    end, guest = json.loads(out), json.loads(capsys.readouterr().out)
    assert (server.returncode, end["ticks"], end["tick_ms"] > 0) == (0, ticks, True)
    assert guest.pop("bytes_in") > ticks
    assert guest == {"seat": 0, "ticks": ticks, "digest": end["digest"], "resyncs": 0}
    assert log.splitlines()[0].endswith(" joined: =Zoë")
    assert main(["verify", str(*tmp_path.glob("*-5.replay")), "--json"]) == 0
    assert json.loads(capsys.readouterr().out)["digest"] == end["digest"]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no SIGTERM to catch")
def test_a_server_stops_cleanly_on_sigterm_and_its_guest_keeps_the_game():
    with start("serve", "arena", "--listen", "127.0.0.1:0", "--code", "den") as server:
        address = json.loads(server.stdout.readline())["address"]
        with start("join", address, "--code", "DEN", "--headless") as guest:
            assert "joined" in server.stderr.readline()
            assert "started" in server.stderr.readline()
            server.send_signal(signal.SIGTERM)
            ends = [json.loads(each.communicate(timeout=30)[0]) for each in (server, guest)]
    assert (server.returncode, guest.returncode) == (0, 0)
    assert ends[0]["digest"] == ends[1]["digest"]


def test_a_served_room_can_have_an_owner_who_chooses_the_game(tmp_path):
    words = ["--listen", "127.0.0.1:0", "--owned", "--ticks", 5, "--record", tmp_path, "--internet"]
    with start("serve", "arena", *words) as server:
        room = json.loads(server.stdout.readline())
        lines = (room["invitation"], room["owner_invitation"])
        friend, owner = guests = [Guest(Invitation.find(line), Occupant()) for line in lines]
        until(lambda: friend.me and owner.me, *guests)
        assert (friend.me.is_owner, owner.me.is_owner, room["router"]) == (False, True, "absent")
        owner.tell(Choose(setup=RoomSetup(game="snake", preset="versus")))
        owner.tell(Request(type="start"))
        until(lambda: friend.failure, *guests)
        assert "another friend host" in server.communicate(timeout=30)[1]
    assert len([*tmp_path.glob("snake-versus-*")]) == 1


def test_each_refusal_is_status_2_with_its_reason(capsys):
    def refusal(*words, language="en"):
        assert main(["--lang", language, *words]) == 2
        return capsys.readouterr().err

    room = Serving("snake", schedule=Schedule(people=9))
    try:
        join = ["join", room.address, "--headless", "--code"]
        # In English the words are the system's own.
        taken = refusal("serve", "snake", "--listen", room.address, language="zh-Hans")
        assert "端口已被占用" in taken
        for name in "ABCDEFGH":
            room.join(name)
        assert "full" in refusal(*join, CODE)
        assert "not this room's code" in refusal(*join, "WRONG")
    finally:
        room.close()
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{unused.getsockname()[1]}"
        assert "No room answers" in refusal("join", address, "--headless", "--code", CODE)
    assert "not an address" in refusal("join", "a:b", "--code", CODE)
    assert "needs --code" in refusal("join", address)
    assert "cut short" in refusal("join", str(room.invitation)[:-9])
    assert "seats 8" in refusal("serve", "snake", "--people", "9")
    assert "versus" in refusal("serve", "snake", "--preset", "campaign")
    assert "--code" in refusal("serve", "snake", "--code", "a/b")


@pytest.mark.parametrize("words", [[], ["--listen", "127.0.0.1:0"]])
def test_a_server_that_nobody_else_can_reach_by_default_says_so(words, monkeypatch, capsys):
    monkeypatch.setattr("engine.cli.rooms.listen", lambda _: listener)
    monkeypatch.setattr("engine.cli.rooms._on_signals", lambda: lambda: True)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        assert main(["--lang", "en", "serve", "snake", *words]) == 0
    assert ("Only this computer can join" in capsys.readouterr().err) == (not words)


def test_a_server_that_the_environment_has_moved_does_not_say_so(monkeypatch, capsys):
    monkeypatch.setattr("engine.cli.rooms.listen", lambda _: listener)
    monkeypatch.setattr("engine.cli.rooms._on_signals", lambda: lambda: True)
    monkeypatch.setattr("engine.cli.rooms.Server", Mock())
    listener = Mock(getsockname=lambda: ("192.0.2.1", 7317))
    assert main(["--lang", "en", "serve", "snake"]) == 0
    printed = capsys.readouterr()
    assert ("192.0.2.1:7317" in printed.out, printed.err) == (True, "")
