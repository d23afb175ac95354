"""Times GoBigger for `tools.bench.arena_speed`, which runs it with GoBigger's own interpreter.

Prints JSON: CPU milliseconds for one step of its server, and for one round of its bots.
"""

import json
import math
import sys
import time

from gobigger.agents import BotAgent
from gobigger.server import Server

DEFAULT_PLAYERS, DEFAULT_SIDE, DEFAULT_VIRUSES = 12, 128, 9
FRAMES_PER_DECISION = 4  # five decisions a second, as our bots make
WARM_UP_FRAMES, TIMED_FRAMES = 60, 60


def main(players: int, particles: int) -> None:
    scale = players / DEFAULT_PLAYERS
    side, viruses = int(DEFAULT_SIDE * math.sqrt(scale)), int(DEFAULT_VIRUSES * scale)
    server = Server(
        {
            "team_num": players,
            "player_num_per_team": 1,
            "map_width": side,
            "map_height": side,
            "manager_settings": {
                "food_manager": dict.fromkeys(("num_init", "num_min", "num_max"), particles),
                "thorns_manager": dict.fromkeys(("num_init", "num_min", "num_max"), viruses),
            },
        },
        seed=1,
    )
    server.reset()
    # Growing them by play would take hours. Masses run from 50 to 2,000 particles, of 100 each.
    for seat, player in enumerate(server.player_manager.get_players()):
        player.get_balls()[0].set_score(100 * 50 * 40 ** (seat / players))
    bots = {name: BotAgent(name) for name in server.player_manager.get_player_names()}

    stepping = thinking = 0.0
    for frame in range(-WARM_UP_FRAMES, TIMED_FRAMES):
        start, actions = time.process_time(), None
        if frame % FRAMES_PER_DECISION == 0:
            _, views, _ = server.obs()
            actions = {name: bot.step(views[name]) for name, bot in bots.items()}
        decided = time.process_time()
        server.step(actions)
        if frame >= 0:
            thinking += decided - start
            stepping += time.process_time() - decided
    figures = {
        "step_ms": 1000 * stepping / TIMED_FRAMES,
        "bots_ms": 1000 * thinking * FRAMES_PER_DECISION / TIMED_FRAMES,
        "frames_per_decision": FRAMES_PER_DECISION,
        "balls": len(server.player_manager.get_balls()),
    }
    print(json.dumps(figures))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
