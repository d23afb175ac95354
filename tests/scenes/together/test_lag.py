"""At a round trip of 150 ms, one's own input shows as soon as it does offline."""

import pygame
import pytest

from tests.scenes.together.evening import Evening

TURNS = ("up", "left", "down", "right")


def point(player):
    for y in (500, 400):
        player.move((100, y))


def flag(player):
    player.button(player.scene.stage.field.rect.center, True, "right")


def turn(player):
    heading = player.run.state.snakes[1].facing.name.lower()
    player.key(TURNS[TURNS.index(heading) - 1], True)


@pytest.mark.parametrize(
    ("game", "act", "values"),
    [("arena", point, {"players": 2}), ("minesweeper", flag, {}), ("snake", turn, {})],
)
def test_input_shows_before_the_host_has_heard_of_it(arcade, game, act, values):
    def film(act):
        player = arcade(games=[game], reduced_motion=True)
        evening = Evening(player, game, place=1, **values)
        evening.guest.link.delay = lambda: 0.075
        evening.start(4.5)
        act(player)
        evening.wait(1 / 60)
        player.frames()
        return pygame.image.tobytes(player.context.canvas.surface, "RGB")

    left_alone = film(lambda player: None)
    assert film(lambda player: None) == left_alone
    assert film(act) != left_alone
