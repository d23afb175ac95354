"""Doing the trainer's exercises through the window's own events."""

from engine.shell.scene import Push
from games.minesweeper.grid import members
from games.minesweeper.solver.puzzle import by_single_numbers
from scenes.minesweeper.trainer.screen import TrainerScreen
from scenes.places import GameHome
from tests.scenes.minesweeper import sweeping


def open_way(player, way):
    player.app.stack.follow(Push(GameHome("minesweeper", way)))
    player.frames()


def open_trainer(player, tab):
    player.app.stack.follow(Push(TrainerScreen(player.context, tab)))
    surveyed(player)


def begin(player, kind, skill, how=Push):
    """A lesson or a drill, with the same positions every time."""
    scene = kind(player.context, skill)
    scene.seed = 1
    player.app.stack.follow(how(scene))
    return ready(player)


def surveyed(player):
    player.until(lambda: not player.scene.is_moving, seconds=0)


def ready(player):
    """Wait for the next exercise."""
    player.until(lambda: player.scene.board, seconds=0)
    return player.scene.board


def click(player, *cells, button="left"):
    for cell in cells:
        player.click(player.scene.board.view.camera.rect(cell).center, button)


def answer(player):
    """Solve the exercise that is on the screen, without asking the screen for help."""
    board = ready(player)
    attempt, exercise, plan = board.attempt, board.exercise, board.exercise.plan
    if plan:
        click(player, *members(plan.flags & ~attempt.board.flags), button="right")
        click(player, *plan.chords, button="middle")
        click(player, *members(plan.clicks))
    elif exercise.goal == "guess":
        click(player, board.best_guess)
    elif exercise.first is not None:
        click(player, exercise.first)
    while not attempt.is_over:
        hint = attempt.hint(0)
        click(player, hint.cell, button="right" if hint.chance else "left")


def miss(player):
    """Open a cell that nothing proves."""
    board = ready(player)
    odds, exercise = board.attempt.coach.odds, board.exercise
    click(player, members(exercise.covered & exercise.area & ~odds.safe & ~odds.mines)[0])


def lose_a_game(player, seed, preset="intermediate"):
    """Play what single numbers prove, a second a move, and then open a mine at the frontier."""
    sweeping.start(player, preset, seed, start="no-guess")
    sweeping.sweep(player, (4, 4))
    sweeping.settle(player)
    board = player.run.state.board
    while safe := by_single_numbers(board.position())[0]:
        player.wait(0.2)
        sweeping.sweep(player, *members(safe))
    known = by_single_numbers(board.position())[1]
    frontier = board.grid.spread(board.grid.everything ^ board.covered)
    sweeping.sweep(player, members(board.mines & frontier & ~known)[0])
    sweeping.settle(player)
