"""Making a level, sharing it, and playing versus on it."""

import base64
import zlib
from dataclasses import replace

import pytest

import assets
from games.protocol import BoardFile
from games.snake import rules
from games.snake.bots.timing import star_seconds, usual_seconds
from games.snake.draft import Draft
from games.snake.entry import GAME
from games.snake.grid import UP
from games.snake.levels import share_code
from games.snake.state import Phase
from tests.games.snake import kit
from tests.games.snake.pictures import bots_for, new_game, play_out

KEEP = BoardFile("湖心 keep.txt", assets.read("snake/levels/15.txt"))


def read(text, preset=None, **values):
    return GAME.read_board(BoardFile("", text.encode()), preset, values, assets)


@pytest.mark.parametrize("number", range(1, 31))
def test_any_campaign_level_can_start_a_draft_and_has_no_fault(number):
    options = new_game("campaign", level=number).options
    draft = Draft.of(options)
    again = read(draft.text())
    assert again.model_copy(update={"stage": options.stage}) == options
    assert (again.stage.picture, draft.faults()) == (options.stage.picture, {})


@pytest.mark.parametrize(
    ("change", "fault", "places"),
    [
        ({"rocks": {(6, 5)}}, "faces-rock", {(6, 5)}),
        ({"head": (4, 1), "facing": UP}, "faces-wall", {(4, 1)}),
        (
            {"rocks": {(0, 2), (1, 2), (2, 0), (2, 1)}},
            "walled-off",
            {(0, 0), (0, 1), (1, 0), (1, 1)},
        ),
        ({"rocks": {(1, 0)}}, "dead-end", {(0, 0)}),
        ({"target": 190}, "goal-too-far", {(4, 5)}),
        ({"goal": "score", "target": 6000}, "goal-too-far", {(4, 5)}),
        ({"target": 100}, "stars-too-soon", {(4, 5)}),
        ({"target": 150, "rules": {"rush"}, "star_seconds": (99, 90)}, "no-time", {(4, 5)}),
        ({"goal": "length", "target": 3}, "goal-met", {(4, 5)}),
    ],
)
def test_a_fault_is_pointed_out_where_it_is(change, fault, places):
    assert replace(Draft(), **change).faults() == {fault: places}


def test_shrinking_a_draft_keeps_it_playable_and_growing_it_again_brings_the_rocks_back():
    draft = Draft().painted([(12, 9), (2, 3)], "#")
    small = draft.resized(4, 4)
    assert read(small.text()).stage.picture[-1] == ".oo>"
    assert (12, 9) in small.resized(16, 12).walls


def test_suggested_times_give_the_autopilot_three_stars_with_some_to_spare():
    two, three = star_seconds(usual_seconds(read(Draft().text())))
    game = rules.start(read(replace(Draft(), star_seconds=(two, three)).text()), seed=1)
    seconds = play_out(game, bots_for(game)).clock / 60
    assert seconds < three < 2 * seconds < two + 5


def test_no_times_are_suggested_for_a_level_that_cannot_be_finished():
    two_dead_ends = "goal: food 3\nstars: 9 5\n.o>..\n#####\n#####\n#####"
    assert usual_seconds(read(two_dead_ends)) is None


@pytest.mark.parametrize(
    "wrapped",
    ["{}", "Try this one: `{}` and beat 0:31!", "\ufeff{}\r\n", "{} have fun"],
)
def test_a_code_is_one_short_line_that_gives_the_level_and_its_name_back(wrapped):
    code = share_code(KEEP)
    assert len(code) < 250
    assert not set(code) & set(" \n_*~`")
    broken = f"{code[:70]}\n{code[70:]}"
    for line in (code, broken):
        pasted = BoardFile("", wrapped.format(line).encode())
        assert GAME.board_kind(pasted) == "code"
        assert GAME.read_board(pasted, None, {}, assets) == GAME.read_board(KEEP, None, {}, assets)


BOMB = "snake-level:" + base64.b64encode(zlib.compress(b"\n" * 10_000_000)).decode()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda code: code[:-9],
        lambda code: code[:40] + code[41:],
        lambda code: code[:12],
        lambda _: BOMB,
    ],
)
def test_a_damaged_code_is_refused(spoil):
    with pytest.raises(ValueError, match="damaged or cut short"):
        read(spoil(share_code(KEEP)))


@pytest.mark.parametrize("number", [1, 7, 11, 14, 25, 30])
def test_four_snakes_can_play_versus_on_a_level(number):
    text = assets.read(f"snake/levels/{number:02}.txt").decode()
    game = rules.start(read(text, "versus", humans="0", bots="4", speed="5"), seed=1)
    kit.check(game)
    assert game.rocks == new_game("campaign", level=number).rocks
    for snake in game.snakes:
        assert all(map(game.is_open, game.grid.ahead(snake.head, snake.facing, 2)))
    play_out(game, bots_for(game), until=lambda: game.clock > 300 or game.phase == Phase.INTERVAL)
    assert sum(snake.meals for snake in game.snakes) > 0


def test_versus_starts_mirror_the_levels_own_and_pass_round():
    options = read(Draft().text(), "versus")
    heads = [[options.grid.place(body.cells[0]) for body in options.layout(n)[1]] for n in (0, 1)]
    assert heads == [[(4, 5), (11, 6)], [(11, 6), (4, 5)]]


def test_a_level_with_no_room_for_the_snakes_is_refused_for_versus():
    with pytest.raises(ValueError, match="no room for 2 snakes"):
        read("goal: food 1\nstars: 9 5\no>..\n####\n####\n####", "versus")
