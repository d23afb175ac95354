"""A player's own levels, from the data folder and from a dropped file."""

import pygame

from engine.library import Library
from scenes.places import SetUp
from tests.scenes.snake.games import score_and_crash

LEVEL = "goal: food 2\nstars: 20 10\nspeed: 5\n\n......\no>....\n...#..\n......\n"


def with_levels(arcade, **files):
    player = arcade(SetUp("snake"), games=["snake"])
    folder = Library(player.store.folder).own_folder("snake")
    folder.mkdir(parents=True)
    for name, level in files.items():
        (folder / name).write_text(level, encoding="utf-8")
    player.choose("snake.my-levels")
    return player, folder


def test_a_level_in_the_folder_is_listed_and_played_under_any_name_and_never_ranks(arcade):
    player, _ = with_levels(arcade, **{"我的 Level.TXT": LEVEL})
    player.press("return")
    assert "我的 Level" in player.texts()
    score_and_crash(player, meals=99)
    assert player.sees("snake.level-done")
    assert (player.scene.entry.outcome, player.scene.entry.ranked) == ("won", False)
    player.choose("play.set-up")
    assert player.sees("snake.my-levels")


def test_a_faulty_level_says_what_is_wrong_with_it(arcade):
    player, _ = with_levels(arcade, bad=LEVEL.replace(">", "."))
    assert player.sees("snake.cause.heads")
    assert not player.sees("snake.play")


def test_a_dropped_level_is_played(arcade, tmp_path):
    player = arcade(games=["snake"])
    (path := tmp_path / "Pond.txt").write_text(LEVEL)
    player.post(pygame.DROPFILE, file=str(path))
    player.frames(3)
    assert player.run.options.stage.name == "Pond"
