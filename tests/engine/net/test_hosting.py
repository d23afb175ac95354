"""A window's room, in its own process."""

import contextlib
import os

import pytest

from engine.net.guest import Guest
from engine.net.hosting import Hosting
from engine.net.invitation import Invitation
from engine.net.messages import Request, RoomSetup
from engine.net.saved import RoomFile
from games.protocol import Occupant
from tests.engine.net.serving import until


def host(path):
    hosting = Hosting(RoomSetup(game="snake", preset="versus"), path)
    until(hosting.is_ready)
    return hosting


def test_guests_wait_for_a_host_whose_program_crashed_and_return_to_its_cup(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.net.link._LAST_RETRY_SECONDS", 0.1)
    first = host(tmp_path / "room.json")
    owner = Guest(first.owners_invitation, Occupant(name="Ada"))
    friend = Guest(Invitation(first.owners_invitation.urls, "", first.keys.code), Occupant())
    until(lambda: owner.me and friend.me, owner, friend)
    owner.tell(Request(type="start-cup"))
    until(lambda: friend.lobby.cup, friend)
    cup, number = friend.lobby.cup.id, friend.id
    try:
        raise RuntimeError("a crash, after which every screen is closed")
    except RuntimeError:
        first.close()
    until(lambda: not friend.link.is_connected)
    owner.close()

    second = host(tmp_path / "room.json")
    try:
        until(lambda: friend.failure or (friend.id != number and friend.me), friend)
        assert (friend.failure, friend.lobby.cup.id, second.keys) == (None, cup, first.keys)
    finally:
        second.close()
        friend.close()


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such modes")
def test_a_rooms_keys_are_never_on_the_disk_for_other_users_to_read(tmp_path, monkeypatch):
    modes, path = [], tmp_path / "room.json"
    monkeypatch.setattr(os, "fsync", lambda file: modes.append(os.fstat(file).st_mode & 0o777))
    with contextlib.closing(RoomFile(path)) as file:
        file.save(*file.open_room(RoomSetup(game="snake", preset="versus")))
    assert modes[0] == path.stat().st_mode & 0o777 == 0o600
