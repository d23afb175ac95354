from datetime import UTC, datetime, timedelta

import pytest
from pydantic import ValidationError

from games.minesweeper.grid import members
from games.minesweeper.solver.coach import Coach, hint
from games.minesweeper.trainer.advice import Drilled, advise, deck_of, form_of
from games.minesweeper.trainer.exercise import Attempt
from games.minesweeper.trainer.findings import Findings, examine, times
from games.minesweeper.trainer.mistakes import Mistake, after_try, mistake_of, puzzle
from tests.games.minesweeper.pictures import (
    BOTH,
    CLICK,
    FLAG,
    do,
    follow_hints,
    game_from,
    scattered_board,
)
from tests.games.minesweeper.trainer.test_drills import solve

NOW = datetime(2030, 1, 1, tzinfo=UTC)
WALL = """
    . . . . . . .
    . . . . . . .
    * . . * . . *
    . . . . . . .
    . * . . . . .
"""


def played(*moves, board=WALL):
    game = game_from(board)
    for move in moves:
        do(game, *move)
    return game.board.grid, game.board.mines, game.moves


def findings(*moves, days=0):
    cause, mistakes = examine(*played((CLICK, 3, 0), *moves))
    return Findings(date=NOW + timedelta(days), cause=cause, mistakes=mistakes)


@pytest.mark.parametrize(
    ("moves", "cause", "fatal"),
    [
        ([(CLICK, 2, 2)], None, []),
        ([(CLICK, 0, 2)], "misread", [True]),
        ([(CLICK, 0, 4), (CLICK, 1, 4)], "needless", [False, True]),
        ([(FLAG, 2, 2), (BOTH, 3, 1)], "wrong-flag", [True]),
    ],
)
def test_a_game_gives_its_cause_and_every_mistake(moves, cause, fatal):
    found = findings(*moves)
    assert (found.cause, [mistake.was_fatal for mistake in found.mistakes]) == (cause, fatal)


@pytest.mark.parametrize(
    ("board", "x", "y", "cause"),
    [
        (". * . .\n. . . .\n. . . *", 3, 2, "unlucky"),
        (". . *\n. . .", 2, 0, "coin-toss"),
    ],
)
def test_a_good_forced_guess_is_no_mistake(board, x, y, cause):
    assert examine(*played((CLICK, 0, 0), (CLICK, x, y), board=board)) == (cause, ())


def test_a_poor_guess_that_lost_comes_back_as_a_choice_of_guess():
    game = played((CLICK, 0, 0), (CLICK, 1, 0), board=". * . .\n. . . .\n. . . *")
    cause, [mistake] = examine(*game)
    assert (cause, mistake.pattern) == ("risky", "guessing")
    attempt = Attempt(exercise := puzzle(mistake, 0))
    assert (exercise.goal, len(exercise.good_guesses(attempt.coach.odds))) == ("guess", 8)


def test_a_guess_is_measured_against_the_safest_cell_and_not_against_the_coachs_bolder_one():
    board = scattered_board(0, 6, 5, 8, 3)
    follow_hints(board)
    coach = Coach(board.position())
    bold, chance = coach.hint(), coach.odds.chance
    others = [cell for cell in members(board.covered) if cell != bold.cell]
    poor = [cell for cell in others if bold.lowest + 0.05 < chance(cell) <= bold.chance + 0.05]
    assert mistake_of(board.position(), board.mines, poor[0]).pattern == "guessing"


def test_the_coachs_own_guess_is_never_a_mistake_even_if_another_was_safer():
    bolder = 0
    for seed in range(60):
        board = scattered_board(seed, 6, 5, 8, 3)
        follow_hints(board)
        if guess := hint(board.position()):
            bolder += guess.chance > guess.lowest + 0.05
            assert mistake_of(board.position(), board.mines, guess.cell) is None
    assert bolder


def test_the_time_before_a_move_goes_to_the_pattern_that_it_needed():
    game = played((CLICK, 3, 0, 1000), (CLICK, 2, 2, 4000), (CLICK, 0, 4, 9000))
    assert times(*game) == {"one-one": (3000,)}


def test_a_mistake_comes_back_in_seven_other_orientations():
    [mistake] = findings((CLICK, 0, 4)).mistakes
    boards = {(one.grid.width, one.mines) for one in (puzzle(mistake, n) for n in range(7))}
    assert len(boards) == 7
    assert (7, int(mistake.mines, 16)) not in boards


@pytest.mark.parametrize("seed", range(25))
def test_every_mistake_makes_a_puzzle_that_can_be_solved(seed):
    board = scattered_board(seed, 12, 9, 20, 6)
    for tries, cell in enumerate(members(board.covered)[::9]):
        if mistake := mistake_of(board.position(), board.mines, cell):
            assert solve(Attempt(puzzle(mistake, tries))) == "right"


def test_the_intervals_grow_until_it_is_solved_quickly_on_a_later_day():
    card, waits = None, []
    for is_right, is_quick in [(1, 1), (1, 0), (1, 0), (0, 1), (1, 1)]:
        card = after_try(card, NOW, is_right=is_right, is_quick=is_quick)
        waits.append(card.due - NOW)
    assert waits == [*map(timedelta, (1, 3, 7)), timedelta(minutes=10), timedelta(1)]
    assert after_try(card, NOW, is_right=True, is_quick=True).due is None


def test_the_deck_holds_a_position_once_and_puts_losses_before_lucky_guesses():
    games = [findings((CLICK, 0, 4), (CLICK, 1, 4)), findings((CLICK, 0, 4), days=1)]
    loss, lucky = (due.mistake for due in deck_of(games, {}, NOW).due)
    assert (loss.was_fatal, lucky.was_fatal) == (True, False)
    cards = {loss.id: after_try(None, NOW, is_right=True, is_quick=True)}
    assert deck_of(games, cards, NOW)[1:] == ([NOW + timedelta(1)], 0)
    assert len(deck_of(games, cards, NOW + timedelta(1)).due) == 2


def test_advice_names_what_loses_games_then_what_is_slow_then_the_next_lesson():
    loss = findings((CLICK, 0, 4), (CLICK, 1, 4))
    slow = Findings(date=NOW, times={"one-two": (6000,) * 5, "chains": (9000,) * 5})
    assert advise(form_of([loss, loss, slow]), ()) == (loss.mistakes[-1].pattern, "losses")
    assert advise(form_of([loss, slow]), ()) == ("one-two", "slow")
    assert advise(form_of([loss]), {"numbers"}) == ("chords", "course")


def test_a_drill_keeps_its_latest_answers():
    record = Drilled()
    for ms in [9000] * 40 + [None] + [1000] * 20:
        record = record.after(ms, 3)
    assert (len(record.answers), record.median_ms, record.longest_streak) == (30, 1000, 3)


@pytest.mark.parametrize(
    "change", [{"mines": "0"}, {"covered": "f" * 20}, {"cell": 0}, {"mines": "x"}]
)
def test_a_stored_mistake_that_is_no_position_is_refused(change):
    [mistake] = findings((CLICK, 0, 2)).mistakes
    with pytest.raises(ValidationError):
        Mistake.model_validate(mistake.model_dump() | change)
