"""A classic arena in a 1920×1080 window with a bot at the controls, for `frame_times`."""

import os
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}

import assets
from engine.ticker import SECOND
from games.arena import rules
from games.arena.entry import GAME
from games.arena.options import TICK_RATE
from games.arena.standings import ranking
from scenes.places import NewGame, Setup
from tests.support.player import Player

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
