import pytest

from tests.engine.net.serving import Serving


@pytest.fixture
def serving(monkeypatch):
    monkeypatch.setattr("engine.net.room._LOADING_SECONDS", 0)
    started = []

    def start(*arguments, **values):
        started.append(Serving(*arguments, **values))
        return started[-1]

    yield start
    for each in started:
        each.close()
