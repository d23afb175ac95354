"""What one connection can do to a room, and a room to a guest. All of it is on loopback."""

import contextlib
import errno
import http.client
import json
import logging
import socket
import ssl
import threading
from unittest.mock import Mock

import pytest
import truststore
from websockets.exceptions import ConnectionClosed
from websockets.frames import Frame, Opcode
from websockets.sync.client import connect

from engine.net import connection, dial, messages
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.messages import Knock, Ping, Request, Ticket, Versions
from engine.net.plan import Schedule
from games.catalog import TOGETHER
from games.protocol import Occupant
from tests.engine.net.by_hand import by_hand, mock_host
from tests.engine.net.carrier import Carrier
from tests.engine.net.serving import goes_on, playing, until
from tests.engine.net.table import CODE


def test_the_code_lets_in_however_it_is_typed_and_nothing_else_does(serving):
    room = serving()
    assert room.join("Ada", " abc-de ").me.occupant.name == "Ada"
    assert room.join("Eve", "ABCDF").failure.kind == "together.problem.wrong-code"
    assert room.log == [("joined", "Ada")]


@pytest.mark.parametrize(
    "abuse",
    [["{"], [b"\xff"], ['{"type": "choose"}'], [Ping(number=0).model_dump_json()] * 5000],
    ids=["text", "bytes", "fields", "flood"],
)
def test_garbage_or_a_flood_costs_only_its_sender(serving, abuse):
    room = serving(players=4)
    ada = playing(room)
    with by_hand(room, max_queue=None) as eve:
        with contextlib.suppress(ConnectionClosed):
            for message in abuse:
                eve.send(message)
        assert eve.last_word() == "broke-rules"
    until(lambda: ("left", "Eve") in room.log)
    assert goes_on(ada)


def test_an_oversized_message_costs_only_its_sender(serving):
    room = serving(players=4)
    ada = playing(room)
    with by_hand(room, max_queue=None) as eve:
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
        with by_hand(room, says_hello=False) as cancelled:
            cancelled.say_hello()
            cancelled.socket.shutdown(socket.SHUT_RDWR)
        ben = room.join("Ben")
        until(lambda: ben.session, ben)
        assert goes_on(ben)
        assert goes_on(ada)


@pytest.mark.parametrize("has_the_code", [False, True])
def test_megabytes_of_ping_frames_are_not_answered(serving, caplog, has_the_code):
    room = serving(players=4)
    ada, heard = playing(room), bytearray()
    with by_hand(room) if has_the_code else connect(f"ws://{room.address}", proxy=None) as eve:
        socket_ = eve.socket
        eve.protocol.receive_data = heard.extend
        with contextlib.suppress(OSError):
            socket_.sendall(Frame(Opcode.PING, b"?!").serialize(mask=True) * 400_000)
        eve.recv_events_thread.join(20)
    assert heard.count(b"?!") < (700 if has_the_code else 100)
    assert goes_on(ada)
    assert [record for record in caplog.records if record.levelno > logging.INFO] == []


def test_idle_connections_cannot_use_up_the_open_files(serving, monkeypatch):
    monkeypatch.setattr(connection, "MOST_STRANGERS", 20)
    monkeypatch.setattr("engine.net.server.ANSWER_SECONDS", 600)
    room = serving(players=4)
    ada = playing(room)

    def is_open(idle):
        try:
            return bool(idle.recv(1, socket.MSG_PEEK))
        except OSError as error:
            return isinstance(error, BlockingIOError)

    with contextlib.ExitStack() as stack:
        address = ("127.0.0.1", room.port)
        idle = [stack.enter_context(socket.create_connection(address)) for _ in range(90)]
        for each in idle:
            each.setblocking(False)
        until(lambda: sum(map(is_open, idle)) == 20)
        assert room.join("Ben").me
    assert goes_on(ada)


def test_dropped_connections_do_not_fill_a_room(serving):
    most = TOGETHER["snake"].most_people
    room = serving("snake", schedule=Schedule(people=most))
    for _ in range(most):
        with by_hand(room) as dropped:
            dropped.socket.shutdown(socket.SHUT_RDWR)
    until(lambda: [what for what, _ in room.log].count("dropped") == most)
    assert room.join("Ada").me


def test_a_guest_that_stops_reading_is_cut_off(serving, monkeypatch):
    monkeypatch.setattr(connection, "_MOST_BACKLOG_BYTES", 1000)
    monkeypatch.setattr("engine.net.members._CLEAR_BYTES", 1 << 30)
    room = serving(players=60)
    ada = playing(room)
    room.listener.setsockopt(socket.SOL_SOCKET, socket.SO_SNDBUF, 2048)
    deaf = socket.socket()
    deaf.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    deaf.connect(("127.0.0.1", room.port))
    with by_hand(room, sock=deaf, max_queue=1) as eve:

        def is_cut_off():
            with contextlib.suppress(ConnectionClosed):
                eve.send(Request(type="resync").model_dump_json())
            threading.Event().wait(0.02)
            return ("dropped", "Eve") in room.log

        until(is_cut_off, ada)
    assert goes_on(ada)


def test_a_snapshot_that_is_slow_to_come_is_not_taken_for_silence(serving, monkeypatch):
    room = serving(schedule=Schedule(), players=4, particles=600)
    monkeypatch.setattr(connection.Connection, "cut_if_silent", Mock())
    monkeypatch.setattr(messages, "SILENCE_SECONDS", 1)
    with Carrier(room, bytes_a_second=2500) as slow:
        ben = room.join("Ben", via=[slow.address])
        until(lambda: ben.session, ben)
    assert (len(slow.heard), max(map(len, slow.heard[0]["down"])) > 3000) == (1, True)


def test_ticks_are_not_held_back_to_fill_a_packet(serving):
    room = serving()
    room.join("Ada")
    (member,) = room.room.members
    connected = member.peer.transport.get_extra_info("socket")
    assert connected.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)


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
    session, peer = ben.session, [*room.room.members][1].peer
    peer.transport.get_extra_info("socket").shutdown(socket.SHUT_RDWR)
    until(lambda: ("returned", "Ben") in room.log, ben)
    assert goes_on(ben)
    assert (ben.session, sorted(room.room.match.run.occupants)) == (session, [0, 1])


def test_a_restarted_program_retakes_its_seat_but_a_second_window_is_a_newcomer(serving):
    room = serving()
    playing(room)
    with by_hand(room, "Ben") as killed:
        welcome = killed.wait_for_answer()
        killed.socket.shutdown(socket.SHUT_RDWR)
    until(lambda: ("dropped", "Ben") in room.log)
    ticket = Ticket(room=room.room.keys.room, token=welcome.token)
    elsewhere = ticket.model_copy(update={"room": "another"})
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
    with connect(f"ws://{serving().address}", proxy=None, close_timeout=0.1) as guest:
        assert json.loads(guest.recv(20))["versions"]["protocol"] == messages.PROTOCOL
        guest.send(Knock(versions=versions, proofs=(), has_code=True).model_dump_json())
        assert json.loads(guest.recv(20))["reason"] == "broke-rules"


def test_a_server_that_is_no_room_is_named_as_such():
    with mock_host(lambda connection: connection.send("hello")) as failure:
        assert failure == "not-a-room"


@pytest.mark.parametrize(("status", "cause"), [(502, "room-down"), (404, "not-a-room")])
def test_a_proxy_whose_room_is_down_is_named_as_such(status, cause):
    with mock_host(None, process_request=lambda asker, _: asker.respond(status, "")) as failure:
        assert failure == cause


@pytest.mark.parametrize(
    ("url", "error", "cause"),
    [
        ("wss://example.org", ssl.SSLCertVerificationError(), "not-secure"),
        ("ws://example.org", socket.gaierror(-2, "Name or service not known"), "unknown-name"),
        ("ws://example.org", OSError("Multiple exceptions: [Errno 111]"), "nobody"),
        ("ws://example.org", OSError(errno.ENETUNREACH, "Network is unreachable"), "no-route"),
        ("ws://192.168.1.11:7317", TimeoutError(), "other-home"),
    ],
)
def test_each_failure_to_connect_names_its_cause(monkeypatch, url, error, cause):
    monkeypatch.setattr(dial, "_Connect", connecting := Mock(side_effect=error))
    guest = Guest(Invitation((url,), code=CODE), Occupant())
    until(lambda: guest.failure, guest)
    assert guest.failure.kind == f"together.problem.{cause}"
    assert isinstance(connecting.call_args.kwargs["ssl"], truststore.SSLContext) == ("wss" in url)


def test_an_invitation_gets_past_a_dead_address_a_silent_one_and_another_room(serving):
    room, other = serving(), serving()
    with socket.socket() as dead, socket.create_server(("127.0.0.1", 0)) as silent:
        dead.bind(("127.0.0.1", 0))
        wrong = [f"127.0.0.1:{each.getsockname()[1]}" for each in (dead, silent)]
        via = [*wrong, other.address, room.address, room.address]
        ada = room.join("Ada", key=room.invitation.key, via=via)
    assert (ada.link.url, room.log, other.log) == (room.invitation.urls[0], [("joined", "Ada")], [])


def test_the_health_check_needs_no_code(serving):
    connection = http.client.HTTPConnection("127.0.0.1", serving().port)
    connection.request("GET", "/health")
    assert connection.getresponse().status == 200
    connection.close()
