"""Every screen and state of Snake."""

from games.snake.state import Phase
from scenes.places import GameHome
from tests.scenes.snake.games import (
    drag,
    finish,
    go_to,
    new,
    score_and_crash,
    solve,
    steer_well,
    take_hint,
    toggle,
)


def tour(player):
    yield "launcher"
    yield from _classic(player)
    yield from _modes(player)
    yield from _campaign(player)
    yield from _versus(player)
    yield from _time_attack(player)
    yield from _levels(player)
    yield from _puzzles(player)


def _meals(player, count):
    return lambda: player.run.state.snakes[0].meals >= count


def _classic(player):
    go_to(player, GameHome("snake"))
    yield "home"
    player.choose("home.more")
    toggle(player, "portal", "keys")
    yield "home-custom"
    player.choose("snake.level.peaceful")
    yield "home-peaceful"
    go_to(player, new(speed=4))
    yield "waiting"
    steer_well(player, _meals(player, 6))
    eaten = player.run.tick
    steer_well(player, lambda: player.run.tick > eaten + 9)
    yield "playing"
    player.press("space")
    yield "paused"
    player.press("f1")
    yield "help"
    player.press("escape")
    player.press("space")
    finish(player)
    yield "game-over"
    player.type("Ada")
    player.press("return")
    player.choose("play.race")
    player.press("down")
    player.wait(0.4)
    yield "ghost"
    finish(player)
    yield "ghost-results"
    player.choose("common.watch")
    player.wait(0.3)
    yield "theatre"
    go_to(player, new(size="small", speed=5, colour="rainbow", start_length=70, seed=1))
    player.press("tab")
    player.wait(1)
    yield "autopilot"
    player.press("f", "f")
    finish(player)
    yield "board-filled"


def _modes(player):
    mixed = {"rules": "wrap,walls,poison", "foods": 2, "colour": "orange"}
    go_to(player, new("portal", seed=3, speed=5, **mixed))
    yield "mixed-waiting"
    steer_well(player, _meals(player, 9))
    player.frames(5)
    yield "mixed"
    go_to(player, new("rush", seed=1, size="small", speed=3, colour="blue"))
    steer_well(player, lambda: player.run.tick > 490)
    yield "rush"
    go_to(
        player,
        new("crates", seed=1, size="small", speed=5, foods=3, rules="keys,lights,cheese,winged"),
    )
    steer_well(player, _meals(player, 3))
    yield "later-rules"


def _campaign(player):
    go_to(player, new("campaign"))
    yield "level-waiting"
    score_and_crash(player, meals=99)
    yield "level-done"
    player.press("return")
    player.press("up")
    finish(player)
    yield "level-failed"
    player.choose("play.set-up")
    yield "home-campaign"
    player.pick("way together")
    yield "home-versus"
    player.set("humans", "4")
    yield "home-four"


def _versus(player):
    go_to(player, new("versus", seed=2, humans=3, bots=1, skill="easy", size="small", speed=5))
    yield "versus-waiting"
    player.press("space")
    player.wait(0.5)
    yield "versus-countdown"
    player.until(lambda: player.run.state.phase == Phase.INTERVAL)
    player.wait(0.9)
    yield "versus-round"
    go_to(player, new("versus", seed=2, size="small", speed=5))
    player.press("space")
    finish(player)
    yield "versus-results"
    go_to(player, new("versus", seed=2, bots=7))
    yield "versus-eight"


def _time_attack(player):
    attack = new("time-attack", size="small", speed=5, foods=1)
    go_to(player, attack)
    score_and_crash(player, meals=25)
    yield "time-attack-done"
    player.press("f2")
    steer_well(player, _meals(player, 10))
    yield "time-attack"
    finish(player)
    player.choose("common.heroes")
    yield "time-attack-board"
    go_to(player, GameHome("snake"))
    yield "home-time-attack"


def _levels(player):
    player.pick("way make")
    yield "home-editor"
    player.choose("snake.my-levels")
    yield "no-levels"
    player.choose("snake.levels.new")
    player.press("left")
    yield "new-level"
    player.press("return")
    player.press("m")
    drag(player, (2, 3), (4, 3), (4, 1))
    yield "editor"
    player.press("f1")
    yield "editor-keys"
    player.press("escape")
    player.press("t")
    player.press("right")
    player.wait(0.3)
    yield "trial"
    player.press("escape")
    player.press("escape")
    yield "my-levels"
    player.choose("snake.levels.rename")
    yield "rename"
    player.press("escape")
    player.press("escape")
    yield "home-levels"


def _puzzles(player):
    player.pick("way puzzles")
    yield "home-puzzles"
    go_to(player, new("puzzle", level=20))
    yield "puzzle"
    take_hint(player)
    yield "puzzle-hint"
    go_to(player, new("puzzle", level=13))
    yield "puzzle-pairs"
    go_to(player, new("puzzle", level=1))
    player.press("right", "right")
    player.wait(0.3)
    yield "puzzle-trapped"
    player.press("r")
    solve(player)
    yield "puzzle-solved"
    go_to(player, GameHome("snake", "make"))
    player.choose("snake.levels.new")
    player.press("right", "return", "e", "e", "e")
    drag(player, (5, 1))
    for place in ((4, 4), (1, 4), (3, 0)):
        player.pick("tool key")
        drag(player, place)
    player.until(lambda: not player.scene.is_moving)
    yield "puzzle-editor"
    player.press("t")
    player.press("right")
    yield "puzzle-trial"
