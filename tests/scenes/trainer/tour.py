"""Every screen of Minesweeper's trainer."""

from engine.shell.scene import Replace
from games.minesweeper.grid import first_of
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.lesson import Lesson
from tests.scenes.minesweeper.sweeping import click_named
from tests.scenes.trainer.pupil import (
    answer,
    begin,
    click,
    lose_a_game,
    miss,
    open_trainer,
    open_way,
    ready,
    surveyed,
)


def tour(player):
    open_way(player, "course")
    yield "course"
    player.pick("way practice")
    player.choose("trainer.tab.mistakes")
    surveyed(player)
    yield "no-mistakes"
    player.press("escape")
    begin(player, Lesson, "numbers")
    yield "first-lesson"
    begin(player, Lesson, "reduction", Replace)
    yield "try-first"
    miss(player)
    yield "missed"
    player.press("h")
    yield "where"
    player.press("h")
    yield "why"
    answer(player)
    player.press("h")
    yield "solved"
    board = begin(player, Lesson, "one-two-two-one", Replace)
    click(player, first_of(board.attempt.coach.odds.mines & ~board.exercise.flags))
    yield "mine"
    begin(player, Lesson, "clicking", Replace)
    player.press("h")
    yield "plan"
    begin(player, Lesson, "guessing", Replace)
    answer(player)
    yield "odds"
    while not player.scene.is_finished:
        answer(player)
        player.press("return")
    yield "lesson-done"
    begin(player, Drill, "corners", Replace)
    player.wait(2.4)
    answer(player)
    yield "drill"
    player.press("escape")
    yield "drills"

    for seed in (1, 2):
        lose_a_game(player, seed, "expert")
    yield "lost"
    open_trainer(player, "mistakes")
    yield "mistakes"
    click_named(player, player.context.t("trainer.mistakes.practise", count=2))
    ready(player)
    yield "puzzle"
    answer(player)
    yield "puzzle-solved"
    player.press("escape")
    surveyed(player)
    player.choose("trainer.tab.report")
    yield "statistics"
