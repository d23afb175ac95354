"""A window's room, in its own process."""

from engine.net.guest import Guest
from engine.net.hosting import Hosting
from engine.net.invitation import Invitation
from engine.net.messages import Request, RoomSetup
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
