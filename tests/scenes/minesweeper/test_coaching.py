import re
import threading

import pytest

from engine.language import LANGUAGES, Translator
from engine.replay import Playback
from games.minesweeper.entry import GAME
from games.minesweeper.formats.boardfiles import read_board
from games.minesweeper.grid import has, members
from games.minesweeper.options import fixed_board
from games.minesweeper.solver.coach import Hint
from games.minesweeper.solver.deductions import Deduction
from games.minesweeper.solver.puzzle import by_single_numbers
from scenes.minesweeper import text
from scenes.minesweeper.coach import coaching
from scenes.minesweeper.coach.explanation import Explanation
from scenes.minesweeper.coach.marker import GuessMarker
from scenes.minesweeper.coach.text import by_coordinates, on_screen
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.tilemap import TileMap
from scenes.names import game_name
from scenes.places import NewGame
from tests.games.minesweeper.pictures import picture, position_from
from tests.games.minesweeper.test_proofs import proofs
from tests.scenes.minesweeper.sweeping import lose, settle, start, sweep, win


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


def hinted(player):
    player.press("h")
    settle(player)
    return said(player)


def test_help_comes_by_degrees_and_goes_with_the_next_move(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    assert "There is a cell that you can prove safe." in hinted(player)
    assert "Look inside the frame. What it takes: 1-1 pattern." in hinted(player)
    assert "The boxed 1 needs one mine in cells that the circled 1 touches too." in hinted(player)
    sweep(player, (4, 2))
    assert "circled" not in said(player)


def test_a_hint_points_out_a_wrong_flag_first(sweeper):
    player = sweeper(board=True)
    sweep(player, (3, 0))
    sweep(player, (5, 2), button="right")
    assert "One of your flags is wrong" in hinted(player)
    shown = player.scene.stage.coach.coaching.explanation.result
    while not shown.is_at_end:
        player.press("h")
    assert (shown.hint.cell, player.sees("coach.hint.unflag")) == (19, True)


def test_a_loss_explains_the_mine_that_was_hit(sweeper):
    player = sweeper()
    start(player, "expert", seed=7, start="no-guess")
    sweep(player, (10, 8))
    settle(player)
    board = player.run.state.board
    while safe := by_single_numbers(board.position())[0]:
        sweep(player, *members(safe))
    sweep(player, (18, 8))
    settle(player)
    proof = player.scene.stage.coach.coaching.explanation.result.hint.steps
    assert player.run.state.is_lost
    assert has(proof[-1].mines, board.grid.cell(18, 8))
    assert tiles.MINE in player.scene.stage.coach.tiles()
    player.press("h")
    assert tiles.MINE not in player.scene.stage.coach.tiles()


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
    player.choose("coach.status.close")
    assert "Review 1 guess" in player.texts()
    player.choose("coach.result.show", count=1)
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
def test_every_step_of_a_proof_is_put_into_whole_sentences(language):
    t = Translator(language)
    for position, hint in proofs():
        for words in [*on_screen(t, position, hint), by_coordinates(t, position, hint)]:
            assert not re.search(
                r"^[a-z]|\. [a-z]|  |\b0 (mines|cells)|-\d| 0 [颗顆]| [，。]", words
            )


@pytest.mark.parametrize("level", ["expert", "intermediate"])
def test_the_longest_sentence_of_each_kind_fits_the_smallest_window(sweeper, level):
    player, longest = sweeper(), {}
    start(player, level)
    sweep(player, (9, 9))
    lose(player)
    t, coaching = player.context.t, player.scene.stage.coach.coaching
    for position, hint in proofs():
        for index, words in enumerate(on_screen(t, position, hint)):
            kind = (hint.steps[index].rule, index == 0)
            if len(words) > longest.get(kind, [0])[0]:
                longest[kind] = (len(words), position, hint, index)
    cut = set()
    for language, text_size in [("en", 100), ("en", 130), ("zh-Hans", 130)]:
        player.context.forced_language = language
        player.store.settings.change(text_size=text_size)
        for _, position, hint, index in longest.values():
            shown = Explanation(position, hint, index, guess=coaching.verdict.result)
            coaching.explanation.result = shown
            player.scene.refresh()
            player.frames()
            cut |= {(text_size, drawn.text) for drawn in player.drawn() if not drawn.fits}
    assert not cut


def test_known_mines_are_taken_off_in_so_many_words():
    position = position_from("# # # #\n# 3 1 #\n# # # #", 4)
    [words] = on_screen(
        Translator("en"), position, Hint(3, (Deduction("needs", (5, 6), needs=(1, 1)),))
    )
    assert words == "The circled 3 already has two mines, so it needs one more."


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
    assert "Minesweeper · 7×5, 4 mines · Fixed board" in player.texts()


def test_a_fixed_board_of_a_standard_size_goes_by_that_level():
    board = fixed_board(30, 16, list(range(99)))
    assert game_name(Translator("en"), GAME, board) == "Expert · Fixed board"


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
    player.until(lambda: player.sees("coach.result.reviewing"), seconds=0)
    assert player.scene.stage.coach.coaching.reviewed == 0.5
    go_on.set()
    settle(player)
    assert not player.sees("coach.result.reviewing")


def test_a_poor_guess_is_called_so_and_the_better_cell_is_marked(arcade):
    player = arcade(
        NewGame("minesweeper", options=read_board(b".*..\n....\n...*")), games=["minesweeper"]
    )
    sweep(player, (0, 0), (1, 0))
    settle(player)
    coaching = player.scene.stage.coach.coaching
    assert (coaching.verdict.result.better, coaching.explanation.result.hint.cell) == (2, 2)
    assert "You risked 33%" in " ".join(player.texts())
