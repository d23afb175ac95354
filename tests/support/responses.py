"""How many frames pass before an input shows, against a twin program that is given none."""

from collections.abc import Callable
from typing import NamedTuple

import pygame

from engine.store.settings import Setup
from scenes.places import NewGame, Settings
from tests.support.player import Player

MOST_FRAMES = 4


class Case(NamedTuple):
    place: NewGame | Settings
    opening: str
    """A key that gets things going."""
    act: Callable[[Player], object]


def _game(game, preset, **values):
    return NewGame(game, Setup(preset=preset, values=values), seed=1)


def _key(name):
    return lambda player: player.key(name, True)


def _button(name):
    return lambda player: player.button(player.scene.stage.field.rect.center, True, name)


def _point(player):
    for y in (500, 400):
        player.move((100, y))


_MINES, _SNAKE = _game("minesweeper", "beginner"), _game("snake", "classic")
_ARENA = _game("arena", "classic", players="2", start_mass="100")
CASES = {
    "menu, key": Case(Settings("catch"), "tab", _key("down")),
    "menu, gamepad": Case(Settings("catch"), "pad-down", _key("pad-down")),
    "minesweeper, press": Case(_MINES, "up", _button("left")),
    "minesweeper, flag": Case(_MINES, "up", _button("right")),
    "minesweeper, key": Case(_MINES, "up", _key("left")),
    "snake, turn": Case(_SNAKE, "up", _key("right")),
    "arena, key": Case(_ARENA, "right", _key("up")),
    "arena, pointer": Case(_ARENA, "right", _point),
    "arena, split": Case(_ARENA, "right", _key("space")),
    "arena, eject": Case(_ARENA, "right", _key("w")),
    "pause": Case(_SNAKE, "up", _key("p")),
}


def frames_to_show(case, folder, lead, **options):
    """1 is the next frame, and None is never. `lead` frames pass first, to meet ticks anywhere."""

    def film(name, act):
        player = Player(folder / name, case.place, games=[case.place.game], **options)
        try:
            player.until(lambda: not player.scene.is_moving)
            player.press(case.opening)
            player.wait(0.3)
            player.frames(lead)
            act(player)
            shots = []
            for _ in range(MOST_FRAMES):
                player.frames()
                shots.append(pygame.image.tobytes(player.context.canvas.surface, "RGB"))
            return shots
        finally:
            player.close()

    pairs = zip(film("given", case.act), film("left", lambda player: None), strict=True)
    return next((frame for frame, (one, other) in enumerate(pairs, 1) if one != other), None)
