from datetime import datetime, timedelta

import pytest

from engine.files import importing
from engine.run import Run
from engine.shell.scene import Home, Push
from games.minesweeper.entry import GAME
from games.minesweeper.formats.boardfiles import read_board
from scenes.minesweeper.trainer import mistakes, search, survey
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.logbook import Logbook
from scenes.places import NewGame, Statistics
from tests.scenes.minesweeper.conftest import WALL
from tests.scenes.minesweeper.sweeping import settle, sweep
from tests.scenes.trainer.pupil import answer, open_trainer, ready, surveyed
from tests.support.foreign import avf


@pytest.fixture
def later(monkeypatch):
    """Moves the trainer's calendar on."""
    moment = [datetime.now().astimezone()]
    for module in (mistakes, survey):
        monkeypatch.setattr(module, "now", lambda: moment[0])
    return lambda **span: moment.insert(0, moment[0] + timedelta(**span))


def lose(player, *cells):
    """On the wall, whose cell 0,2 is a provable mine."""
    sweep(player, (3, 0))
    player.wait(1)
    sweep(player, *cells or [(0, 2)])
    settle(player)


def practise(player, seconds):
    """Solve the one puzzle that is due, and go back to the list."""
    open_trainer(player, "mistakes")
    player.choose("trainer.mistakes.practise", count=1)
    board = ready(player)
    player.wait(seconds)
    answer(player)
    words = " ".join(player.texts())
    player.press("escape", "escape")
    return board.exercise.mines, words


def test_a_loss_offers_its_mistakes_at_once_the_fatal_one_first(sweeper):
    player = sweeper(board=True)
    lose(player, (0, 4), (0, 2))
    player.choose("trainer.practise")
    stories = []
    for _ in range(2):
        ready(player)
        stories.append(" ".join(player.texts()))
        answer(player)
        player.press("return")
    assert "You hit a mine here" in stories[0]
    assert "You guessed" in stories[1]
    assert player.sees("trainer.score", clean=2, total=2)


def test_a_mistake_returns_turned_at_growing_intervals_until_it_is_solved_quickly(sweeper, later):
    player = sweeper(board=True)
    lose(player)
    layouts = {player.run.state.board.mines}
    for days, seconds, fate in [(0, 9, "in a day"), (1, 9, "in 3 days"), (3, 1, "Learnt!")]:
        later(days=days)
        player = sweeper()
        mines, words = practise(player, seconds)
        layouts.add(mines)
        assert fate in words
        open_trainer(player, "mistakes")
        assert not player.sees("trainer.mistakes.practise", count=1)
    assert len(layouts) == 4
    assert player.sees("trainer.mistakes.all-learnt")


def test_each_player_has_their_own_mistakes_and_a_bot_leaves_none(sweeper):
    player = sweeper(board=True)
    lose(player)
    player.context.switch_player(player.store.players.add("Bo"))
    run = Run(GAME, GAME.configure("beginner", {}, None), 1, humans=0)
    while not run.is_over:
        run.step()
    run.unrank("bot")
    player.store.finish(run, "Bo")
    open_trainer(player, "report")
    assert "Play a few games" in " ".join(player.texts())


def test_a_game_that_was_given_up_is_searched_too(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0), (0, 4))
    player.press("f2")
    open_trainer(player, "mistakes")
    assert player.sees("trainer.mistakes.lucky")


def test_imported_games_are_searched_behind_any_screen_and_only_once(arcade, tmp_path):
    player = arcade(games=["minesweeper"])
    paths = [tmp_path / f"{number}.avf" for number in range(12)]
    for number, path in enumerate(paths):
        path.write_bytes(avf([(7, 0, 0), (4, number % 6, 100 + number)], "Ada"))
    for game in importing.read_all(GAME, paths):
        importing.Import(player.store).keep(game)
    player.store.writer.settle()
    player.store.replays.path(Logbook(player.store).games()[0].replay).write_bytes(b"damaged")

    player.press("return")
    player.frames(2)
    player.app.stack.follow(Home())
    running = search.search_of(player.store)
    player.until(lambda: not running.is_running, seconds=0)
    logbook = Logbook(player.store)
    assert len(logbook.findings(logbook.games())) == 11
    open_trainer(player, "mistakes")
    assert running.done == 12
    assert any("2019" in text for text in player.texts())


def test_the_statistics_say_why_games_are_lost_and_what_to_practise(sweeper):
    for _ in range(2):
        player = sweeper(board=True)
        lose(player)
    Logbook(player.store).finish("one-one")
    player.app.stack.follow(Push(Statistics("minesweeper")))
    player.frames()
    player.choose("statistics.tab.history")
    assert "0:01 · 11%" in player.texts()
    player.choose("trainer.report.title")
    surveyed(player)
    assert player.sees("trainer.report.lost", lost=2, count=2)
    assert "A typical loss comes after 1.0 s" in " ".join(player.texts())
    assert player.sees("trainer.report.because.losses", count=2)
    player.choose("trainer.report.drill")
    assert (type(player.scene), player.scene.skill) == (Drill, "one-one")


def test_the_statistics_name_the_pattern_that_is_slow_in_games(sweeper):
    player = sweeper(board=True, name="Ada")
    for _ in range(5):
        sweep(player, (3, 0))
        player.wait(7)
        sweep(player, (2, 2))
        player.press("f2")
        player.scene.go(Home(NewGame("minesweeper", options=read_board(WALL.encode()))))
        player.frames(2)
    open_trainer(player, "report")
    assert player.sees("trainer.report.next", name="1-1 pattern")
    assert player.sees("trainer.report.because.slow", time="7.0 s")
