"""Asking the home's router, by UPnP, to let friends in. Only a host who asks for that makes one."""

import contextlib
import threading
from ipaddress import ip_address
from typing import Any, Literal, NamedTuple

from engine.net.address import Address

LEASE_SECONDS = 600
"""It is renewed at half, so the port closes by itself soon after a crash."""
_SEARCH_MS = 2_000
_PORTS_TRIED = 8
"""Another machine of the home may have the usual one."""


class Answer(NamedTuple):
    verdict: Literal["opened", "refused", "shared", "absent"]
    """`shared` is a router that is itself behind another, such as a carrier's."""
    address: Address | None = None
    """Whether it can really be reached from outside, nobody inside can test."""


class PortMapping:
    def __init__(self, port: int, interface: str | None = None) -> None:
        """Starts to ask. `interface` is the one address that the room listens on, if it has one."""
        self.answer: Answer | None = None
        """It changes if the router does, or its address."""
        self._port, self._interface = port, interface
        self._answered, self._closed = threading.Event(), threading.Event()
        threading.Thread(target=self._hold, name="router").start()

    def wait(self) -> Answer:
        self._answered.wait()
        assert self.answer is not None
        return self.answer

    def close(self) -> None:
        self._closed.set()

    def _hold(self) -> None:
        outside = self._port
        while True:
            router = self._find()
            self.answer = self._map(router, outside) if router else Answer("absent")
            self._answered.set()
            outside = self.answer.address.port if self.answer.address else outside
            if self._closed.wait(LEASE_SECONDS / 2):
                break
        if self.answer.address:
            with contextlib.suppress(Exception):  # the lease runs out anyway
                router.deleteportmapping(outside, "TCP")

    def _find(self) -> Any:
        """miniupnpc raises plain `Exception`, and with no router its text is "Success"."""
        with contextlib.suppress(Exception):
            if self._interface and ip_address(self._interface).is_loopback:
                return None
            import miniupnpc  # which Windows on ARM and Python 3.15 lack

            router = miniupnpc.UPnP(self._interface, None, _SEARCH_MS)
            router.discover()
            router.selectigd()
            return router
        return None

    def _map(self, router: Any, first: int) -> Answer:
        host = ""
        with contextlib.suppress(Exception):
            host = (
                str(address)
                if (address := ip_address(router.externalipaddress())).is_global
                else ""
            )
        if not host:
            return Answer("shared")
        for outside in range(first, min(first + _PORTS_TRIED, 1 << 16)):
            with contextlib.suppress(Exception):
                inside = (router.lanaddr, self._port)
                if router.addportmapping(outside, "TCP", *inside, "Hero Arcade", "", LEASE_SECONDS):
                    return Answer("opened", Address(host, outside))
        return Answer("refused")
