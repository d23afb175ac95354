"""Unpack a download into a folder with spaces and Chinese in its name, and use it from there.

python -m tools.release.bundle.check dist/hero-arcade-*.zip

The commands are checked everywhere. On Linux each game is also played, with Xvfb and xdotool.
"""

import json
import os
import shutil
import subprocess
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Sequence
from pathlib import Path

os.environ |= {"SDL_VIDEODRIVER": "dummy", "SDL_AUDIODRIVER": "dummy"}
os.environ["HERO_ARCADE_LISTEN"] = "127.0.0.1"

from engine import __version__
from games.catalog import GAMES
from tests.support.desktop import CHECKOUT, Desktop, virtual_display
from tests.support.foreign import avf
from tests.window import test_arena, test_minesweeper, test_snake
from tools.release.bundle import contents

# A bot file runs inside the download, so it can ask for what a short game never would.
INSPECTOR = """
import datetime, importlib, pygame
for module in {modules}:
    importlib.import_module(module)
from engine.language import LANGUAGES, Translator
from engine.shell import fonts, images, sdl
for t in map(Translator, LANGUAGES):
    assert "2027" in t.date(datetime.date(2027, 1, 1)) and t.region("JP") != "JP"
assert images.emoji_file("🦊") and all(map(fonts.is_bundled, "Aя雷體한"))
window = pygame.Window()
assert sdl._SDL.SDL_GetWindowFromID(window.id), "a second SDL: the picture would stand still"

def decide(view, seat):
    return []
"""


def unpack(archive: Path, folder: Path) -> Path:
    """Returns the program for a terminal."""
    if sys.platform == "win32":
        shutil.unpack_archive(archive, folder)
    else:  # zipfile restores neither links nor the right to run
        subprocess.run(["unzip", "-q", archive, "-d", folder], check=True)
    return next(path for path in folder.rglob("hero-arcade*") if path.stem == "hero-arcade")


def check_commands(program: Sequence[object], folder: Path) -> None:
    def start(*words: object) -> subprocess.Popen[str]:
        command = list(map(str, (*program, "--data-dir", "数据", *words)))
        return subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, encoding="utf-8")

    def output(process: subprocess.Popen[str]) -> str:
        printed = process.communicate(timeout=300)[0]
        assert process.returncode == 0, process.args
        return printed

    def ask(*words: object) -> list[dict[str, object]]:
        return [json.loads(line) for line in output(start(*words, "--json")).splitlines()]

    assert output(start("--version")).split() == ["hero-arcade", __version__]
    for game in GAMES:
        words = ["sim", game, "--seed", "7", "--ticks", "200"]
        expected = json.loads(subprocess.check_output([*CHECKOUT, *words, "--json"]))
        assert ask(*words)[0]["digest"] == expected["digest"], game

    modules = [*contents.own_modules(), *contents.FOR_BOTS]
    (folder / "机器人.py").write_text(INSPECTOR.format(modules=modules), "utf-8")
    standings = ask("match", "snake", "机器人.py", "easy", "--games", 2, "--ticks", 50)
    assert [(row["games"], row["forfeits"], row["faults"]) for row in standings] == [(2, 0, 0)] * 2

    (folder / "录像.avf").write_bytes(avf([(6, 3, 0), (1, 0, 50), (0, 0, 120)], "无名氏"))
    assert [row["status"] for row in ask("import", "录像.avf")] == ["imported"]

    server = start("serve", "snake", "--listen", "127.0.0.1:0", "--ticks", 40, "--json")
    try:
        room = json.loads(server.stdout.readline())
        (guest,) = ask("join", room["address"], "--code", room["code"], "--headless")
        assert guest["digest"] == json.loads(output(server))["digest"]
    finally:
        server.kill()


def play_each_game(desktop: Desktop, scratch: Path) -> None:
    """Each to a row on the hero board, which the tests look for in `desktop.folder`."""
    try:
        test_minesweeper.test_a_game_is_swept_with_keys_and_mouse_onto_the_hero_board(
            desktop, scratch
        )
        test_snake.test_a_snake_eats_and_crashes_onto_the_hero_board(desktop)
        test_arena.live_a_life(desktop)
    finally:
        desktop.process.kill()


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("archive", type=Path)
    archive = parser.parse_args().archive
    with tempfile.TemporaryDirectory(prefix="英雄 街机 ", ignore_cleanup_errors=True) as name:
        folder = Path(name)
        program = unpack(archive, folder / "下载 1")
        files = set((folder / "下载 1").rglob("*"))
        check_commands([program], folder)
        print("The commands work, and so do their child processes.")
        if sys.platform == "linux":
            with virtual_display() as display:
                desktop = Desktop(display, folder / "hero-arcade", [program], program.parent)
                del desktop.env["HERO_ARCADE_DATA"]  # it must find the user's folder by itself
                desktop.env["XDG_DATA_HOME"] = name
                desktop.start_seconds = 5
                play_each_game(desktop, folder)
            print("Each game was played to a row on the hero board, in the user's folder.")
        assert files == set((folder / "下载 1").rglob("*")), "it wrote into its own folder"


if __name__ == "__main__":
    main()
