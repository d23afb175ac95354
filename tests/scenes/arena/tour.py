from unittest.mock import patch

from engine.shell.scene import Home, Push
from engine.widgets import Tile
from games.arena import commands
from scenes.places import GameHome
from tests.scenes.arena.moves import ME, TWO, be_eaten, begin, finish_at, game, put, weigh


def click_tile(player, index):
    tiles = [widget for widget in player.scene.root.walk() if isinstance(widget, Tile)]
    player.click(tiles[index].rect.center)


def start(player, mode, **values):
    player.scene.restart(game(mode, seed=1, **values))
    player.frames()
    begin(player)


def open_drill(player, name):
    player.pick("way drills")
    player.pick(f"step {name}")
    player.choose("home.play")


def drills(player):
    player.pick("way drills")
    yield "drills"
    open_drill(player, "shoot-virus")
    player.until(lambda: not player.scene.is_moving)
    yield "drill"
    begin(player)
    world = player.run.state
    world.viruses.place = world.tally.centre[1:]
    player.until(lambda: player.run.is_over)
    player.wait(0.5)
    yield "drill-done"


def league(player):
    player.pick("way league")
    yield "league"
    with patch("scenes.starting.fresh_seed", return_value=1):
        player.choose("arena.league.play")
    begin(player)
    finish_at(player, 2)
    player.choose("arena.league.next")
    begin(player)
    finish_at(player, 1)
    yield "promoted"


def tour(player):
    player.scene.go(Push(GameHome("arena")))
    player.frames()
    yield "start"
    player.choose("arena.level.squads")
    yield "start-squads"
    player.choose("arena.level.classic")
    player.pick("way maps")
    yield "own-maps"
    player.pick("way play")
    player.pick("look")
    player.type("Wobble")
    click_tile(player, 12)
    yield "dressing"
    player.choose("arena.look.none")
    yield "flags"
    player.type("nz")
    player.press("return")
    player.choose("common.done")
    with patch("scenes.starting.fresh_seed", return_value=1):
        player.choose("home.play")
    player.until(lambda: not player.scene.is_moving)
    yield "waiting"
    begin(player)
    for seat in range(30):
        weigh(player, 12 + seat**2, seat)
    weigh(player, 1200)
    player.wait(3.2)
    player.press("space")
    player.wait(0.7)
    yield "playing"
    be_eaten(player)
    yield "eaten"
    player.choose("arena.action.last-seconds")
    player.wait(0.3)
    yield "last-seconds"
    player.press("return")

    start(player, "classic", map="petri", players=3)
    player.press("space")
    player.wait(0.1)
    yield "too-light"
    player.press("escape")
    player.choose("play.end")
    player.wait(0.5)
    yield "survived"

    start(player, "teams", map="reef", minutes=0.1, players=10, start_mass=90)
    player.wait(0.4)
    yield "teams"
    be_eaten(player, by=9)
    yield "teams-eaten"
    player.until(lambda: player.run.is_over)
    player.wait(1)
    yield "teams-over"

    start(player, "squads", minutes=0.05)
    player.press("1")
    world = player.run.state
    put(player, 1, world.tally.centre[ME] + 1500 - 400j)
    player.scene.send(commands.COME_HERE, 1)
    player.wait(0.4)
    yield "squads"
    player.until(lambda: player.run.is_over)
    player.wait(1)
    yield "squads-over"

    start(player, "royale", map="petri", minutes=0.05, players=10, start_mass=90)
    player.wait(1.7)
    yield "royale"
    player.until(lambda: player.run.is_over)
    player.wait(1)
    yield "royale-over"
    player.choose("common.watch")
    player.wait(1)
    player.press("m")
    yield "theatre"

    player.scene.go(Home(GameHome("arena")))
    player.frames()
    yield from drills(player)
    player.scene.go(Home(GameHome("arena")))
    player.frames()
    yield from league(player)

    player.scene.go(Home(GameHome("arena")))
    player.frames()
    player.pick("way together")
    player.choose("arena.level.timed")
    yield "start-two"
    two = game("teams", seed=1, people=TWO, minutes=0.1, players=10, start_mass=90)
    player.scene.go(Home(two))
    player.frames()
    player.until(lambda: not player.scene.is_moving)
    yield "two-waiting"
    player.press("d")
    be_eaten(player, by=5)
    yield "two-eaten"
    player.until(lambda: player.run.is_over)
    player.wait(1.5)
    yield "two-over"
