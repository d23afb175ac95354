"""Write a picture of every stop on a tour of the screens, and a contact sheet of them all.

python -m tools.screens snake shots --size 1920x1080 --lang zh-Hans
"""

import os
import tempfile
from argparse import ArgumentParser
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import pygame

from engine.language import LANGUAGES
from tests.support.audit import faults
from tests.support.tours import TOURS, take_tour

ACROSS, SHEET_WIDTH = 3, 1980


def contact_sheet(pictures: list[pygame.Surface]) -> pygame.Surface:
    width = SHEET_WIDTH // ACROSS
    height = width * pictures[0].height // pictures[0].width
    sheet = pygame.Surface((SHEET_WIDTH, height * -(-len(pictures) // ACROSS)))
    sheet.fill("grey50")
    for number, picture in enumerate(pictures):
        row, column = divmod(number, ACROSS)
        small = pygame.transform.smoothscale(picture, (width - 6, height - 6))
        sheet.blit(small, (column * width + 3, row * height + 3))
    return sheet


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("tour", choices=TOURS)
    parser.add_argument("out", type=Path)
    parser.add_argument("--size", default="800x600")
    parser.add_argument("--lang", choices=LANGUAGES, default="en")
    parser.add_argument("--theme", default="dark")
    parser.add_argument("--text-size", type=int, default=100)
    arguments = parser.parse_args()
    arguments.out.mkdir(parents=True, exist_ok=True)
    look = {"language": arguments.lang, "theme": arguments.theme, "text_size": arguments.text_size}
    size = tuple(map(int, arguments.size.split("x")))
    pictures = []
    with tempfile.TemporaryDirectory() as folder:
        for stop, player in take_tour(arguments.tour, Path(folder), size=size, **look):
            for fault in faults(player):
                print(f"{stop}: {fault}")
            pictures.append(player.context.canvas.surface.copy())
            pygame.image.save(pictures[-1], arguments.out / f"{len(pictures):02}-{stop}.png")
    for number, first in enumerate(range(0, len(pictures), 9), 1):
        sheet = contact_sheet(pictures[first : first + 9])
        pygame.image.save(sheet, arguments.out / f"sheet-{number}.png")


if __name__ == "__main__":
    main()
