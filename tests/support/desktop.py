"""The real program in a real window, driven from outside with xdotool."""

import contextlib
import json
import os
import subprocess
import sys
import time
from pathlib import Path

ROOT = Path(__file__).parents[2]
CHECKOUT = (sys.executable, "-m", "engine")


@contextlib.contextmanager
def virtual_display(size="1280x800"):
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", f"{size}x24", "-nolisten", "tcp"]
    command.append("-noreset")  # or it restarts after each xdotool, and turns the program away
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL) as server:
        try:
            yield ":" + server.stdout.readline().decode().strip()
        finally:
            server.terminate()


def eventually(probe, seconds=40):
    """What `probe` returns, once that is something."""
    give_up = time.monotonic() + seconds
    while not (found := probe()):
        assert time.monotonic() < give_up, "it never happened"
        time.sleep(0.05)
    return found


class Desktop:
    start_seconds = 0.5
    """For the first screen to load. Keys that are sent sooner all arrive in one frame."""

    def __init__(self, display, folder=None, program=CHECKOUT, directory=ROOT, size=(800, 600)):
        """Without a data folder, the program finds its own, and picks its window's size."""
        self.folder, self.program, self.directory = folder, program, directory
        self.process = self.window = None
        self.env = {name: value for name, value in os.environ.items() if name != "SDL_VIDEODRIVER"}
        self.env |= {"DISPLAY": display, "SDL_FRAMEBUFFER_ACCELERATION": "0", "LC_ALL": "C.UTF-8"}
        if folder:
            self.env |= {"HERO_ARCADE_DATA": str(folder)}
            folder.mkdir(exist_ok=True)
            (folder / "settings.json").write_text(json.dumps({"window_size": size}))

    def start(self, *arguments):
        """Start the program and give its window the focus."""
        command = [*self.program, *arguments]
        self.process = subprocess.Popen(
            command, cwd=self.directory, env=self.env, stderr=subprocess.PIPE
        )
        search = ("search", "--onlyvisible", "--class", "hero-arcade")
        self.window = eventually(lambda: self.xdotool(*search, check=False)).split()[0]
        self.xdotool("windowfocus", "--sync", self.window)
        for _ in range(500):  # it first sleeps between two frames, once the first screen has loaded
            if "sleep" in Path(f"/proc/{self.process.pid}/wchan").read_text():
                break
            time.sleep(0.02)
        time.sleep(self.start_seconds)

    def stop(self, signal=None):
        """End the program, by default with SIGTERM. Returns its exit status and standard error."""
        self.process.send_signal(signal) if signal else self.process.terminate()
        errors = self.process.communicate(timeout=30)[1].decode()
        return self.process.returncode, errors

    def xdotool(self, *arguments, check=True):
        command = ["xdotool", *map(str, arguments)]
        done = subprocess.run(command, env=self.env, capture_output=True, text=True, check=check)
        return done.stdout

    def press(self, *keys):
        self.xdotool("key", "--delay", 20, *keys)

    def type(self, text):
        self.xdotool("type", "--delay", 60, text)

    def move(self, x, y):
        self.xdotool("mousemove", "--window", self.window, x, y)

    def click(self, x, y, button=1):
        self.xdotool("mousemove", "--window", self.window, x, y, "click", button)

    def ask(self, *arguments):
        """The rows that a command such as `heroes` prints with --json."""
        command = [*self.program, *arguments, "--json"]
        done = subprocess.run(
            command, cwd=self.directory, env=self.env, capture_output=True, check=True
        )
        return [json.loads(line) for line in done.stdout.splitlines()]

    def sign_the_board(self, game, name):
        """Once a game has ended on the hero board: give a name, and return the board's rows."""
        eventually(lambda: self.ask("heroes", game))
        time.sleep(0.8)  # a finished game ignores keys for a moment
        self.type(name)
        self.press("Return")
        return eventually(lambda: [row for row in self.ask("heroes", game) if row["name"] == name])
