"""Snake's busiest boards at 1920×1080 and 3840×2160: `python -m tools.bench.snake_frames`."""

import statistics
import time
from typing import NamedTuple

import pygame

import assets
from engine.run import Run
from engine.shell.canvas import Canvas
from engine.shell.theme import load_theme
from games.snake.entry import GAME
from scenes.snake.render.extras import Extras
from scenes.snake.render.painter import Painter

FRAMES = 900
FIELD = (1400, 1044)
"""What the side panel leaves of the window."""


class Case(NamedTuple):
    name: str
    preset: str
    values: str
    size: tuple[int, int] = FIELD
    ticks_a_frame: int = 1


CASES = (
    Case("A new game", "classic", "speed=5"),
    Case("Small board, filling up", "classic", "speed=5 size=small start_length=60"),
    Case("Normal board, nearly full", "classic", "speed=5 start_length=400"),
    Case("Large board, nearly full", "classic", "speed=5 size=large start_length=850"),
    Case("64×64, nearly full", "classic", "speed=5 width=64 height=64 start_length=4000"),
    Case("Four rules, five foods", "portal", "speed=5 foods=5 rules=wrap,walls,poison"),
    Case("Lights and wings, three foods", "lights", "speed=5 foods=3 rules=winged"),
    Case("Four hard bots", "versus", "speed=5 size=large bots=3 skill=hard"),
    Case("Four easy bots, wrapping", "versus", "speed=5 bots=3 skill=easy rules=wrap"),
    Case(
        "The launcher's demo",
        "classic",
        "speed=2 size=small start_length=20 foods=3",
        (600, 550),
        2,
    ),
)


def frame_times(case: Case, scale: int) -> list[float]:
    """CPU milliseconds for each frame: the bots, the rules and the board's picture."""
    values = dict(pair.split("=") for pair in case.values.split())
    run = Run(GAME, GAME.configure(case.preset, values, assets), seed=1, humans=0)
    surface = pygame.Surface([scale * side for side in case.size])
    canvas = Canvas(surface, load_theme("dark", False), 100, "en")
    painter, extras, times = Painter(), Extras(calm=False), []

    def describe() -> None:
        canvas.rounded(canvas.area, canvas.theme.ground)
        painter.draw(canvas, canvas.area, run.state, extras)

    while len(times) < FRAMES and not run.is_over:
        began = time.process_time()
        for _ in range(case.ticks_a_frame):
            extras.effects.add(run.state, run.step())
        extras.effects.update(case.ticks_a_frame / GAME.rules.tick_rate)
        canvas.redraw.frame(describe)
        times.append(1000 * (time.process_time() - began))
    return times


def main() -> None:
    print("| Board | 1920×1080, ms | 3840×2160, ms |\n|---|---|---|")
    for case in CASES:
        cuts = [statistics.quantiles(frame_times(case, scale), n=100) for scale in (1, 2)]
        figures = " | ".join(f"{each[49]:.1f} ({each[98]:.1f})" for each in cuts)
        print(f"| {case.name} | {figures} |", flush=True)


if __name__ == "__main__":
    main()
