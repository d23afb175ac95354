"""Where the board lies in the window, and how its tiles look."""

import pygame
import pytest

from engine.shell.theme import load_theme
from games.minesweeper.grid import members
from games.minesweeper.options import fixed_board
from scenes.minesweeper.render import tiles
from scenes.minesweeper.render.tilemap import tiles_of
from scenes.places import NewGame
from tests.scenes.minesweeper.sweeping import lose, start, sweep
from tests.support.audit import contrast


def test_a_large_board_zooms_at_the_pointer_and_pans_without_chording(sweeper):
    player = sweeper()
    start(player, width=200, height=200, mines=6000)
    camera, here = player.scene.stage.camera, (200, 200)
    player.click(here)
    cell, size = camera.cell(here), camera.size
    player.scroll(2)
    player.frames()
    assert (camera.size > size, camera.cell(here)) == (True, cell)
    player.button(here, True, "middle")
    for x in (300, 300 + 3 * camera.size):
        player.move((x, 200))
    player.button((500, 200), False, "middle")
    player.frames()
    assert (camera.cell(here), player.run.state.clicks.double) == (cell - 3, 0)
    player.press(*["down"] * 30, mod=pygame.KMOD_SHIFT)
    assert camera.view.contains(camera.rect(player.scene.stage.controls.cursor))


def test_a_chosen_cell_size_holds_on_every_level_and_the_results_leave_the_board_in_place(sweeper):
    player = sweeper(size=(1600, 900))
    start(player, "expert")
    player.press("minus")
    player.press("minus")
    assert player.scene.stage.camera.size == 24
    start(player)
    sweep(player, (4, 4))
    board = player.scene.stage.camera.board.copy()
    lose(player)
    assert (player.scene.stage.camera.board.x, board.width) == (board.x, 9 * 24)
    for _ in range(3):
        player.press("equals")
    assert player.context.preference("minesweeper.cell-size", "") == "fit"


def test_every_cell_in_sight_shows_its_own_tile_when_rows_are_alike_and_cut_off(arcade):
    new = NewGame("minesweeper", options=fixed_board(200, 200, [20_100, 20_102]))
    player = arcade(new, games=["minesweeper"], reduced_motion=True)
    field, surface = player.scene.stage.board, player.context.canvas.surface
    sweep(player, 20_101)
    player.move((0, 0))
    field.camera.pan((0, 7))
    player.frames()
    face, camera = tiles_of(player.run.state), field.camera
    for cell in members(camera.in_sight()):
        if camera.view.contains(rect := camera.rect(cell)):
            shown = pygame.image.tobytes(surface.subsurface(rect), "RGB")
            assert shown == pygame.image.tobytes(field.tiles[face[cell]], "RGB")


def test_a_large_board_opens_with_its_marked_cell_in_sight(arcade):
    corner = NewGame("minesweeper", options=fixed_board(200, 200, [0], marked=39_999))
    camera = arcade(corner, games=["minesweeper"]).scene.stage.camera
    assert camera.view.contains(camera.rect(39_999))


@pytest.mark.parametrize("reduced", [False, True])
def test_reduced_motion_has_no_ripple(sweeper, reduced):
    player = sweeper(board=True, reduced_motion=reduced)
    sweep(player, (3, 0))
    assert player.scene.stage.board.is_moving != reduced


@pytest.mark.parametrize("theme", ["dark", "light", "contrast"])
@pytest.mark.parametrize("colour_blind", [False, True])
@pytest.mark.parametrize("is_classic", [False, True])
def test_what_is_written_on_a_tile_stands_out(theme, colour_blind, is_classic):
    colours = tiles.Tiles(20, load_theme(theme, colour_blind), is_classic).colours
    pairs = [(str(number), "open") for number in range(1, 9)]
    pairs += [
        ("ink", "covered"),
        ("mine", "covered"),
        ("ink", "doomed"),
        ("on_badge", "safe"),
        ("on_badge", "risky"),
    ]
    assert [pair for pair in pairs if contrast(*map(colours.get, pair)) < 4.5] == []


@pytest.mark.parametrize("size", [(800, 600), (1032, 645), (1920, 1080)])
@pytest.mark.parametrize("preset", ["beginner", "intermediate", "expert"])
def test_the_board_stays_where_it_is_and_uncovered_when_a_game_ends(sweeper, size, preset):
    player = sweeper(size=size)
    start(player, preset)
    sweep(player, (4, 4))
    board = player.scene.stage.camera.board.copy()
    lose(player)
    assert player.sees("minesweeper.result.lost")
    assert player.scene.stage.camera.board == board
    assert not [w for w in player.scene.root.walk() if w.interactive and w.rect.colliderect(board)]


def test_the_classic_skin_shows_an_opening_at_once(sweeper):
    for skin, is_fading in (("modern", True), ("classic", False)):
        player = sweeper()
        player.context.prefer("minesweeper.skin", skin)
        start(player)
        sweep(player, (4, 4))
        assert player.scene.stage.board.is_moving == is_fading


@pytest.mark.parametrize("theme", ["dark", "light"])
@pytest.mark.parametrize("is_classic", [False, True])
def test_small_covered_cells_stand_apart_from_their_neighbours(theme, is_classic):
    for size in range(4, 9):
        tile = tiles.Tiles(size, load_theme(theme, False), is_classic)[tiles.COVERED]
        assert tile.get_at((0, 0)) != tile.get_at((size - 1, size - 1))
