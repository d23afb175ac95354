"""Every file that the program understands opens by every way in, and any other is named."""

from unittest import mock

import pygame
import pytest

import assets
from engine.cli import main
from engine.files.library import PlayerLibrary
from engine.recording import encode
from engine.shell.app import App
from engine.shell.scene import Home
from games.catalog import GAMES
from games.protocol import CUSTOM
from scenes.launcher.screen import Launcher
from scenes.opening import ChooseFile
from scenes.places import NewGame, Saves, Setup
from scenes.theatre.screen import Theatre
from tests.engine.cli.terminal import run
from tests.support.forgery import real_save
from tests.support.player import file_dialog

BOARDS = {
    "minesweeper": "*....\n.....\n..*..\n.....\n....*\n",
    "snake": assets.read("snake/levels/01.txt").decode(),
    "arena": assets.read("arena/maps/meadow.toml").decode(),
}
SHIPPED_NAMES = {"minesweeper": "board.txt", "snake": "01.txt", "arena": "meadow.toml"}


def choose(player, path):
    with mock.patch("engine.shell.desktop.ask_for_path", file_dialog(path)):
        player.press("o", mod=pygame.KMOD_LCTRL)
        player.until(lambda: not isinstance(player.scene, ChooseFile))
    player.frames()


def choose_under_saved_games(player, path):
    player.app.stack.follow(Home(Saves()))
    with mock.patch("engine.shell.desktop.ask_for_path", file_dialog(path)):
        player.choose("open.title")
        player.until(lambda: not isinstance(player.scene, ChooseFile))
    player.frames()


WAYS = {
    "drop": lambda player, path: player.drop(path),
    "dialog": choose,
    "saved games": choose_under_saved_games,
    "pasted path": lambda player, path: player.paste(str(path)),
    "pasted address": lambda player, path: player.paste(path.as_uri()),
    "pasted text": lambda player, path: player.paste(path.read_text("utf-16")),
}


@pytest.mark.parametrize("game", BOARDS)
def test_a_board_opens_by_every_way_in_and_never_ranks(arcade, tmp_path, game):
    (path := tmp_path / "我的 Board.DAT").write_text(BOARDS[game], "utf-16", newline="\r\n")
    player, runs = arcade(games=list(GAMES)), set()
    for bring in WAYS.values():
        bring(player, path)
        assert (player.run.game.id, player.run.level) == (game, CUSTOM)
        runs.add(player.run.id)
    assert len(runs) == len(WAYS)


@pytest.mark.parametrize("way", ["drop", "dialog", "pasted path"])
def test_a_replay_opens_under_any_name(arcade, tmp_path, way):
    (path := tmp_path / "download.txt").write_bytes(encode(real_save("catch")))
    WAYS[way](player := arcade(), path)
    assert isinstance(player.scene, Theatre)


@pytest.mark.parametrize("game", BOARDS)
def test_a_file_named_on_the_command_line_opens(tmp_path, game, monkeypatch):
    (path := tmp_path / "mine").write_text(BOARDS[game])
    opened = []
    monkeypatch.setattr(App, "run", lambda app: opened.append(app.stack.scenes[-1]) or app.close())
    assert main(["--data-dir", str(tmp_path / "data"), str(path)]) == 0
    assert [scene.run.game.id for scene in opened] == [game]


@pytest.mark.parametrize("game", BOARDS)
def test_an_own_file_cannot_pass_for_a_shipped_one(tmp_path, game):
    folder, name = PlayerLibrary(tmp_path).own_folder(game), SHIPPED_NAMES[game]
    folder.mkdir(parents=True)
    (folder / name).write_text(BOARDS[game])
    for board in (name, name.partition(".")[0].upper(), folder / name):
        (row,) = run(f"sim {game} --ticks 1 --json --data-dir", tmp_path, "--board", board).rows
        assert (row["board"], row["unranked"]) == (CUSTOM, [CUSTOM])


def test_own_files_are_listed_under_any_name_but_without_litter(tmp_path):
    library = PlayerLibrary(tmp_path)
    assert library.own_names("arena") == []
    (library.own_folder("arena") / "folder").mkdir(parents=True)
    for name in ("MyMap.toml", "my map.toml", "湖.toml", "big.TOML", ".DS_Store", "big.TOML~"):
        (library.own_folder("arena") / name).touch()
    assert library.own_names("arena") == ["big.TOML", "my map.toml", "MyMap.toml", "湖.toml"]


@pytest.mark.parametrize(
    ("name", "content", "words"),
    [
        ("shot.PNG", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "seems to be a picture"),
        ("notes.txt", b"Dear diary, today I swept mines.", "seems to be some other text"),
        ("history.csv", b"game,score\nsnake,10\n", "seems to be a table"),
        ("empty.txt", b"", "seems to be an empty file"),
        ("bot.py", b"raise SystemExit(7)\n", "--bot FILE"),
        ("lake.toml", b"viruses = 99\n", "seems to be an arena map, but"),
        ("level", b"goal: food 3\n", "seems to be a Snake level, but"),
    ],
)
def test_a_refusal_says_what_the_file_seems_to_be(arcade, tmp_path, name, content, words):
    (path := tmp_path / name).write_bytes(content)
    player = arcade(games=list(GAMES))
    player.drop(path)
    assert isinstance(player.scene, Launcher)
    assert words in player.context.toasts.showing
    player.close()
    answer = run("--data-dir", tmp_path / "data", path)
    assert (answer.status, words in answer.err) == (2, True)


@pytest.mark.parametrize(
    ("command", "words"),
    [
        ("verify", "seems to be a Snake level, not a replay"),
        ("replay", "seems to be a Snake level, not a replay"),
        ("sim minesweeper --board", "snake --board FILE"),
    ],
)
def test_a_command_that_is_given_the_wrong_kind_says_what_would_work(tmp_path, command, words):
    (path := tmp_path / "level.txt").write_text(BOARDS["snake"])
    answer = run(command, path)
    assert (answer.status, words in answer.err) == (2, True)


@pytest.mark.parametrize(
    ("text", "words"),
    [("", "no text"), ("hello", "is no Minesweeper"), ("goal: food 3", "text seems to be a Snake")],
)
def test_a_paste_that_opens_nothing_says_why(arcade, text, words):
    (player := arcade(games=list(GAMES))).paste(text)
    assert words in player.context.toasts.showing


def test_cancelling_a_pasted_board_returns_to_the_game_that_it_would_have_replaced(arcade):
    player = arcade(NewGame("minesweeper", Setup(preset="expert")), games=["minesweeper"])
    game = player.scene
    player.press("left", "space")
    player.wait(13.5)
    player.paste(BOARDS["minesweeper"])
    assert any("0:13" in text for text in player.texts())
    player.press("escape")
    assert (player.scene, game.is_paused) == (game, True)
    player.paste(BOARDS["minesweeper"])
    player.choose("play.waiting-yes")
    assert (player.run.level, len(player.app.stack.scenes)) == (CUSTOM, 2)


def test_a_board_that_is_pasted_while_a_field_has_the_focus_opens(arcade):
    player = arcade(games=["minesweeper"])
    player.paste("01?\n02?\n01?")
    assert player.scene.typing_at
    player.paste(BOARDS["minesweeper"])
    assert player.run.level == CUSTOM
