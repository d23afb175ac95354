import pygame
import pytest

from engine.shell import sounds
from engine.shell.audio import Audio
from games.minesweeper.grid import first_of, members
from games.minesweeper.trainer.ladder import COURSE, PARTS, SKILLS
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.lesson import Lesson
from scenes.minesweeper.trainer.logbook import Logbook
from scenes.places import NewGame
from tests.scenes.minesweeper.sweeping import settle, start, sweep, win
from tests.scenes.trainer.pupil import answer, begin, click, miss, open_way, ready


def said(player):
    return " ".join(player.texts())


def finish(player, *, with_help=False):
    while not player.scene.is_finished:
        ready(player)
        if with_help:
            player.press("h")
        answer(player)
        player.press("return")


def test_a_newcomer_is_led_from_the_launcher_through_a_lesson_to_the_next(arcade):
    player = arcade(games=["minesweeper"])
    player.press("return")
    player.frames(2)
    player.choose("trainer.learn")
    player.press("return")
    assert "Lesson 1 · Single numbers" in player.texts()
    finish(player)
    assert player.sees("trainer.done")
    assert player.sees("trainer.score", clean=7, total=7)
    player.press("return")
    assert "Lesson 2 · Chords" in player.texts()

    player = arcade(NewGame("minesweeper"), games=["minesweeper"])
    assert not player.sees("trainer.learn")
    player.choose("trainer.tip")
    assert player.sees("home.done", done=1, total=len(COURSE.steps))


def test_the_lesson_that_completes_the_course_is_celebrated_once(sweeper, monkeypatch):
    played, done = [], Logbook.done
    others = {step.name for step in COURSE.steps} - {"numbers"}
    monkeypatch.setattr(Audio, "play", lambda _, sound, **__: played.append(sound))
    monkeypatch.setattr(Logbook, "done", lambda logbook: done(logbook) | others)
    player = sweeper()
    for is_new in (True, False):
        begin(player, Lesson, "numbers")
        finish(player)
        assert player.sees("play.ladder-done", name="Course") == is_new
        assert played.count(sounds.LADDER) == 1


def test_the_home_screen_and_the_launcher_lead_to_the_next_lesson(arcade):
    player = arcade(games=["minesweeper"])
    player.pick("minesweeper next")
    assert player.scene.skill == "numbers"
    player.press("escape")
    player.choose("play.set-up")
    player.pick("way course")
    player.press("return")
    assert player.scene.skill == "numbers"


def test_every_lesson_and_drill_opens_from_its_tile(sweeper):
    player = sweeper()
    for kind, way, prefix in ((Lesson, "course", "step "), (Drill, "practice", "")):
        open_way(player, way)
        for skill in SKILLS:
            player.pick(prefix + skill)
            player.press("return")
            assert (type(player.scene), player.scene.skill) == (kind, skill)
            player.press("escape")


def test_the_player_tries_first_and_then_gets_help_by_degrees(sweeper):
    player = sweeper()
    board = begin(player, Lesson, "reduction")
    assert player.sees("trainer.try-first")
    assert "Take the flags off" not in said(player)
    miss(player)
    assert "That would be a guess" in said(player)
    assert "Take the flags off" in said(player)
    assert board.attempt.board.covered == board.exercise.covered
    player.press("h")
    assert "Look inside the frame" in said(player)
    player.choose("coach.degree.ask-why")
    assert "The circled 3 already has two mines, so it needs one more." in said(player)
    answer(player)
    assert player.scene.results == [False]


def test_a_mine_does_not_explode_and_can_be_asked_about(sweeper):
    player = sweeper()
    board = begin(player, Lesson, "one-two")
    click(player, mine := first_of(board.attempt.coach.odds.mines & ~board.exercise.flags))
    assert player.sees("trainer.wrong.mine")
    player.choose("trainer.why")
    assert (board.explanation.hint.cell, board.explanation.hint.chance) == (mine, 1)


@pytest.mark.parametrize("skill", ["chords", "guessing", "clicking"])
def test_a_lesson_without_proofs_is_played_with_the_mouse(sweeper, skill):
    player = sweeper()
    begin(player, Lesson, skill)
    finish(player)
    assert all(player.scene.results)
    assert Logbook(player.store).done() == {skill}


def test_a_lesson_that_went_badly_is_not_celebrated_and_is_offered_again(sweeper):
    player = sweeper()
    begin(player, Lesson, "guessing")
    finish(player, with_help=True)
    assert not player.sees("trainer.done")
    player.press("return")
    assert (player.scene.skill, player.scene.results) == ("guessing", [])


@pytest.mark.parametrize(("pad", "key"), [("", "space"), ("pad-", "pad-a")])
def test_an_exercise_needs_no_mouse(sweeper, pad, key):
    player = sweeper()
    board = begin(player, Lesson, "one-one")
    grid, goal = board.exercise.grid, first_of(board.attempt.coach.odds.safe)
    x, y = grid.place(goal)
    steps = ["left"] * grid.width + ["up"] * grid.height + ["right"] * x + ["down"] * y
    player.press(*(pad + step for step in steps))
    player.press(key)
    assert player.scene.results == [True]
    player.press(key)
    assert ready(player) is not board


def test_a_part_ends_with_a_real_game_whose_win_counts(sweeper):
    player = sweeper(name="Ada")
    for skill in PARTS[0].lessons:
        Logbook(player.store).finish(skill)
    open_way(player, "course")
    player.press("return")
    player.frames(2)
    assert player.run.level == "beginner/no-guess"
    sweep(player, (4, 4))
    settle(player)
    win(player)
    player.choose("trainer.go-on")
    player.press("return")
    assert player.scene.skill == "reduction"


def test_looking_in_at_the_trainer_pauses_the_game(sweeper):
    player = sweeper()
    start(player, "expert")
    sweep(player, (9, 9))
    player.choose("trainer.tip")
    player.wait(2)
    player.press("escape")
    assert player.scene.is_paused
    assert player.run.clock_ms < 500


def test_a_drill_times_each_answer_goes_on_by_itself_and_is_remembered(sweeper):
    player = sweeper()
    first = begin(player, Drill, "one-two-one")
    player.wait(2.5)
    answer(player)
    player.wait(0.7)
    assert ready(player) is not first
    miss(player)
    answer(player)
    player.wait(1)
    assert not player.scene.is_solving  # a miss stays, to be looked at
    assert "1/2" in player.texts()

    player = sweeper()
    open_way(player, "practice")
    player.pick("one-two-one")
    assert "2.5 s" in said(player)


def test_a_drills_clock_waits_while_the_window_is_away(sweeper):
    player = sweeper()
    board = begin(player, Drill, "one-one")
    player.post(pygame.WINDOWFOCUSLOST)
    player.wait(3)
    click(player, members(board.attempt.coach.odds.safe)[0])
    assert player.scene.results == [True]
    assert player.scene.ms < 500
