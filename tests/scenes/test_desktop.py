"""The arcade among a desktop's other programs: clipboard, drops, dialogs and screen saver."""

import ctypes
import os
import struct
import sys
from unittest import mock

import psutil
import pygame
import pytest

from engine.cli import main
from engine.shell import sdl
from engine.shell.desktop import ask_for_path
from engine.shell.events import Key
from engine.shell.input import Devices
from engine.shell.scene import Push
from scenes.minesweeper.importing import ImportDialog
from scenes.opening import ChooseFile
from scenes.places import NewGame, Settings
from tests.support.desktop import eventually
from tests.support.foreign import avf
from tests.support.player import file_dialog

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="as Linux desktops do it")


@on_linux
def test_a_paste_that_is_not_utf_8_gets_a_message(arcade):
    player = arcade()
    sdl._SDL.SDL_SetClipboardText("café".encode("latin-1"))
    player.press("v", mod=pygame.KMOD_LCTRL)
    assert player.context.toasts.showing == player.context.t("open.unknown-paste")


def test_copying_a_name_that_is_not_text_gets_a_message(arcade):
    (player := arcade()).context.copy("caf\udce9")
    player.frames()
    assert player.context.toasts.showing == player.context.t("common.no-clipboard")


@on_linux
@pytest.mark.parametrize("kind", [pygame.DROPFILE, pygame.DROPTEXT])
def test_a_drop_that_is_not_utf_8_gets_a_message_and_loses_no_key(arcade, kind):
    player = arcade(Settings())
    copy = ctypes.CFUNCTYPE(ctypes.c_void_p, ctypes.c_char_p)(("SDL_strdup", sdl._SDL))
    player.key("escape", down=True)
    sdl._SDL.SDL_PushEvent(struct.pack("IIP", kind, 0, copy(b"/caf\xe9.txt")).ljust(56, b"\0"))
    player.frames()
    assert player.context.toasts.showing == player.context.t("open.bad-name")
    assert len(player.app.stack.scenes) == 1


@pytest.mark.skipif(sys.platform == "darwin", reason="it has no Num Lock")
@pytest.mark.parametrize(
    ("mod", "bound", "name"),
    [(0, (), "down"), (pygame.KMOD_NUM, (), "kp2"), (0, ["kp2"], "kp2")],
)
def test_without_num_lock_the_keypad_has_arrows_unless_they_are_bound(mod, bound, name):
    event = pygame.Event(pygame.KEYDOWN, scancode=pygame.KSCAN_KP_2, key=pygame.K_KP_2, mod=mod)
    assert list(Devices(print).translate(event, 1, bound)) == [Key(name)]


def test_the_screen_saver_waits_only_during_play(arcade):
    player = arcade()
    assert pygame.display.get_allow_screensaver()
    player.app.stack.follow(Push(NewGame("catch")))
    player.wait(1)
    assert not pygame.display.get_allow_screensaver()
    player.press("escape")
    assert pygame.display.get_allow_screensaver()


@pytest.mark.parametrize(
    ("variables", "title"),
    [
        ({"LANG": "en_US.UTF-8", "LANGUAGE": "zh_TW:en"}, "英雄遊樂場"),
        ({"LANG": "en_US.UTF-8", "LC_ALL": "zh_CN.UTF-8"}, "英雄街机"),
        ({"LANG": "zh_CN.UTF-8", "LC_ALL": "C"}, "Hero Arcade"),
    ],
)
def test_the_window_and_the_commands_speak_one_language(
    arcade, monkeypatch, capsys, tmp_path, variables, title
):
    for name in ("LANGUAGE", "LC_ALL", "LC_MESSAGES", "LANG"):
        monkeypatch.setenv(name, variables.get(name, ""))
    player = arcade(language=None)
    assert title in player.texts()
    assert main(["--data-dir", str(tmp_path), "replay", "none"]) == 2
    assert player.context.t.cause(FileNotFoundError(2, os.strerror(2))) in capsys.readouterr().err


@pytest.fixture
def zenity(tmp_path, monkeypatch):
    """Writes the only dialog program that there is, from a line of shell."""
    monkeypatch.setenv("PATH", str(tmp_path))

    def write(line):
        (tmp_path / "zenity").write_text(f"#!/bin/sh\n{line}\n")
        (tmp_path / "zenity").chmod(0o755)

    with mock.patch("engine.shell.desktop.ask_for_path", ask_for_path):
        yield write


@on_linux
def test_the_dialog_opens_at_home_then_where_it_was_and_closes_with_its_screen(
    arcade, zenity, tmp_path
):
    player, said = arcade(), tmp_path / "said"
    (folder := tmp_path / "盘面 1").mkdir()
    zenity(f'echo "$@" > {said}; echo "{folder}/board.txt"')
    player.press("o", mod=pygame.KMOD_LCTRL)
    player.until(lambda: "board.txt" in (player.context.toasts.showing or ""))
    assert f"--filename={os.environ['HOME']}/\n" in said.read_text()

    said.write_text("")
    zenity(f'echo $$ "$@" > {said}; exec /bin/sleep 60')
    player.press("o", mod=pygame.KMOD_LCTRL)
    words = eventually(said.read_text)
    assert f"--filename={folder}/\n" in words
    dialog = psutil.Process(int(words.split()[0]))
    player.press("escape")
    eventually(lambda: not dialog.is_running() or dialog.status() == psutil.STATUS_ZOMBIE, 10)


@on_linux
def test_with_no_dialog_the_player_is_told_another_way(arcade, zenity):
    (player := arcade()).press("o", mod=pygame.KMOD_LCTRL)
    player.until(lambda: not isinstance(player.scene, ChooseFile))
    assert player.context.toasts.showing == player.context.t("open.no-dialog")


def test_a_folder_is_chosen_for_an_import(arcade, tmp_path):
    (folder := tmp_path / "replays").mkdir()
    (folder / "a.avf").write_bytes(avf([(6, 3, 0), (1, 0, 50), (0, 0, 120)], "Ann"))
    player = arcade(games=["minesweeper"])
    player.app.stack.follow(Push(ImportDialog(player.context)))
    player.frames()
    with mock.patch("engine.shell.desktop.ask_for_path", file_dialog(folder)):
        player.choose("minesweeper.import.choose")
    player.until(lambda: player.sees("minesweeper.import.start", count=1))
