"""CPU time of whole 1920×1080 frames of a classic arena game, and memory over a long one.

python -m tools.bench.arena_frames [--minutes N]
"""

import argparse
import os
import resource
import statistics
import tempfile
import time
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import assets
from engine.ticker import SECOND
from games.arena import rules
from games.arena.entry import GAME
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE
from games.arena.standings import ranking
from scenes.places import NewGame, Setup
from tests.support.player import Player

FRAMES = 900
CROWD = {"bots": "easy", "veterans": "15"}
"""Spelt out, since releases differ in their defaults."""


class Pilot:
    """A hard bot gives the player's commands, so that the ball grows. It is not timed."""

    def __init__(self, player: Player) -> None:
        self._host = player.scene
        self._host.stage.before_tick = lambda: None  # or the idle mouse would steer too
        self._bot = GAME.bots(GAME.configure("classic", {"bots": "hard"}, assets), 1, [0])
        self._tick = -1

    def steer(self) -> None:
        run = self._host.run
        if run.tick != self._tick:
            self._tick = run.tick
            for _, command in self._bot.decide(rules.view(run.state, [0])):
                self._host.send(command)


def start(folder: Path) -> Player:
    new = NewGame("arena", Setup(preset="classic", values=CROWD), seed=1)
    player = Player(folder, new, games=["arena"], size=(1920, 1080))
    player.until(lambda: not player.scene.is_moving)
    player.press("right")
    return player


def follow_leader(player: Player) -> None:
    player.scene.stage.viewpoint.follow(int(ranking(player.run.state)[0]))
    player.scene.stage.picture.camera.zoom(-100)


def skip(player: Player, pilot: Pilot, minutes: float) -> None:
    """Play on, drawing one frame in each ten seconds."""
    until = player.run.tick + minutes * 60 * TICK_RATE
    while player.run.tick < until:
        for _ in range(10 * TICK_RATE):
            pilot.steer()
            player.app.advance(SECOND // TICK_RATE)
        player.frames()


def time_frames(player: Player, pilot: Pilot, label: str) -> None:
    times = []
    for _ in range(FRAMES):
        pilot.steer()
        began = time.process_time()
        player.frames()
        times.append(1000 * (time.process_time() - began))
    viewpoint = player.scene.stage.viewpoint
    mass = player.run.state.tally.mass[viewpoint.followed] // UNIT
    print(
        f"{label} (mass {mass}, {viewpoint.lens.scale:.2f} pixels a unit): "
        f"mean {statistics.fmean(times):.1f} ms, "
        f"99th percentile {statistics.quantiles(times, n=100)[-1]:.1f} ms",
        flush=True,
    )


def report_memory(player: Player) -> None:
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    log = sum(len(chunk.packed) for chunk in player.run.replay().log) / 2**20
    minutes = player.run.tick / TICK_RATE / 60
    print(f"after {minutes:.0f} minutes: peak memory {peak:.0f} MB, log {log:.1f} MB", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--minutes", type=int, default=0, help="then play on, and report memory")
    minutes = parser.parse_args().minutes
    with tempfile.TemporaryDirectory() as folder:
        player = start(Path(folder))
        pilot = Pilot(player)
        time_frames(player, pilot, "a new ball")
        skip(player, pilot, 3)
        follow_leader(player)
        time_frames(player, pilot, "the leader, zoomed out")
        viewpoint = player.scene.stage.viewpoint
        viewpoint.shows_whole_map = True
        time_frames(player, pilot, "the whole map")
        viewpoint.follow(0)
        report_memory(player)
        for _ in range(4 if minutes else 0):
            skip(player, pilot, minutes / 4)
            report_memory(player)
        player.close()


if __name__ == "__main__":
    main()
