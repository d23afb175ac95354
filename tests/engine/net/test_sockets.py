"""What one connection can do to a room, and a room to a guest. All of it is on loopback."""

import contextlib
import http.client
import json
import socket
import ssl
import threading
from unittest.mock import Mock

import pytest
from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from engine.net import link, messages, server
from engine.net.address import room_url
from engine.net.guest import Guest
from engine.net.messages import Greeting, Hello, Ping, Request, Ticket, Versions, Welcome
from engine.problem import ArcadeError
from games.protocol import Occupant
from tests.engine.net.serving import CODE, KEY, until


@contextlib.contextmanager
def by_hand(room, name="Eve", code=CODE, versions=None, **options):
    """A connection that has said hello, and is the test's to misuse."""
    with connect(f"ws://{room.address}", proxy=None, close_timeout=0.1, **options) as connection:
        connection.recv()
        hello = Hello(versions=versions or Versions.ours(), occupant=Occupant(name=name), code=code)
        connection.send(hello.model_dump_json())
        yield connection


@contextlib.contextmanager
def mock_host(handler, **options):
    with serve(handler, "127.0.0.1", 0, **options) as mock:
        threading.Thread(target=mock.serve_forever).start()
        guest = Guest(f"127.0.0.1:{mock.socket.getsockname()[1]}", CODE, Occupant())
        try:
            until(lambda: guest.failure, guest)
            yield guest.failure.kind.removeprefix("together.problem.")
        finally:
            guest.close()


def last_word(connection):
    heard = []
    with contextlib.suppress(ConnectionClosed):
        while True:
            heard.append(connection.recv(20))
    return json.loads(heard[-1]).get("reason")


def playing(room):
    owner = room.join("Ada", owner_key=KEY)
    owner.tell(Request(type="start"))
    until(lambda: owner.session, owner)
    return owner


def goes_on(guest):
    tick = guest.session.run.tick
    until(lambda: guest.session.run.tick > tick + 3, guest)
    return guest.link.is_connected and not guest.failure


@pytest.fixture(autouse=True)
def no_loading(monkeypatch):
    monkeypatch.setattr("engine.net.room._LOADING_SECONDS", 0)


def test_the_code_lets_in_however_it_is_typed_and_nothing_else_does(serving):
    room = serving()
    assert room.join("Ada", " abc-de ").me.occupant.name == "Ada"
    assert room.join("Eve", "ABCDF").failure.kind == "together.problem.wrong-code"
    assert room.log == [("joined", "Ada")]


def test_wrong_guesses_are_slowed_for_their_own_address_only(serving, monkeypatch):
    monkeypatch.setattr(server, "_GUESS_SECONDS", 600)
    room, reasons = serving(), []
    for code in ("WRONG", CODE):
        with by_hand(room, code=code, additional_headers={"X-Forwarded-For": "192.0.2.1"}) as eve:
            reasons.append(last_word(eve))
    assert reasons == ["wrong-code", "too-many-guesses"]
    assert room.join("Ada").failure is None


@pytest.mark.parametrize(
    "abuse",
    [["{"], [b"\xff"], ['{"type": "choose"}'], [Ping(number=0).model_dump_json()] * 5000],
    ids=["text", "bytes", "fields", "flood"],
)
def test_garbage_or_a_flood_costs_only_its_sender(serving, abuse):
    room = serving(players=4)
    ada = playing(room)
    with by_hand(room) as eve:
        with contextlib.suppress(ConnectionClosed):
            for message in abuse:
                eve.send(message)
        assert last_word(eve) == "broke-rules"
    until(lambda: ("left", "Eve") in room.log)
    assert goes_on(ada)


def test_an_oversized_message_costs_only_its_sender(serving):
    room = serving(players=4)
    ada = playing(room)
    with by_hand(room) as eve:
        eve.send("x" * 100_000)
        until(lambda: ("dropped", "Eve") in room.log)
    assert goes_on(ada)


def test_stalled_and_cancelled_joins_hold_up_no_other(serving):
    room = serving(players=4)
    ada = playing(room)
    with (
        socket.create_connection(("127.0.0.1", room.port)) as half_open,
        connect(f"ws://{room.address}", proxy=None, close_timeout=0.1),
    ):
        half_open.sendall(b"GET / HTTP/1.1\r\n")
        with by_hand(room) as cancelled:
            cancelled.socket.shutdown(socket.SHUT_RDWR)
        ben = room.join("Ben")
        until(lambda: ben.session, ben)
        assert goes_on(ben)
        assert goes_on(ada)


def test_a_guest_that_stops_reading_is_cut_off(serving, monkeypatch):
    monkeypatch.setattr(server, "_MAX_BACKLOG_BYTES", 1000)
    room = serving(players=60)
    room.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", room.port))
    with by_hand(room, sock=deaf, max_queue=1) as eve:
        ada = playing(room)

        def is_cut_off():
            with contextlib.suppress(ConnectionClosed):
                eve.send(Request(type="resync").model_dump_json())
            threading.Event().wait(0.02)
            return ("dropped", "Eve") in room.log

        until(is_cut_off, ada)
    assert goes_on(ada)


def test_the_heartbeat_drops_the_silent_and_never_the_active(serving, monkeypatch):
    monkeypatch.setattr(messages, "SILENCE_SECONDS", 1.5)
    room = serving()
    with by_hand(room, "Active") as active, by_hand(room, "Silent"):

        def has_dropped_one():
            active.send(Request(type="resync").model_dump_json())  # and never a ping
            threading.Event().wait(0.05)
            return any(what == "dropped" for what, _ in room.log)

        until(has_dropped_one)
        assert [name for what, name in room.log if what == "dropped"] == ["Silent"]


def test_a_guest_reconnects_unasked_to_its_own_seat(serving):
    room = serving(players=4)
    playing(room)
    ben = room.join("Ben")
    until(lambda: ben.session, ben)
    session, peer = ben.session, room.room._members[2].peer
    peer._connection.transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
    until(lambda: ("returned", "Ben") in room.log, ben)
    assert goes_on(ben)
    assert (ben.session, sorted(room.room.match.run.occupants)) == (session, [0, 1])


def test_a_restarted_program_retakes_its_seat_but_a_second_window_is_a_newcomer(serving):
    room = serving()
    playing(room)
    with by_hand(room, "Ben") as killed:
        welcome = Welcome.model_validate_json(killed.recv(20))
        killed.socket.shutdown(socket.SHUT_RDWR)
    until(lambda: ("dropped", "Ben") in room.log)
    seat = {"room": room.room.id, "member": welcome.member, "token": welcome.token}
    elsewhere = Ticket(url="ws://192.0.2.1:7317", **seat)
    ticket = Ticket(url=room_url(room.address), **seat)
    names = [room.join("Ben", ticket=each).me.occupant.name for each in (elsewhere, ticket, ticket)]
    assert names == ["Ben 2", "Ben", "Ben 3"]


def test_guests_are_told_when_the_room_closes(serving):
    room = serving(players=4)
    ada = playing(room)
    assert goes_on(ada)
    run = room.room.match.run
    room.stop()
    until(lambda: ada.failure, ada)
    ada.session.drain()
    assert ada.failure.kind == "together.problem.closed"
    assert ada.session.confirmed.digest() == run.digest()


def test_a_token_is_never_sent_and_another_server_hears_nothing():
    rooms, heard, token = iter(["first", "first", "other"]), [], "ab" * 16

    def host(connection):
        greeting = Greeting(versions=Versions.ours(), room=next(rooms), nonce="n")
        connection.send(greeting.model_dump_json())
        with contextlib.suppress(ConnectionClosed):
            heard.append(connection.recv())
            connection.send(Welcome(member=1, token=token).model_dump_json())

    with mock_host(host) as failure:
        assert failure == "host-gone"
    first, second = map(Hello.model_validate_json, heard)
    assert (first.code, second.code) == (CODE, "")
    assert second.returning == (1, messages.proof(token, "n"))
    assert token not in "".join(heard)


def test_a_redirect_is_not_followed(serving):
    room = serving()

    def redirect(connection, request):
        response = connection.respond(302, "")
        response.headers["Location"] = f"ws://{room.address}"
        return response

    with mock_host(None, process_request=redirect) as failure:
        assert (failure, room.log) == ("not-a-room", [])


@pytest.mark.parametrize(
    ("change", "who"),
    [
        ({"protocol": messages.PROTOCOL + 1}, "you"),
        ({"protocol": messages.PROTOCOL - 1}, "host"),
        ({"rules": Versions.ours().rules | {"snake": 99}}, "you"),
        ({"rules": Versions.ours().rules | {"snake": 0}}, "host"),
    ],
)
def test_another_version_is_refused_saying_who_must_update(serving, change, who):
    versions = Versions.ours().model_copy(update=change)
    greeting = json.dumps({"versions": versions.model_dump(), "later": "field"})
    with mock_host(lambda connection: connection.send(greeting)) as failure:
        assert failure == f"update-{who}"
    with by_hand(serving(), versions=versions) as guest:
        assert last_word(guest) == "broke-rules"


def test_a_server_that_is_no_room_is_named_as_such():
    with mock_host(lambda connection: connection.send("hello")) as failure:
        assert failure == "not-a-room"


def test_a_certificate_that_is_not_trusted_is_named_as_the_cause(monkeypatch):
    monkeypatch.setattr(link, "_Connect", Mock(side_effect=ssl.SSLCertVerificationError))
    guest = Guest("wss://127.0.0.1", CODE, Occupant())
    until(lambda: guest.failure, guest)
    assert guest.failure.kind == "together.problem.not-secure"


def test_the_health_check_needs_no_code(serving):
    connection = http.client.HTTPConnection("127.0.0.1", serving().port)
    connection.request("GET", "/health")
    assert connection.getresponse().status == 200
    connection.close()


def test_addresses_are_read_as_people_type_them():
    typed = [" 192.0.2.1 ", "Den:9", "[::1]", "WSS://example.org/room/1"]
    urls = ["ws://192.0.2.1:7317", "ws://den:9", "ws://[::1]:7317", "wss://example.org/room/1"]
    assert [*map(room_url, typed)] == urls
    for bad in ("", "a:b", "a:99999", "http://example.org", "a/b", "ws://", "a..b"):
        with pytest.raises(ArcadeError, match="address"):
            room_url(bad)
