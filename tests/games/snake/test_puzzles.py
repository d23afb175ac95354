"""Placed things, the puzzle mode, and the search."""

from dataclasses import replace

import pytest

import assets
from engine.run import Run
from games.protocol import BoardFile
from games.rng import Rng
from games.snake import commands, rules, snapshot
from games.snake.bots.search import Puzzle, Search
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.grid import DIRECTIONS, RIGHT
from games.snake.layout import HEADS
from games.snake.levels import share_code
from games.snake.modes import PUZZLE_COUNT
from games.snake.puzzle import MOST_MOVES

EVERYTHING = """
. k . . p2 .
o o > c . m
! . p . b .
. p2 . * . p
"""
CORRIDOR = "* . . . #\n. # . . #\no o > . *\n. # . . #"


def level(picture, head="goal: puzzle 10", preset=None):
    return GAME.read_board(BoardFile("", f"{head}\n{picture}".encode()), preset, {}, assets)


def built_in(number):
    return GAME.configure("puzzle", {"level": str(number)}, assets)


def play(state, moves, turn=commands.steer):
    for sign in moves:
        rules.step(state, [(0, turn(DIRECTIONS[HEADS.index(sign)]))])
    return state


def board(state):
    return [*state.solo.body], state.foods, state.boxes, state.crates, state.moves


@pytest.mark.parametrize("number", range(1, PUZZLE_COUNT + 1))
def test_the_search_proves_a_puzzle_s_par_and_plays_it_to_three_stars(number):
    options = built_in(number)
    answer = Search(options).solve()
    result = rules.result(play(rules.start(options, 1), [HEADS[way] for way in answer.moves]), 0)
    assert (result.outcome, result.figures["stars"], answer.is_sure) == ("won", 3, True)
    assert result.score == options.stage.target


@pytest.mark.parametrize("mixed", ["", "wrap", "twin", "wrap twin"])
def test_the_search_moves_as_the_rules_do_and_undo_takes_a_move_back(mixed):
    options, rng = level(EVERYTHING, f"goal: puzzle 9\nrules: {mixed}"), Rng(1)
    puzzle = Puzzle(options)
    for _ in range(25):
        state, position = rules.start(options, 1), puzzle.start
        for way in (rng.choice(DIRECTIONS) for _ in range(50) if not state.is_over):
            before = board(GAME.bot_views(state, [0])[0])
            position = puzzle.step(position, way) or position
            if board(play(state, HEADS[way])) != before and not rng.below(5) and not state.is_over:
                rules.step(state, [(0, commands.undo())])
                assert board(state) == before
                play(state, HEADS[way])
            things = sum(1 << cell for cell in (*state.foods, *state.boxes.values()))
            assert (position.body, position.things) == (tuple(state.solo.body), things)
            assert set(position.crates) - {-1} == set(state.crates)
            assert puzzle.is_solved(position) == state.is_over
        snapshot.check(state)


def test_nothing_moves_by_itself_and_a_blocked_move_costs_nothing():
    state = play(rules.start(level(CORRIDOR), 1), ">>>^<")
    for _ in range(2000):
        rules.step(state, [])
    assert (state.moves, state.is_over, len(state.foods)) == ([RIGHT, RIGHT], False, 1)


@pytest.mark.parametrize("moves", [">>", "^<"])
def test_a_bot_has_no_undo_so_a_trap_or_a_crash_ends_its_game(moves):
    state = play(rules.start(level(CORRIDOR), 1), moves, commands.aim)
    assert (rules.result(state, 0).outcome, rules.result(state, 0).score) == ("lost", None)
    snapshot.check(state)


def test_going_round_in_circles_comes_to_an_end():
    state = play(rules.start(level(CORRIDOR), 1), "^>v<" * 300)
    assert (state.is_over, len(state.moves)) == (True, MOST_MOVES)


@pytest.mark.parametrize(("par", "hint", "stars"), [(10, 0, 3), (10, 1, 2), (8, 0, 2), (7, 0, 1)])
def test_stars_go_by_moves_and_a_hint_costs_the_third(par, hint, stars):
    state = rules.start(level(CORRIDOR.replace("* . .", ". . *"), f"goal: puzzle {par}"), 1)
    rules.step(state, [(0, commands.HINT)] * hint)
    assert rules.result(play(state, "^^<<vv>>>>"), 0).figures["stars"] == stars


def test_the_search_goes_back_only_as_far_as_it_must():
    answer = Search(built_in(1)).solve([RIGHT, RIGHT])
    assert answer.moves[0] == RIGHT != answer.moves[1]
    run = Run(GAME, built_in(1), 1)
    run.step([(0, commands.steer(RIGHT))] * 2)
    bot = GAME.bots(run.options, 1, [0])
    while not run.is_over:
        run.step(bot.decide(run.state))
    assert run.result().score == len(answer.moves)


def test_the_search_tells_no_solution_from_no_budget():
    assert Search(level(CORRIDOR.replace(". # . . #", "* # * # #"))).solve() == (None, True)
    assert Search(built_in(20), budget=100).solve() == (None, False)
    assert Search(built_in(20), cancelled=lambda: True).solve() == (None, False)


def test_a_level_keeps_its_things_through_the_editor_and_a_code():
    options = level(EVERYTHING.upper().replace("K", "K1"))
    assert options.things == ((21,), (12,), ((1, 16),), ((9, 11),), ((14, 23), (4, 19)))
    text = Draft.of(options).text().encode()
    for data in (text, share_code(BoardFile("", text)).encode()):
        assert GAME.read_board(BoardFile("", data), None, {}, assets) == options


def test_a_puzzle_s_best_outlasts_a_new_par_but_not_a_moved_apple():
    assert level(CORRIDOR).key == level(CORRIDOR, "goal: puzzle 30").key
    assert level(CORRIDOR).key != level(CORRIDOR.replace("* . .", ". . *")).key


@pytest.mark.parametrize(
    ("picture", "head", "cause"),
    [
        (EVERYTHING.replace("b", "b2"), "goal: puzzle 9", "'k' in the picture needs exactly one"),
        (EVERYTHING.replace("!", "p"), "goal: puzzle 9", "'p' in the picture needs exactly one"),
        (EVERYTHING, "goal: puzzle 9\nrules: walls", "a puzzle takes only wrap, twin"),
        (EVERYTHING, "goal: food 9\nstars: 9 8", "only a level with a line such as"),
    ],
)
def test_a_faulty_puzzle_is_refused_with_its_cause(picture, head, cause):
    with pytest.raises(ValueError, match=cause):
        level(picture, head, "puzzle")


@pytest.mark.parametrize("mixed", ["", "portal keys crates poison winged"])
def test_a_timed_level_starts_with_its_things_and_goes_on_with_random_food(mixed):
    roomy = "".join(
        f"{row} . . . .\n" for row in [*EVERYTHING.strip().split("\n"), *[". " * 6] * 4]
    )
    options = level(roomy, f"goal: food 9\nstars: 90 80\nspeed: 5\nrules: {mixed}")
    run = Run(GAME, options, 3, humans=0)
    assert (len(run.state.foods), len(run.state.boxes), len(run.state.crates)) == (6, 1, 1)
    while not run.is_over:
        run.step()
        snapshot.check(run.state)
    assert run.state.solo.meals > options.things.helpings


def test_half_a_pair_is_marked_and_left_out_until_the_next_half_completes_it():
    draft = replace(Draft(), goal="puzzle")
    for x, sign in enumerate(["k", "b", "k2", "b2"]):
        assert draft.next_half("kb") == sign
        draft = draft.painted([(x, 0)], sign)
    draft = draft.painted([(0, 0)], ".")
    assert (draft.faults(), draft.next_half("kb")) == ({"unpaired": {(1, 0)}}, "k")
    assert level(draft.text(), head="").things.keys == ((2, 3),)
