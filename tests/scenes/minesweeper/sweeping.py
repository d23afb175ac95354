"""Playing Minesweeper through the window's own events."""

from engine.shell.scene import Home
from games.minesweeper.grid import first_of, members
from games.minesweeper.solver.coach import hint
from scenes.places import NewGame


def start(player, preset="beginner", seed=3, **values):
    """A game that ranks although its seed is known."""
    game = player.context.games["minesweeper"]
    options = game.configure(preset, {key: str(value) for key, value in values.items()}, None)
    player.scene.go(Home(NewGame("minesweeper", options=options, seed=seed)))
    player.frames(2)
    player.run.unranked = tuple(reason for reason in player.run.unranked if reason != "seed")
    player.scene.refresh()


def spot(player, cell):
    """The middle of a cell, which is an index or `(x, y)`."""
    camera = player.scene.stage.camera
    return camera.rect(cell if isinstance(cell, int) else camera.grid.cell(*cell)).center


def sweep(player, *cells, button="left"):
    """Click some cells, all within one frame."""
    for cell in cells:
        player.button(spot(player, cell), True, button)
        player.button(spot(player, cell), False, button)
    player.frames()


def settle(player):
    """Wait for the dealer, the coach and the animations."""
    stage = player.scene.stage
    player.until(
        lambda: stage.state.awaiting_deal is None and not stage.coach.coaching.is_busy, seconds=0
    )
    player.wait(1.2)
    player.until(lambda: stage.host.is_running or not stage.is_moving, seconds=0)


def deduce(player, moves):
    for _ in range(moves):
        advice = hint(player.run.state.board.position())
        sweep(player, *members(advice.steps[-1].safe))


def win(player):
    board = player.run.state.board
    player.wait(0.5)
    sweep(player, *members(board.covered & ~board.mines))
    settle(player)


def lose(player):
    board = player.run.state.board
    sweep(player, first_of(board.mines & ~board.flags))
    settle(player)


def click_named(player, name):
    player.click(next(w for w in player.scene.root.walk() if w.name.startswith(name)).rect.center)


def start_match(player, mode="race", preset="beginner", viewer=1, **values):
    """With bots in the other seats, just after the countdown."""
    values = {key: str(value) for key, value in {"mode": mode, "players": 3, **values}.items()}
    options = player.context.games["minesweeper"].configure(preset, values, None)
    player.scene.go(Home(NewGame("minesweeper", options=options, seed=3, viewer=viewer)))
    player.frames(2)
    player.press("space")
    player.wait(3.1)
    return player.run.state, player.run.state.players[viewer]


def details(player):
    player.move((0, 0))
    player.choose("play.details")
