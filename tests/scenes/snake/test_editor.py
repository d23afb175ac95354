"""The level editor, by mouse, keyboard and gamepad."""

import pygame
import pytest

from engine.store.history import played
from engine.widgets import Slider
from games.snake.draft import Draft
from games.snake.grid import DOWN
from scenes.places import GameHome
from scenes.snake.editor.screen import Editor
from tests.scenes.snake.games import drag, steer_well


@pytest.fixture
def player(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    player.pick("way make")
    player.choose("snake.levels.new")
    player.choose("snake.levels.create")
    return player


def draft(player):
    return player.scene.editing.draft


def on_disk(player):
    player.store.writer.settle()
    return (player.context.library.own_folder("snake") / "My level.txt").read_text()


def test_a_fast_drag_leaves_no_gap_and_the_right_button_erases(player):
    drag(player, (2, 2), (7, 2))
    drag(player, (4, 1), (4, 3), button="right")
    assert draft(player).walls == {(x, 2) for x in (2, 3, 5, 6, 7)}


@pytest.mark.parametrize(
    ("draw", "right", "mirror"), [("space", "right", "m"), ("pad-a", "pad-right", "pad-back")]
)
def test_keys_or_a_gamepad_draw_a_mirrored_line(player, draw, right, mirror):
    player.press(mirror)
    player.key(draw, True)
    player.press(right, right)
    player.key(draw, False)
    player.press(right)
    assert draft(player).walls == {(x, 6) for x in range(5, 11)}


def test_a_stroke_or_a_slide_is_undone_as_one_and_can_be_redone(player):
    drag(player, (2, 2), (7, 2))
    drawn = draft(player)
    width = next(widget for widget in player.scene.root.walk() if isinstance(widget, Slider)).rect
    player.button(width.center, True)
    player.move(width.move(20, 0).center)
    player.button(width.move(20, 0).center, False)
    player.frames()
    assert draft(player).width > 30
    player.press("z", mod=pygame.KMOD_LCTRL)
    assert draft(player) == drawn
    player.press("z")
    assert draft(player) == Draft()
    player.press("y")
    assert draft(player) == drawn


def test_the_start_is_placed_and_turned_by_dragging(player):
    player.pick("tool start")
    drag(player, (9, 4), (9, 7))
    assert (draft(player).body, draft(player).facing) == ([(9, 4), (9, 3), (9, 2)], DOWN)


def test_every_change_is_on_the_disk_without_any_saving(player):
    drag(player, (2, 2), (7, 2))
    assert on_disk(player) == draft(player).text() != Draft().text()
    player.press("z")
    assert on_disk(player) == Draft().text()


def test_a_start_that_faces_a_rock_and_a_walled_off_corner_are_pointed_out(player):
    drag(player, (5, 5))
    assert player.sees("snake.editor.fault.faces-rock")
    drag(player, (5, 5))
    drag(player, (0, 2), (2, 2), (2, 0))
    assert player.sees("snake.editor.fault.walled-off")


def test_star_times_are_suggested_from_the_autopilots_run(player):
    player.choose("snake.editor.suggest")
    player.until(lambda: draft(player).star_seconds != Draft().star_seconds)
    two, three = draft(player).star_seconds
    assert 10 < three < two < 45


def test_one_key_tries_the_level_and_leaves_no_trace(player):
    drag(player, (2, 2), (7, 2))
    player.press("t")
    assert len(player.scene.session.run.state.rocks) == 6
    steer_well(player, until=lambda: False)
    assert player.sees("snake.level-done")
    player.press("escape")
    assert isinstance(player.scene, Editor)
    assert (played(player.store.results, "snake"), player.store.saves.all()) == ([], [])


def test_a_campaign_level_can_be_the_start(arcade):
    player = arcade(GameHome("snake"), games=["snake"])
    player.pick("way make")
    player.choose("snake.levels.new")
    player.press("left", "return")
    assert "The serpent's crown" in player.texts()
    assert (draft(player).width, "twin" in draft(player).rules) == (25, True)


def test_back_from_a_new_level_enter_plays_it(player):
    player.press("escape")
    player.press("return")
    assert player.run.options.stage.name == "My level"


def button(player, icon, nth=0):
    found = [w for w in player.scene.root.walk() if getattr(w, "_icon", None) == icon]
    return found[nth].rect.center


def test_rocks_that_a_smaller_board_cut_off_are_pointed_out_and_outlast_leaving(player):
    drag(player, (15, 1), (15, 3))
    whole = draft(player).text()
    player.press("escape")
    player.choose("snake.levels.edit")
    player.click(button(player, "minus"))
    assert draft(player).width == 15
    assert player.sees("snake.editor.fault.cut-off")
    player.press("escape")
    player.choose("snake.levels.rename")
    player.type("Pond")
    player.press("return")
    player.choose("snake.levels.edit")
    player.press("z")
    assert draft(player).text() == whole
    player.press("z")
    assert draft(player) == Draft()


def test_all_warnings_show_beside_the_hint_and_f1_lists_the_keys(player):
    drag(player, (5, 5))
    drag(player, (0, 1), (1, 1), (1, 0))
    for key in ("fault.faces-rock", "fault.walled-off", "hint.rock"):
        assert player.sees(f"snake.editor.{key}")
    player.press("f1")
    assert {"E", "M", "Z", "Y", "T"} <= set(player.texts())


def test_three_stars_stay_faster_than_two(player):
    for _ in range(20):
        player.click(button(player, "plus", -1))
    assert draft(player).star_seconds == (49, 48)
