import os

from hypothesis import HealthCheck, settings

os.environ["SDL_VIDEODRIVER"] = "dummy"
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
