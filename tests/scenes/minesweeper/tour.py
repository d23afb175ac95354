"""Every screen of Minesweeper."""

from games.minesweeper.grid import members
from games.minesweeper.puzzle import Puzzle
from tests.scenes.minesweeper.sweeping import click_named, deduce, lose, settle, start, sweep, win


def tour(player):
    yield "launcher"
    start(player)
    yield "newcomer"
    start(player, "expert", start="no-guess")
    yield "ready"
    sweep(player, (14, 8))
    settle(player)
    deduce(player, 45)
    board = player.run.state.board
    sweep(player, *members(Puzzle.of(board.position()).mines)[:14], button="right")
    player.press("right")
    player.wait(7)
    yield "playing"
    player.press("p")
    yield "paused"
    player.press("p", "h")
    yield "warning"
    player.press("h")
    settle(player)
    yield "hint"
    player.press("h")
    yield "hint-next"
    player.choose("coach.status.close")
    sweep(player, members(board.covered & ~board.mines)[-1])
    sweep(player, members(board.covered & ~board.mines)[0], button="right")
    player.press("o")
    settle(player)
    yield "odds"
    lose(player)
    yield "lost"
    player.choose("common.watch")
    player.wait(0.3)
    player.press("end")
    player.wait(0.5)
    player.choose("minesweeper.theatre.odds")
    player.until(lambda: player.sees("coach.theatre.last-move", verdict=""), seconds=0)
    yield "theatre"

    start(player, "intermediate")
    sweep(player, (8, 8))
    player.wait(9)
    win(player)
    yield "won"
    player.type("Ada")
    player.press("return")
    click_named(player, "0:09")
    settle(player)
    yield "review"
    player.choose("play.set-up")
    yield "set-up"
    click_named(player, "custom")
    yield "custom"
    player.choose("coach.level.one-two")
    player.frames()
    yield "lesson"
    sweep(player, player.run.options.marked)
    settle(player)
    yield "lesson-begun"
    win(player)
    yield "lesson-done"

    player.context.prefer("minesweeper.skin", "classic")
    start(player, width=120, height=90, mines=1500)
    sweep(player, (60, 45))
    settle(player)
    yield "classic-large"
    start(player, width=5, height=5, mines=20, start="opening")
    sweep(player, (2, 2))
    yield "no-room"
    player.press("f1")
    yield "help"
