"""What an hour of the default arena costs: its autosave, and seeking in its replay.

python -m tools.bench.long_game
"""

import os
import random
import resource
import statistics
import tempfile
import time
from pathlib import Path

os.environ |= {"SDL_AUDIODRIVER": "dummy", "SDL_FRAMEBUFFER_ACCELERATION": "0"}

import pygame

import assets
from engine.recording import Recording, encode
from engine.run import Run
from engine.shell.scene import Home
from games.catalog import GAMES
from scenes import places
from tests.support.desktop import virtual_display
from tests.support.player import Player

SOON_MS = 160  # an autosave may come up to 100 ms early


def timed(action) -> float:
    began = time.perf_counter()
    action()
    return 1000 * (time.perf_counter() - began)


def peak_megabytes() -> float:
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def autosaves(player: Player, save: Recording, count: int = 20) -> None:
    """Frames around each autosave, while the other thread writes, and as many between two."""
    run = Run.load(save, GAMES, humans=0)  # a bot keeps playing, so the scene stays lively
    player.app.stack.follow(Home(places.Resume(run)))
    player.scene.send = lambda *_: None
    player.wait(1)
    player.press("p")
    worst: dict[int, list[float]] = {5000: [], SOON_MS: []}
    while len(worst[SOON_MS]) < count:
        for due_in_ms, times in worst.items():
            player.until(lambda due=due_in_ms: due - 40 < player.scene.autosave.due_in_ms <= due)
            deaths = len(player.store.results.select("1"))
            frames, was_due = [], player.scene.autosave.due_in_ms
            for _ in range(14):  # at 60 a second, as in the program's own loop
                frames.append(timed(player.frames))
                time.sleep(max(1 / 60 - frames[-1] / 1000, 0))
            player.store.writer.settle(None)
            if deaths == len(player.store.results.select("1")):  # a results panel is no autosave
                has_saved = player.scene.autosave.due_in_ms > was_due
                assert has_saved == (due_in_ms == SOON_MS)
                times.append(max(frames))
    print(f"a save of {len(encode(save)) / 1e6:.1f} MB; the slowest of 14 frames:")
    for name, times in zip(("between autosaves", "at an autosave"), worst.values(), strict=True):
        print(f"  {name}: median {statistics.median(times):.1f} ms, worst {max(times):.1f} ms")


def seeks(player: Player, replay: Recording, count: int = 60) -> None:
    player.app.stack.follow(Home(places.Theatre(Path("long.replay"), recording=replay)))
    replayer, began = player.scene.replayer, time.perf_counter()
    player.press("space")
    while replayer.indexed < 1:
        player.app.advance(1)
    indexing = time.perf_counter() - began

    def seek() -> None:
        replayer.seek(rng.randrange(replayer.length))
        while replayer.is_seeking:
            player.frames()

    rng = random.Random(1)
    times = [timed(seek) for _ in range(count)]
    print(
        f"{replayer.length // replayer.rate // 60} minutes: indexed in {indexing:.0f} s of work;",
        f"seek median {statistics.median(times):.0f} ms, worst {max(times):.0f} ms;",
        f"peak memory {peak_megabytes():.0f} MB",
    )


def main() -> None:
    game = GAMES["arena"]
    run = Run(game, game.configure("classic", {}, assets), seed=1, humans=0)
    saves = []
    for minutes in (10, 60):
        while run.tick < minutes * 60 * game.rules.tick_rate or game.has_result(run.state, 0):
            run.step()
        saves.append(run.save())
    with tempfile.TemporaryDirectory() as folder, virtual_display("1920x1080") as display:
        os.environ["DISPLAY"] = display
        player = Player(Path(folder), games=["arena"], size=(1920, 1080), name="Benchmark")
        autosaves(player, saves[-1])
        for save in saves:
            seeks(player, save)
        player.close()
        pygame.display.quit()  # before the server goes, or Xlib ends the process


if __name__ == "__main__":
    main()
