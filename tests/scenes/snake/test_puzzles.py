"""Puzzles, played and made through the screens."""

from collections import defaultdict

import pytest

from engine.shell.canvas import Canvas
from games.snake.grid import RIGHT, UP
from games.snake.modes import PUZZLES
from scenes.places import GameHome
from scenes.snake.render.extras import Extras
from scenes.snake.render.painter import Painter
from tests.scenes.snake.games import drag, go_to, new, solve, take_hint


def earned(player):
    return list(player.context.store.progress("snake", PUZZLES).earned)


def test_the_ladder_s_tab_plays_a_puzzle_and_leads_on_to_the_next(arcade):
    player = arcade(games=["snake"], name="Ada")
    go_to(player, GameHome("snake"))
    player.pick("way puzzles")
    player.choose("home.play")
    player.press("right", "right", "z", "r")
    assert player.run.state.moves == []
    solve(player)
    assert earned(player)[:2] == [3, 0]
    assert len(player.context.store.results.select("1")) == 1
    player.press("return")
    assert player.run.level == "puzzle/2"


def test_the_launcher_offers_a_puzzle_until_it_is_solved_and_then_the_next(arcade):
    arcade(new("puzzle", level=7, colour="pink"), games=["snake"], name="Ada")
    player = arcade(games=["snake"])
    player.choose("launcher.play")
    assert player.run.level == "puzzle/7"
    solve(player)
    player = arcade(games=["snake"])
    assert "Puzzle · 8 · Tail first" in player.texts()
    player.choose("launcher.play")
    assert (player.run.level, player.run.options.colour) == ("puzzle/8", "pink")


def test_a_hint_says_how_far_to_go_back_and_costs_the_third_star(arcade):
    player = arcade(games=["snake"], name="Ada")
    go_to(player, new("puzzle", level=1))
    player.press("right", "right")
    assert player.sees("snake.puzzling.trapped")
    take_hint(player)
    assert player.sees("snake.puzzling.go-back", count=1)
    player.choose("snake.action.undo")
    player.frames(2)
    assert player.sees("snake.puzzling.this-way")
    player.press("f2")
    solve(player)
    assert (player.run.result().score, earned(player)[0]) == (14, 2)


def test_a_click_moves_towards_the_pointer(arcade):
    player = arcade(games=["snake"], name="Ada")
    go_to(player, new("puzzle", level=1))
    field = player.scene.stage.field.rect
    player.click((field.centerx + 150, field.centery))
    player.click((field.centerx + 80, field.centery - 170))
    player.frames(2)
    assert player.run.state.moves == [RIGHT, UP]


def test_the_editor_proves_a_puzzle_as_it_is_drawn_and_sets_its_par(arcade):
    player = arcade(games=["snake"], name="Ada")

    def draw(tool, *places):
        player.pick(f"tool {tool}")
        for place in places:
            drag(player, place)
        player.until(lambda: not player.scene.is_moving)

    go_to(player, GameHome("snake", "make"))
    player.choose("snake.levels.new")
    player.press("right", "return")
    assert player.sees("snake.editor.fault.no-apples")
    draw("crate", (3, 2), (5, 2))
    assert player.sees("snake.editor.solved", count=3)
    draw("rock", (4, 2), (5, 1), (5, 3))
    assert player.sees("snake.puzzling.unsolvable")
    player.press("escape")
    player.until(lambda: player.sees("snake.puzzling.unsolvable"))
    player.choose("snake.levels.edit")
    draw("rock", (4, 2))
    player.press("t")
    solve(player)
    assert player.scene.session.run.result().outcome == "won"
    player.press("escape", "escape")
    player.choose("home.play")
    solve(player)
    assert (player.run.options.stage.target, player.run.result().figures["stars"]) == (3, 3)


def test_a_puzzle_goes_on_from_its_autosave_with_its_undo_and_can_be_watched(arcade):
    player = arcade(new("puzzle", level=1), games=["snake"], name="Ada")
    player.press("up", "up", "right")
    player = arcade(games=["snake"])
    player.choose("launcher.continue", time="0:00")
    player.press("return", "z")
    assert player.run.state.moves == [UP, UP]
    solve(player)
    player.choose("common.watch")
    player.wait(1)
    assert player.sees("snake.puzzling.left")


def test_a_maker_watches_the_solution_and_can_take_over(arcade):
    player = arcade(games=["snake"], name="Ada")
    go_to(player, GameHome("snake", "make"))
    player.choose("snake.levels.new")
    player.press("right", "return")
    player.pick("tool apple")
    drag(player, (5, 2))
    player.until(lambda: not player.scene.is_moving)
    player.choose("snake.editor.solution")
    player.until(lambda: player.scene.session.run.is_over)
    assert player.scene.session.run.state.moves == [RIGHT] * 3
    player.press("r")
    player.until(lambda: player.scene.session.run.state.moves)
    player.press("up")
    player.wait(1)
    assert player.scene.session.run.state.moves == [RIGHT, UP]
    player.press("escape", "escape")
    assert player.sees("snake.star-moves", two=5, three=3)


@pytest.mark.parametrize(
    ("level", "pairs"),
    [
        (13, [{(5, 1), (1, 3)}, {(3, 2), (0, 3)}]),
        (15, [{(0, 0), (4, 1)}, {(3, 2), (5, 4)}]),
        (19, [{(3, 2), (2, 3)}, {(2, 2), (3, 4)}]),
        (20, []),
    ],
)
def test_pairs_of_one_kind_are_told_apart_by_numbers(monkeypatch, arcade, level, pairs):
    player = arcade(new("puzzle", level=level), games=["snake"])
    canvas, state, written = player.context.canvas, player.run.state, defaultdict(list)
    monkeypatch.setattr(Canvas, "text", lambda _, text, box, *a, **k: written[text].append(box))
    camera = Painter().draw(canvas, canvas.area, state, Extras())
    squares = {state.grid.place(cell): camera.square(cell) for cell in state.grid.cells}
    assert pairs == [
        {
            at
            for at, square in squares.items()
            for box in boxes
            if box.colliderect(square.inflate(-4, -4))
        }
        for boxes in written.values()
    ]
