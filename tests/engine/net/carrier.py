"""Someone on the way between a guest and a room on loopback, who can read, delay and alter."""

import contextlib
import socket
import threading
import time

from websockets.exceptions import ConnectionClosed
from websockets.sync.client import connect
from websockets.sync.server import serve


class Carrier:
    def __init__(self, room, bytes_a_second=None):
        self.heard = []
        """For each connection, the messages that went `up` and `down`."""
        self.alter = lambda way, message: [message]
        self._room, self._rate = room, bytes_a_second
        self._server = serve(self._carry, "127.0.0.1", 0, compression=None, close_timeout=0.1)
        self.address = f"127.0.0.1:{self._server.socket.getsockname()[1]}"

    def __enter__(self):
        threading.Thread(target=self._server.serve_forever).start()
        return self

    def __exit__(self, *_):
        self._server.shutdown()

    def _carry(self, guest):
        self.heard.append(heard := {"up": [], "down": []})
        with connect(f"ws://{self._room.address}", proxy=None, close_timeout=0.1) as host:
            threading.Thread(target=self._pump, args=[host, guest, "down", heard]).start()
            self._pump(guest, host, "up", heard)

    def _pump(self, source, target, way, heard):
        with contextlib.suppress(ConnectionClosed):
            for message in source:
                heard[way].append(message)
                for each in self.alter(way, message):
                    target.send(self._slowly(each) if self._rate and way == "down" else each)
        with contextlib.suppress(OSError):
            target.socket.shutdown(socket.SHUT_RDWR)

    def _slowly(self, message):
        for start in range(0, len(message), 200):
            time.sleep(len(piece := message[start : start + 200]) / self._rate)
            yield piece
