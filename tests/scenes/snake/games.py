"""Ways into a game of Snake, and through it, for the tests of its screens."""

from engine.shell.scene import Home
from engine.store.settings import Setup
from games.snake.bots.autopilot import Autopilot
from games.snake.bots.search import Search
from games.snake.grid import DIRECTIONS
from scenes.places import NewGame
from scenes.snake.camera import Camera


def new(preset="classic", seed=None, viewer=0, **values):
    values = {key: str(value) for key, value in values.items()}
    return NewGame("snake", Setup(preset=preset, values=values), seed=seed, viewer=viewer)


def go_to(player, place):
    player.scene.go(Home(place))
    player.frames(2)


def toggle(player, *rules):
    for rule in rules:
        player.pick(f"rules {rule}")


def cell_at(player, place):
    """Where on the screen a cell of the editor's board is."""
    camera = player.scene.board.camera
    return camera.centre(camera.grid.cell(*place))


def drag(player, *places, button="left"):
    player.move(cell_at(player, places[0]))
    player.button(cell_at(player, places[0]), True, button)
    for place in places[1:]:
        player.move(cell_at(player, place))
    player.button(cell_at(player, places[-1]), False, button)
    player.frames()


def steer_well(player, until):
    """Press the arrow keys as the autopilot would, which leaves the game ranked."""
    run = player.scene.session.run
    adviser = Autopilot(run.options, run.seed)

    def steer():
        if run.is_over or until():
            return True
        for _, (_, way) in adviser.decide(run.state):
            for down in (True, False):
                player.key(DIRECTIONS[way].name.lower(), down)
        return False

    player.until(steer, seconds=600)


def finish(player):
    """Let go of the keys until the game ends, and the results take keys again."""
    player.until(lambda: player.run.is_over)
    player.wait(0.9)


def score_and_crash(player, meals=2):
    steer_well(player, until=lambda: player.run.state.snakes[0].meals >= meals)
    finish(player)


def take_hint(player):
    player.press("h")
    player.until(lambda: not player.scene.stage.controls.is_thinking)
    player.frames(2)


def solve(player):
    """A puzzle, with the arrow keys, from where it stands."""
    run = player.scene.session.run
    for way in Search(run.options).solve(run.state.moves).moves[len(run.state.moves) :]:
        player.press(way.name.lower())
    player.wait(0.9)


def first(player):
    return player.run.state.snakes[0]


def board_pixels(player, cell):
    camera = Camera.fitting(player.run.state.grid, player.scene.stage.field.rect)
    return player.context.canvas.surface.subsurface(camera.square(cell)).copy()
