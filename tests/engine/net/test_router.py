"""The router is a mock: nothing is sent."""

import pytest

from engine.net import router
from engine.net.address import Address
from engine.net.router import Answer, PortMapping
from tests.engine.net.serving import until
from tests.support.routers import OUTSIDE, mock_router


def answer(*arguments):
    mapping = PortMapping(7317, *arguments)
    try:
        return mapping.wait()
    finally:
        mapping.close()


def test_the_port_is_leased_renewed_and_given_back(monkeypatch):
    monkeypatch.setattr(router, "LEASE_SECONDS", 0.02)
    with mock_router() as upnp:
        upnp.addportmapping.side_effect = lambda outside, *_: outside != 7317 or 1 / 0
        mapping = PortMapping(7317)
        assert mapping.wait() == Answer("opened", Address(OUTSIDE, 7318))
        until(lambda: upnp.addportmapping.call_count > 3)
        mapping.close()
        until(lambda: upnp.deleteportmapping.called)
    upnp.addportmapping.assert_called_with(
        7318, "TCP", "192.168.1.2", 7317, "Hero Arcade", "", 0.02
    )
    upnp.deleteportmapping.assert_called_once_with(7318, "TCP")


@pytest.mark.parametrize(
    ("setting", "verdict"),
    [
        ({"discover.side_effect": Exception("Success")}, "absent"),
        ({"addportmapping.side_effect": Exception("Action not authorized")}, "refused"),
        ({"externalipaddress.return_value": "100.64.0.2"}, "shared"),
        ({"externalipaddress.return_value": ""}, "shared"),
    ],
)
def test_a_router_that_cannot_help_is_told_apart(setting, verdict):
    with mock_router(**setting):
        assert answer() == Answer(verdict)


def test_a_room_on_loopback_asks_no_router():
    with mock_router() as upnp:
        assert (answer("127.0.0.1"), upnp.mock_calls) == (Answer("absent"), [])
