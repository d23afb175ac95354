"""What someone without the code, someone on the way and someone who was removed can do."""

import contextlib
import json

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect

from engine.net import door, limits
from engine.net.channel import BrokenSealError, KeyExchange
from engine.net.limits import Guesses
from engine.net.messages import Access, Guessing, Remove, Say
from tests.engine.net.by_hand import by_hand
from tests.engine.net.carrier import Carrier
from tests.engine.net.serving import until
from tests.engine.net.table import CODE, KEY


def refusal(guest):
    return guest.failure and guest.failure.kind.removeprefix("together.problem.")


def test_a_recording_holds_no_secret_and_playing_it_back_lets_nobody_in(serving):
    room = serving()
    with Carrier(room) as carrier:
        guests = [
            room.join("Wilhelmina", via=[carrier.address]),
            room.join("Bartholomew", key=room.invitation.key, via=[carrier.address]),
        ]
    recording = repr(carrier.heard)
    tokens = [guest.link.ticket.token for guest in guests]
    for secret in (CODE, room.invitation.key, "Wilhelmina", "Bartholomew", *tokens):
        assert secret not in recording
    for heard, reason in zip(carrier.heard, ["wrong-code", "old-invitation"], strict=True):
        with connect(f"ws://{room.address}", proxy=None) as again:
            with contextlib.suppress(ConnectionClosed):
                for message in heard["up"][:2]:
                    again.send(message)
            assert json.loads([*again][-1])["reason"] == reason


@pytest.mark.parametrize("way", ["up", "down"])
@pytest.mark.parametrize(
    "alter",
    [
        lambda sealed: [sealed[:-1] + bytes([sealed[-1] ^ 1])],
        lambda sealed: [sealed, sealed],
        lambda sealed: ['{"type": "refusal", "reason": "removed"}'],
    ],
    ids=["changed", "repeated", "in-the-clear"],
)
def test_a_message_that_was_tampered_with_only_makes_the_guest_reconnect(serving, way, alter):
    room, once = serving(), [alter]
    with Carrier(room) as carrier:
        ada = room.join("Ada", via=[carrier.address])
        carrier.alter = lambda its, data: once.pop()(data) if once and its == way else [data]
        ada.tell(Say(phrase="hello"))
        until(lambda: ("returned", "Ada") in room.log, ada)
        assert (ada.failure, len(room.room.members)) == (None, 1)


def test_what_was_said_in_the_clear_is_bound_into_the_key():
    host = KeyExchange(CODE, "greeting", "knock", is_host=True)
    guest = KeyExchange(CODE, "another greeting", "knock", is_host=False)
    with pytest.raises(BrokenSealError):
        host.finish(guest.share).unseal(guest.finish(host.share).seal("hello"))


@pytest.mark.parametrize("share", [b"", b"A", b"A" + bytes(32), b"B" * 33, b"A" + b"\2" * 32])
def test_a_share_that_is_no_point_is_refused(share):
    with pytest.raises(BrokenSealError):
        KeyExchange(CODE, "", "", is_host=True).finish(share)


def test_an_address_gets_ten_guesses_a_minute_whatever_its_headers_say(serving):
    room, reasons = serving(), []
    for number, code in enumerate([*["WRONG"] * 10, CODE]):
        forwarded = {"X-Forwarded-For": f"192.0.2.{number}"}
        with by_hand(room, code=code, additional_headers=forwarded) as eve:
            reasons.append(eve.last_word())
    assert reasons == [*["wrong-code"] * 10, "too-many-guesses"]


def test_guesses_are_forgotten_after_a_minute_for_an_address_and_an_hour_for_the_room():
    guesses = Guesses()
    for second in range(limits.MOST_GUESSES):
        guesses.add("here", second)
    asked = [("here", 1000), ("there", 1000), ("here", 1060)]
    assert [guesses.are_too_many_from(*each) for each in asked] == [True, False, False]
    assert [guesses.count(now) for now in (3599, 3600, 4600)] == [1000, 999, 0]


def test_the_rooms_limit_locks_the_code_but_no_invitation_or_seat(serving, monkeypatch):
    monkeypatch.setattr(door, "MOST_GUESSES", 2)
    monkeypatch.setattr("engine.net.notices.MOST_GUESSES", 2)
    room = serving()
    owner, ben = room.join("Ada", key=KEY), room.join("Ben")
    ben.close()
    with contextlib.ExitStack() as stack:  # all are offered a guess before any is made
        guessers = [stack.enter_context(by_hand(room, code="X", says_hello=False)) for _ in "123"]
        for eve in guessers:
            eve.say_hello()
        assert sorted(eve.last_word() for eve in guessers) == ["code-locked", *["wrong-code"] * 2]
    assert refusal(room.join("Cy")) == "code-locked"
    assert room.join("Di", key=room.invitation.key).me
    assert room.join("Ben", ticket=ben.link.ticket).me
    until(lambda: Guessing(count=2, is_locked=True) in owner.said, owner)


def test_a_removed_person_stays_out_and_friends_come_back(serving):
    room = serving()
    invitation = room.invitation
    owner, ben, eve = room.join("Ada", key=KEY), room.join("Ben"), room.join("Eve")
    second_window, disguised = room.join("Eve", ticket=eve.link.ticket), room.join("Cy")
    ben.close()
    with by_hand(room, says_hello=False) as half_way:
        owner.tell(Remove(member=eve.me.id))
        until(lambda: eve.failure and second_window.failure, eve, second_window)
        half_way.say_hello()
        assert half_way.last_word() == "old-invitation"
    until(lambda: disguised.access == Access() and owner.access.code != CODE, disguised, owner)
    for ticket in (eve.link.ticket, second_window.link.ticket):
        assert refusal(room.join("Eve", ticket=ticket)) == "wrong-code"
        assert refusal(room.join("Eve", key=invitation.key, ticket=ticket)) == "old-invitation"
    back = room.join("Ben", key=invitation.key, ticket=ben.link.ticket)
    assert (back.me.occupant.name, back.access) == ("Ben", Access())
    assert room.join("Di", key=owner.access.key).me
