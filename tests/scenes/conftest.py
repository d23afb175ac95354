import itertools

import pytest

from tests.support.player import Player


@pytest.fixture
def arcade(tmp_path):
    """Opens the program: `arcade(NewGame("snake"), games=["snake"])`. Opening again restarts it."""
    players = []

    def open_arcade(*first, games=("catch",), **options):
        if players:
            players[-1].close()
        players.append(Player(tmp_path / "data", *first, games=games, **options))
        return players[-1]

    yield open_arcade
    for player in players:
        player.close()


@pytest.fixture(autouse=True)
def _counted_seeds(monkeypatch):
    """Each game is new, but the same in every run of a test: stars and outcomes depend on luck."""
    trainer = ("minesweeper.trainer.drill", "minesweeper.trainer.lesson")
    for module in ("starting", "demo", "snake.home", "snake.editor.trial", *trainer):
        monkeypatch.setattr(f"scenes.{module}.fresh_seed", itertools.count(1).__next__)
