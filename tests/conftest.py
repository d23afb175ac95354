import os

import pytest
from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
# Gamepads are simulated, and Wine's XInput now and then crashes a program that soon quits.
os.environ |= {"SDL_XINPUT_ENABLED": "0", "SDL_JOYSTICK_RAWINPUT": "0"}
os.environ["HERO_ARCADE_LISTEN"] = "127.0.0.1"

settings.register_profile(
    "arcade",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=40,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("arcade")


def pytest_runtest_setup():
    os.environ["SDL_AUDIODRIVER"] = "dummy"  # importing PettingZoo chooses another


@pytest.fixture(autouse=True)
def _patient_readers(monkeypatch):
    """A read soon stops waiting for a write, but no test may depend on the disk's speed."""
    monkeypatch.setattr("engine.store.writer.PATIENCE_SECONDS", 60)
