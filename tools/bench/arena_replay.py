"""The size of a ten-minute arena replay with a restless player, and the time that a seek takes.

python -m tools.bench.arena_replay
"""

import cmath
import time

import assets
from engine.performance import keep_freed_memory
from engine.recording import encode
from engine.replay import KEYFRAME_SECONDS, Index, Playback
from engine.run import Run
from games.arena import commands
from games.arena.entry import GAME
from games.arena.options import TICK_RATE
from games.catalog import GAMES
from games.rng import Rng

TICKS = 10 * 60 * TICK_RATE


def measure(bots: str) -> None:
    run, rng, angle = Run(GAME, GAME.configure("classic", {"bots": bots}, assets), 1), Rng(1), 0.0
    for _ in range(TICKS):  # the pointer moves in every tick, which is the worst case
        angle += rng.fraction() - 0.5
        steer = commands.steer(cmath.rect(50 + 500 * rng.fraction(), angle))
        run.step([(0, steer if run.state.tally.alive[0] else commands.RESPAWN)])
    recording = run.replay()

    index, playback = Index(recording, GAMES), Playback(recording, GAMES)
    while not index.scout.at_end:
        index.step()
    seeks = []
    for tick in range(TICKS - 1, 0, -10 * KEYFRAME_SECONDS * TICK_RATE):  # just before keyframes
        start = time.process_time()
        index.approach(playback, tick)
        playback.play_to(tick)
        seeks.append(time.process_time() - start)
    size = len(encode(recording)) / 1000
    print(f"{bots} bots: {size:.0f} KB, slowest seek {1000 * max(seeks):.0f} ms", flush=True)


if __name__ == "__main__":
    keep_freed_memory()
    measure("easy")
    measure("hard")
