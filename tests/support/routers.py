"""A home's router that exists only as a mock."""

import contextlib
import sys
from unittest import mock

OUTSIDE = "11.0.0.1"
"""It has to be a global address. Nothing connects to it."""


@contextlib.contextmanager
def mock_router(**settings):
    router = mock.Mock(lanaddr="192.168.1.2")
    router.configure_mock(**{"externalipaddress.return_value": OUTSIDE} | settings)
    real = sys.modules.get("miniupnpc")
    sys.modules["miniupnpc"] = mock.Mock(UPnP=lambda *_: router)
    try:
        yield router
    finally:
        del sys.modules["miniupnpc"]
        if real:
            sys.modules["miniupnpc"] = real
