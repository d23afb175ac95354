"""Install Hero Arcade outside the checkout, and play every game from another directory.

python -m tools.release.check_install          from a wheel built here
python -m tools.release.check_install --git    from the checkout's git URL, as it was last committed
"""

import json
import os
import subprocess
import sys
import tempfile
import time
import venv
from argparse import ArgumentParser
from pathlib import Path

from games.catalog import GAMES
from tests.support.desktop import ROOT, Desktop, eventually, virtual_display


def run(*command: object, **options) -> str:
    return subprocess.check_output(list(map(str, command)), text=True, **options)


def install(folder: Path, from_git: bool) -> Path:
    """Returns the folder of the installed scripts."""
    venv.create(folder / "venv")
    source = f"git+{ROOT.as_uri()}"
    if not from_git:
        run(sys.executable, "-m", "pip", "wheel", "-q", "--no-deps", "-w", folder, ROOT)
        (source,) = folder.glob("*.whl")
    scripts = folder / "venv" / "bin"
    run(sys.executable, "-m", "pip", "--python", scripts / "python", "install", "-q", source)
    return scripts


def play_each_game(program: list[object], home: Path, display: str) -> None:
    elsewhere, data = home / "elsewhere", home / ".local" / "share" / "hero-arcade"
    elsewhere.mkdir(parents=True)
    desktop = Desktop(display, program=program, directory=elsewhere)
    desktop.env |= {"HOME": str(home), "XDG_DATA_HOME": str(data.parent)}
    desktop.start_seconds = 5
    for game in GAMES:
        report = run(*program, "sim", game, "--ticks", 50, "--json", cwd=elsewhere)
        assert json.loads(report)["ticks"] > 0, report
        # Large and crowded enough that the first click does not end it.
        desktop.start("play", game, *["--preset", "expert"] * (game == "minesweeper"))

        def is_saved(game: str = game) -> bool:
            desktop.click(300, 300)
            desktop.press("Up")
            time.sleep(0.2)
            desktop.press("F1", "Escape")
            return any(data.glob(f"saves/*{game}*"))

        eventually(is_saved)
        assert desktop.stop() == (0, ""), game
    assert {save["game"] for save in desktop.ask("saves")} == set(GAMES)
    assert not list(elsewhere.iterdir()), "something was written to the current directory"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("--git", action="store_true")
    from_git = parser.parse_args().git
    for name in ("HERO_ARCADE_DATA", "PYTHONPATH"):
        os.environ.pop(name, None)
    os.environ["SDL_AUDIODRIVER"] = "dummy"
    with tempfile.TemporaryDirectory() as name, virtual_display() as display:
        folder = Path(name)
        scripts = install(folder, from_git)
        play_each_game([scripts / "hero-arcade"], folder / "one", display)
        play_each_game([scripts / "python", "-m", "engine"], folder / "two", display)
    print(f"Installed from {'git' if from_git else 'a wheel'}: every game runs, by both commands.")


if __name__ == "__main__":
    main()
