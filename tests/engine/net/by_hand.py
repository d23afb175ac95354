"""A guest and a host that are the test's to misuse."""

import contextlib
import threading

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve

from engine.net import messages
from engine.net.channel import KeyExchange
from engine.net.guest import Guest
from engine.net.invitation import Invitation
from engine.net.messages import Hello, Knock, Offer, Refusal, Versions
from games.protocol import Occupant
from tests.engine.net.serving import until
from tests.engine.net.table import CODE


class ByHand:
    def __init__(self, connection, name, code):
        self._connection, self._name, self._code, self._channel = connection, name, code, None
        self._greeted = connection.recv(20)
        self._knock = Knock(versions=Versions.ours(), proofs=(), has_code=True).model_dump_json()
        connection.send(self._knock)
        self._answer = self.recv()

    def __getattr__(self, name):
        return getattr(self._connection, name)

    def say_hello(self):
        if isinstance(self._answer, Offer):
            exchange = KeyExchange(self._code, self._greeted, self._knock, is_host=False)
            self._channel = exchange.finish(bytes.fromhex(self._answer.share))
            hello = Hello(occupant=Occupant(name=self._name)).model_dump_json()
            self._connection.send(exchange.share + self._channel.seal(hello))

    def wait_for_answer(self):
        if isinstance(self._answer, Offer):
            self._answer = self.recv()
        return self._answer

    def send(self, data):
        self._connection.send(self._channel.seal(data))

    def recv(self):
        data = self._connection.recv(20)
        data = self._channel.unseal(data) if isinstance(data, bytes) else data
        return data if isinstance(data, bytes) else messages.from_host(data)

    def last_word(self):
        """The reason that it was refused for."""
        with contextlib.suppress(ConnectionClosed):
            while not isinstance(self._answer, Refusal):
                self._answer = self.recv()
            return self._answer.reason


@contextlib.contextmanager
def by_hand(room, name="Eve", code=CODE, says_hello=True, **options):
    with connect(f"ws://{room.address}", proxy=None, close_timeout=0.1, **options) as connection:
        guest = ByHand(connection, name, code)
        if says_hello:
            guest.say_hello()
            guest.wait_for_answer()
        yield guest


@contextlib.contextmanager
def mock_host(handler, **options):
    """Yields why a guest has given up on it."""
    with serve(handler, "127.0.0.1", 0, **options) as mock:
        threading.Thread(target=mock.serve_forever).start()
        address = f"127.0.0.1:{mock.socket.getsockname()[1]}"
        guest = Guest(Invitation.typed(address, CODE), Occupant())
        try:
            until(lambda: guest.failure, guest)
            yield guest.failure.kind.removeprefix("together.problem.")
        finally:
            guest.close()
