import threading
from typing import get_args

import pytest

from engine.language import LANGUAGES, Translator
from engine.replay import Playback
from games.minesweeper.coach import Hint
from games.minesweeper.deductions import Rule, Step
from games.minesweeper.grid import members
from games.minesweeper.options import fixed_board
from scenes.minesweeper import text
from scenes.minesweeper.cabinet import CABINET
from scenes.minesweeper.coach import coaching
from scenes.minesweeper.coach.marker import GuessMarker
from scenes.minesweeper.coach.text import on_screen
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.tilemap import TileMap
from tests.games.minesweeper.pictures import picture, position_from
from tests.scenes.minesweeper.sweeping import click_named, settle, start, sweep, win


def said(player):
    return " ".join(player.texts())


@pytest.mark.parametrize("key", ["h", "o"])
def test_help_says_that_it_unranks_before_it_does(sweeper, key):
    player = sweeper()
    start(player, "expert")
    player.press(key, key)
    sweep(player, (9, 9))
    player.press(key)
    settle(player)
    coaching = player.scene.stage.coach.coaching
    assert f"unranked. Press {key.upper()} to go ahead" in said(player)
    assert (player.run.unranked, coaching.odds.result, coaching.explanation.result) == (
        (),
        None,
        None,
    )
    player.press(key)
    settle(player)
    assert player.run.unranked == ("help",)
    assert coaching.odds.result or coaching.explanation.result


def test_a_hint_ignores_a_wrong_flag_says_so_and_goes_with_the_next_move(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    sweep(player, (2, 2), button="right")
    player.press("h")
    settle(player)
    assert "The circled 1 has a mine in cells that the boxed 1 touches too." in said(player)
    assert player.sees("coach.hint.unflag")
    sweep(player, (4, 2))
    assert "circled" not in said(player)


def test_the_odds_follow_the_game(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    player.press("o")
    settle(player)
    assert player.scene.stage.coach.coaching.odds.result.chance(28) == 1 / 14
    face = TileMap().of(player.run.state, player.scene.stage.coach.coaching.odds.result)
    assert (face[14], face[16], face[28]) == (tiles.ODDS + 100, tiles.ODDS, tiles.FAR_ODDS + 7)
    sweep(player, (6, 3))
    settle(player)
    assert player.scene.stage.coach.coaching.odds.result.chance(28) == 1 / 10


def test_a_loss_gets_its_verdict_and_can_be_undone_as_practice(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0), (0, 4), (1, 4))
    settle(player)
    assert player.sees("coach.verdict.needless", chance="33%")
    assert "circled" in said(player)
    assert player.sees("coach.result.survived", count=1)
    click_named(player, "0:00")
    settle(player)
    assert player.sees("coach.verdict.needless", chance="7%")
    player.press("u")
    assert (picture(player.run.state)[4], player.run.unranked[-1]) == ("1######", "undo")
    win(player)
    assert player.sees("minesweeper.result.won")


def test_the_theatre_marks_guesses_and_judges_any_moment(sweeper):
    player = sweeper(board=True)
    for cell in [(3, 0), (2, 2), (0, 4), (1, 4)]:
        sweep(player, cell)
        player.wait(0.5)
    scout = Playback(player.run.replay(), player.context.games)
    marker = GuessMarker(scout)
    marks = [marker(scout.step()) for _ in range(scout.length)]
    assert list(filter(None, marks)) == ["needless", "mine"]

    player.choose("common.watch")
    player.press("space", "home", "period", "period")
    player.until(lambda: player.sees("coach.theatre.safe", count=4), seconds=0)
    player.press("end")
    player.until(lambda: "Last move: A safe cell was available." in said(player), seconds=0)


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_deduction_has_its_own_sentence(language):
    position, t = position_from("1 2 1\n# # #", 2), Translator(language)
    steps = tuple(Step(rule, (0, 1), mines=1 << 3, amount=2) for rule in get_args(Rule))
    assert len(set(on_screen(t, position, Hint(4, steps)))) == len(steps)


@pytest.mark.parametrize(("lowest", "explains"), [(0.09, True), (0.108, False)])
def test_a_best_guess_that_is_not_the_safest_says_so(lowest, explains):
    guess = Hint(4, chance=0.11, lowest=lowest)
    [words] = on_screen(Translator("en"), position_from("1 2 1\n# # #", 2), guess)
    assert ("The lowest is" in words) == explains


def test_the_theatre_ends_a_win_with_its_figures(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    win(player)
    player.choose("common.watch")
    player.wait(0.3)
    player.press("end")
    player.until(lambda: "Cleared in 0.516 s: 3BV" in said(player), seconds=0)
    assert "Minesweeper · 7×5, 4 mines" in player.texts()


def test_a_fixed_board_of_a_standard_size_goes_by_that_level():
    board = fixed_board(30, 16, list(range(99)))
    assert CABINET.game_name(Translator("en"), "custom", board) == "Expert"


def test_only_a_certainty_is_shown_as_0_or_100_percent():
    assert list(map(text.percent, (0, 1e-9, 0.5, 0.9999, 1))) == [0, 1, 50, 99, 100]


def test_the_review_of_a_large_board_shows_its_progress(sweeper, monkeypatch):
    halfway, go_on = threading.Event(), threading.Event()

    def slow_guesses(grid, mines, moves, cancelled):
        next(moves), next(moves)
        halfway.set()
        go_on.wait(20)
        return []

    monkeypatch.setattr(coaching, "guesses", slow_guesses)
    player = sweeper()
    start(player, width=40, height=40, mines=300)
    sweep(player, (20, 20))
    settle(player)
    sweep(player, members(player.run.state.board.mines & player.scene.stage.camera.in_sight())[9])
    player.until(halfway.is_set, seconds=0)
    assert player.sees("coach.result.reviewing")
    assert player.scene.stage.coach.coaching.reviewed == 0.5
    go_on.set()
    settle(player)
    assert not player.sees("coach.result.reviewing")
