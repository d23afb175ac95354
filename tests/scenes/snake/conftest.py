import pytest

from tests.scenes.snake.games import new


@pytest.fixture
def snake(arcade):
    def start(preset="classic", player=None, **values):
        return arcade(new(preset, **values), games=["snake"], **(player or {}))

    return start
