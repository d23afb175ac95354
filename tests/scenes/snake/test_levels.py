"""A player's own levels, from the data folder and from a dropped file."""

import pygame
import pytest

from engine.files.library import PlayerLibrary
from games.scores import stopwatch
from games.snake.draft import Draft
from scenes.places import GameHome
from scenes.snake.levels.files import LevelFiles
from tests.scenes.snake.games import drag, go_to, new, score_and_crash

LEVEL = "goal: food 2\nstars: 20 10\nspeed: 5\n\n......\no>....\n...#..\n......\n"


def with_levels(arcade, **files):
    player = arcade(GameHome("snake"), games=["snake"])
    folder = PlayerLibrary(player.store.folder).own_folder("snake")
    folder.mkdir(parents=True)
    for name, level in files.items():
        (folder / name).write_text(level, encoding="utf-8")
    player.pick("way make")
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
    assert not player.sees("home.play")


def test_a_dropped_level_is_played(arcade, tmp_path):
    player = arcade(games=["snake"])
    (path := tmp_path / "Pond.txt").write_text(LEVEL)
    player.drop(path)
    player.frames(2)
    assert player.run.options.stage.name == "Pond"


def listed(folder):
    return sorted(path.name for path in folder.iterdir())


def test_a_level_can_be_duplicated_renamed_and_deleted(arcade):
    player, folder = with_levels(arcade, **{"pond.txt": LEVEL})
    player.choose("snake.levels.copy")
    assert listed(folder) == ["pond 2.txt", "pond.txt"]
    player.choose("snake.levels.rename")
    player.type("../con")
    player.press("return")
    assert listed(folder) == ["pond.txt", "／con.txt"]
    player.choose("common.delete")
    assert len(listed(folder)) == 2
    player.choose("common.delete")
    assert listed(folder) == ["pond.txt"]


@pytest.mark.parametrize(
    ("name", "file"),
    [
        ("POND", "POND 2.txt"),
        ("nul", "nul_.txt"),
        ("a:b?", "a：b？.txt"),
        (" . ", "_.txt"),
        ("湖", "湖.txt"),
    ],
)
def test_any_name_gives_a_file_that_every_system_takes_and_replaces_no_other(arcade, name, file):
    player, _ = with_levels(arcade, **{"pond.txt": LEVEL})
    assert LevelFiles(player.context).unused(name) == file


def test_a_best_time_is_listed_and_outlasts_a_new_name(arcade):
    player, folder = with_levels(arcade, **{"pond.txt": LEVEL})
    player.press("return")
    score_and_crash(player, meals=99)
    time = stopwatch(player.run.result().figures["time_ms"])
    (folder / "pond.txt").rename(folder / "lake.txt")
    player.choose("play.set-up")
    player.choose("snake.my-levels")
    texts = player.texts()
    assert texts[texts.index("lake") + 1] == f"{time} s"


def test_a_code_copied_on_one_machine_is_added_on_another_once(arcade):
    player, folder = with_levels(arcade, **{"池塘.txt": LEVEL})
    player.choose("snake.levels.share")
    code = pygame.scrap.get_text()
    (folder / "池塘.txt").unlink()
    go_to(player, None)
    player.paste(f"Beat this: {code}")
    assert player.sees("snake.levels.added")
    player.choose("snake.levels.paste")
    assert listed(folder) == ["池塘.txt"]


def test_a_level_can_be_the_board_for_versus(arcade):
    player, _ = with_levels(arcade, **{"pond.txt": Draft().painted([(8, 2)], "#").text()})
    player.choose("snake.level.versus")
    player.set("skill", "Hard")
    player.choose("home.play")
    assert (player.run.options.seats, player.run.state.rocks) == (2, {40})
    assert "Versus · Hard bots · pond" in player.texts()


def test_ctrl_v_adds_a_level_and_says_so_if_it_is_there_already(arcade):
    player, folder = with_levels(arcade)
    player.paste(LEVEL)
    player.paste(LEVEL)
    assert listed(folder) == ["My level.txt"]
    assert player.sees("snake.levels.known")


def test_the_results_lead_back_to_the_level_whose_best_names_its_speed(arcade):
    player, _ = with_levels(arcade, **{"a.txt": LEVEL, "b.txt": LEVEL.replace("food 2", "food 3")})
    player.press("down", "return", "minus")
    score_and_crash(player, meals=99)
    time = stopwatch(player.run.result().figures["time_ms"])
    assert player.sees("play.race")
    player.choose("snake.my-levels")
    assert f"Speed 4 · {time} s" in player.texts()
    player.choose("snake.levels.edit")
    assert not player.sees("snake.editor.best-dropped")
    drag(player, (5, 3), (4, 3))
    assert player.sees("snake.editor.best-dropped")
    player.press("z", "escape")
    player.choose("play.race")
    assert (player.run.options.stage.name, player.run.state.speed) == ("b", 4)


def test_a_level_can_be_slowed_down_but_not_sped_up(arcade):
    player = arcade(new("campaign", level=3), games=["snake"])
    own = player.run.options.speed
    player.press("minus", "f2")
    assert player.run.state.speed == own - 1
    player.press("equals", "equals", "0", "right")
    player.wait(0.1)
    assert player.run.state.speed == own
