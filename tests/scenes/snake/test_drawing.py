from collections import deque
from itertools import combinations, pairwise

import pygame
import pytest
from pygame import Vector2

import assets
from engine.run import Run
from engine.shell.canvas import Canvas
from engine.shell.theme import load_theme
from games.snake import commands, rules
from games.snake.entry import GAME
from games.snake.grid import DIRECTIONS, DOWN, RIGHT, UP
from games.snake.options import COLOURS
from games.snake.state import Kind
from scenes.snake.camera import Camera
from scenes.snake.render import sprites
from scenes.snake.render.body import Shape, skin_of
from scenes.snake.render.corrections import Corrections
from scenes.snake.render.effects import Effects
from scenes.snake.render.extras import Extras, glide
from scenes.snake.render.painter import Painter
from tests.games.snake.pictures import game_from, play
from tests.support.audit import contrast

DARK = load_theme("dark", False)
AREA = pygame.Rect(0, 0, 300, 300)
COURSES = {
    "corner": (". . . . . .", (), DOWN, 1),
    "wrap": (". . . . . .", ("wrap",), RIGHT, 2),
    "portal": (". P . . . .", ("portal",), RIGHT, 2),
}


def silhouette(game, blend):
    surface, snake = pygame.Surface(AREA.size, pygame.SRCALPHA), game.snakes[0]
    camera = Camera.fitting(game.grid, AREA)
    surface.set_clip(camera.inside)
    shape = Shape(camera, snake, glide(game, snake, blend))
    shape.draw(surface, skin_of("green", DARK))
    head = sprites.head(camera.cell, (9, 9, 9), RIGHT, RIGHT, "calm", DARK)
    surface.blits(shape.stamp(head, shape.head))
    return pygame.mask.from_surface(surface)


@pytest.mark.parametrize("course", COURSES)
def test_the_body_glides_without_gaps_or_jumps(course):
    row, game_rules, way, pieces = COURSES[course]
    top = "o o o o > P" if course == "portal" else "o o o o > ."
    game = game_from("\n".join([top, *[". . . . . ."] * 3, row, ". . . . . ."]), rules=game_rules)
    game.options = game.options.model_copy(update={"foods": 0})
    frames = [silhouette(game, 0)]
    rules.step(game, [(0, commands.steer(way))])
    while game.snakes[0].steps < 5:
        frames += [silhouette(game, 0), silhouette(game, 0.5)]
        rules.step(game, [])
    assert max(len(frame.connected_components(3)) for frame in frames) == pieces
    cell = Camera.fitting(game.grid, AREA).cell
    for before, after in pairwise(frames[1:]):
        changed = before.count() + after.count() - 2 * before.overlap_area(after, (0, 0))
        assert 0 < changed < cell * cell / 4


@pytest.mark.parametrize("quarter_turns", range(4))
@pytest.mark.parametrize("side", [-1, 1])
def test_a_corner_is_a_quarter_circle_as_wide_as_the_body(quarter_turns, side):
    game = game_from("\n".join([". . . . . . . . ."] * 8 + ["o o o o > . . . ."]))
    snake, camera = game.snakes[0], Camera.fitting(game.grid, AREA)
    entering, leaving = DIRECTIONS[quarter_turns], DIRECTIONS[(quarter_turns + side) % 4]
    come, go, corner = Vector2(entering.offset), Vector2(leaving.offset), Vector2(4, 4)
    places = [corner + go * n for n in (2, 1)] + [corner - come * n for n in range(5)]
    snake.body = deque(game.grid.cell(int(x), int(y)) for x, y in places)
    snake.headings = deque([leaving] * 2 + [entering] * 5)
    body = silhouette(game, 99)
    pivot = camera.centre(snake.body[2]) + (go - come) * camera.cell / 2
    for share in (0.1, 0.5, 0.9):
        ray = come.slerp(-go, share) * camera.cell
        covered = [body.get_at(pivot + ray * reach) for reach in (0.07, 0.22, 0.8, 0.93)]
        assert covered == [0, 1, 1, 0]


def picture_after_a_meal(effects, calm=False):
    pygame.font.init()
    game = game_from("o o o > * . . ." + "\n. . . . . . . ." * 5)
    if effects:
        effects.add(game, play(game))
    else:
        play(game)
    play(game, steps=2)
    canvas = Canvas(pygame.Surface(AREA.size), DARK, 100, "en")
    camera = Painter().draw(canvas, AREA, game, Extras(calm=calm, effects=effects or Effects()))
    return canvas.surface, camera, game


def test_a_meal_leaves_a_bulge_where_it_was_eaten():
    widths = []
    for effects in (None, Effects()):
        _, camera, game = picture_after_a_meal(effects)
        surface, snake = pygame.Surface(AREA.size, pygame.SRCALPHA), game.snakes[0]
        Shape(camera, snake, 0).draw(surface, [(9, 9, 9)], effects.bulges(snake) if effects else ())
        widths.append(surface.subsurface(camera.square(4)).get_bounding_rect().height)
    assert widths[1] > 1.2 * widths[0]


def test_a_meal_shows_its_points_and_reduced_motion_holds_them_still():
    pictures = {}
    for calm, seconds in [(True, 0.1), (True, 0.3), (True, 1), (False, 0.1), (False, 0.3)]:
        effects = Effects()
        _, _, game = picture_after_a_meal(effects)
        effects.update(seconds)
        canvas = Canvas(pygame.Surface(AREA.size), DARK, 100, "en")
        Painter().draw(canvas, AREA, game, Extras(calm=calm, effects=effects))
        pictures[calm, seconds] = pygame.image.tobytes(canvas.surface, "RGB")
    assert pictures[True, 0.1] == pictures[True, 0.3] != pictures[True, 1]
    assert pictures[False, 0.1] != pictures[False, 0.3]


def test_no_points_cover_the_snakes_face():
    faces = []
    for effects in (None, Effects()):
        pygame.font.init()
        game = game_from(". . . . . . . .\n" * 3 + "o o o > * . . .\n. . . . . . . .")
        events = play(game)
        if effects:
            effects.add(game, events)
        play(game, UP)
        game.foods = {}
        canvas = Canvas(pygame.Surface(AREA.size), DARK, 100, "en")
        camera = Painter().draw(canvas, AREA, game, Extras(blend=9, effects=effects or Effects()))
        face = camera.square(game.solo.head).inflate(-camera.cell // 2, -camera.cell // 2)
        faces.append(pygame.image.tobytes(canvas.surface.subsurface(face), "RGB"))
    assert faces[0] == faces[1]


def test_with_lights_the_ground_is_dark_but_near_the_head_and_the_apple():
    game = game_from(
        "o > . . . . . . . . . . . *" + "\n. . . . . . . . . . . . . ." * 3, rules=("lights",)
    )
    canvas = Canvas(pygame.Surface(AREA.size), DARK, 100, "en")
    camera = Painter().draw(canvas, AREA, game, Extras(blend=9))
    night = DARK.palette("snake")["night"]
    dark = [x for x in range(14) if canvas.surface.get_at(camera.centre(14 + x))[:3] == night]
    assert dark == [6, 7, 8, 9, 10]


def test_the_floors_squares_can_be_told_apart():
    colours = DARK.palette("snake")
    assert contrast(colours["floor"], colours["floor_alternate"]) > 1.12


def test_rocks_come_and_go_on_the_kept_floor_as_on_a_fresh_one():
    game, kept = game_from("o > . ." + "\n. . . ." * 3), Painter()
    for game.rocks in ({8}, {8, 15}, {15}, {14, 15}):
        pictures = []
        for painter in (kept, Painter()):
            canvas = Canvas(pygame.Surface(AREA.size), DARK, 100, "en")
            painter.draw(canvas, AREA, game, Extras())
            pictures.append(pygame.image.tobytes(canvas.surface, "RGB"))
        assert pictures[0] == pictures[1]


def test_foods_and_seats_differ_in_shape_and_not_only_in_colour():
    foods = [sprites.food(kind, 60, DARK) for kind in Kind]
    markings = [sprites.marking(seat, 60, (9, 9, 9), (9, 9, 9)) for seat in range(4)]
    for group in (foods, markings):
        for one, other in combinations(map(pygame.mask.from_surface, group), 2):
            shared = one.overlap_area(other, (0, 0))
            assert shared < 0.75 * (one.count() + other.count() - shared)


@pytest.mark.parametrize("name", ["dark", "light", "contrast"])
@pytest.mark.parametrize("colour_blind", [False, True])
def test_everything_on_the_board_stands_out_from_the_floor(name, colour_blind):
    colours = load_theme(name, colour_blind).palette("snake")
    snakes = [f"{colour}{part}" for colour in COLOURS[:-1] for part in ("", "_tail")]
    things = ["wall", "apple", "poison", "bonus", "portal", "crash", "crate", "peel", *snakes]
    assert [thing for thing in things if contrast(colours[thing], colours["floor"]) < 3] == []


def test_after_a_rollback_the_head_travels_to_its_true_place_in_a_tenth_of_a_second():
    picture = "\n".join(["o o o o > . . .", *[". . . . . . . ."] * 4, "* . . . . . . ."])
    guess, truth = game_from(picture), game_from(picture)
    for game, way in ((guess, RIGHT), (truth, DOWN)):
        rules.step(game, [(0, commands.steer(way))])
        while game.snakes[0].steps < 2:
            rules.step(game, [])
    camera, corrections, heads = Camera.fitting(truth.grid, AREA), Corrections(), []
    corrections.after_tick(guess)
    corrections.after_tick(truth)
    for _ in range(8):
        snake, held_back = corrections.shown(truth.snakes[0], 1)
        surface, dot = pygame.Surface(AREA.size, pygame.SRCALPHA), pygame.Surface((2, 2))
        shape = Shape(camera, snake, 1, held_back=held_back)
        surface.blits(shape.stamp(dot, shape.head))
        heads.append(Vector2(surface.get_bounding_rect().center))
        corrections.update(1 / 60)
    assert [heads[0], heads[-1]] == [camera.centre(game.solo.head) for game in (guess, truth)]
    assert max(a.distance_to(b) for a, b in pairwise(heads)) < 0.7 * camera.cell


@pytest.mark.parametrize("rules", ["", "wrap", "portal"])
def test_a_long_snakes_kept_middle_has_the_outline_of_one_drawn_afresh(rules):
    values = {"start_length": "70", "speed": "5", "size": "small", "rules": rules}
    run, kept = Run(GAME, GAME.configure("classic", values, assets), seed=1, humans=0), {}
    camera = Camera.fitting(run.state.grid, AREA)
    for _ in range(30):
        for _ in range(7):
            run.step()
        snake, covers = run.state.solo, []
        for colour in ("green", "rainbow"):  # whose shades are too far apart to hold still
            surface = pygame.Surface(AREA.size, pygame.SRCALPHA)
            shape = Shape(camera, snake, glide(run.state, snake, 0.5), kept=kept)
            shape.draw(surface, skin_of(colour, DARK))
            covers.append(pygame.surfarray.array_alpha(surface).astype(int))
        assert kept
        assert abs(covers[0] - covers[1]).max() < 128  # a smooth edge may be laid twice
