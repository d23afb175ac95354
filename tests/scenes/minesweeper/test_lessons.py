import assets
from games.minesweeper.grid import members
from games.minesweeper.lessons import lessons
from tests.scenes.minesweeper.sweeping import settle, start, sweep, win


def obey(player):
    """Do only what the lesson says, until it is over. Returns what it asked for."""
    actions = []
    while task := player.scene.stage.coach.coaching.task:
        step, flags = task.hint.steps[task.step], player.run.state.board.flags
        actions.append(task.action)
        count = (step.mines & ~flags | step.safe).bit_count()
        assert player.sees(f"coach.task.{task.action}", count=count)
        if task.action == "flag":
            sweep(player, *members(step.mines & ~flags), button="right")
        else:
            sweep(player, *(step.numbers if task.action == "chord" else members(step.safe)))
    return set(actions)


def test_a_newcomer_who_only_obeys_gets_through_every_lesson_and_on_to_a_game(sweeper):
    player = sweeper()
    player.choose("coach.lesson.begin")
    for name, lesson in lessons(assets).items():
        assert player.sees(f"coach.lesson.{name}", flag="F")
        sweep(player, lesson.marked)
        assert ("chord" in obey(player)) == (name == "chords")
        assert player.sees("coach.lesson.done")
        assert player.scene.stage.summary().again_icon == "play"
        settle(player)
        player.press("return")
    assert player.run.level == "beginner/opening"


def test_a_lesson_points_out_a_wrong_flag_until_it_is_taken_off(sweeper):
    player = sweeper()
    player.choose("play.set-up")
    player.choose("coach.level.numbers")
    sweep(player, player.run.options.marked)
    for is_wrong in (True, False):
        sweep(player, (0, 4), button="right")
        assert player.sees("coach.task.unflag") == is_wrong


def test_the_lessons_are_offered_until_a_first_win(sweeper):
    player = sweeper(name="Ada")
    start(player)
    assert player.sees("coach.lesson.begin")
    sweep(player, (4, 4))
    assert not player.sees("coach.lesson.begin")
    win(player)
    player.store.writer.settle(None)
    player.press("f2")
    assert not player.sees("coach.lesson.begin")
    player.choose("play.set-up")
    assert "Best 0.516 s" in player.texts()
