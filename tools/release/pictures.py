"""Make the pictures in docs/pictures again: the real screens, with a bot in the player's seat.

python -m tools.release.pictures
"""

import os
import tempfile
from contextlib import closing
from itertools import islice
from pathlib import Path
from unittest import mock

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import pygame
from PIL import Image

import assets
from engine.run import Run
from engine.shell.scene import Home
from games.catalog import GAMES
from scenes import places
from tests.support.player import Player
from tests.support.tours import take_tour

FOLDER = Path(__file__).parents[2] / "docs" / "pictures"
SIZE, ANIMATION_SIZE, FRAMES_A_SECOND = (1280, 800), (800, 500), 12
# The preset, its values, the seed, and the seconds played before the camera starts.
SHOTS = {
    "minesweeper": ("intermediate", {}, 3, 3),
    "snake": ("classic", {}, 2, 55),
    "arena": ("classic", {"bots": "mixed"}, 2, 75),
}
STOPS = {
    "trainer": {"why"},
    "minesweeper": {"won"},
    "snake": {"home", "puzzle-pairs"},
    "arena": {"league"},
    "together": {"cup-podium"},
}
"""Of the tours of the screens."""


def capture(player: Player) -> Image.Image:
    surface = player.context.canvas.surface
    return Image.frombytes("RGB", surface.size, pygame.image.tobytes(surface, "RGB"))


def film(player: Player, seconds: float) -> list[Image.Image]:
    frames = []
    for _ in range(round(seconds * FRAMES_A_SECOND)):
        player.wait(1 / FRAMES_A_SECOND)
        frames.append(capture(player).resize(ANIMATION_SIZE, Image.Resampling.LANCZOS))
    # One palette and no dithering, so that what stands still costs nothing.
    palette = frames[-1].quantize(128, Image.Quantize.FASTOCTREE)
    return [frame.quantize(palette=palette, dither=Image.Dither.NONE) for frame in frames]


def main() -> None:
    FOLDER.mkdir(exist_ok=True)
    played = {f"{game}.played": True for game in GAMES}
    with tempfile.TemporaryDirectory() as folder:
        with mock.patch("scenes.demo.fresh_seed", return_value=5):
            player = Player(
                Path(folder), games=list(GAMES), size=SIZE, preferences=played, muted=False
            )
            player.wait(16)
            frames = film(player, 2.5)
        player.context.forced_language = "zh-Hans"
        player.frames(2)
        capture(player).save(FOLDER / "launcher-zh-Hans.png", optimize=True)
        player.context.forced_language = "en"
        for name, (preset, values, seed, lead_in) in SHOTS.items():
            run = Run(GAMES[name], GAMES[name].configure(preset, values, assets), seed, humans=0)
            player.app.stack.follow(Home(places.Resume(run)))
            player.scene.begin()
            player.scene.send = lambda *_: None  # the seat is the bot's alone
            player.wait(lead_in)
            frames += film(player, 2.5)
            capture(player).save(FOLDER / f"{name}.png", optimize=True)
        player.close()
        for tour, wanted in STOPS.items():
            with closing(take_tour(tour, Path(folder, tour), size=SIZE)) as stops:
                for stop, player in islice((one for one in stops if one[0] in wanted), len(wanted)):
                    player.frames(30)  # a screen paints its small pictures a few at a time
                    capture(player).save(FOLDER / f"{tour}-{stop}.png", optimize=True)
    rest = {"append_images": frames[1:], "duration": 1000 // FRAMES_A_SECOND, "loop": 0}
    frames[0].save(FOLDER / "play.gif", save_all=True, optimize=True, **rest)


if __name__ == "__main__":
    main()
