import signal
import subprocess
import sys
import time

import pytest

from tests.support.desktop import ROOT


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_signal_saves_the_game_and_resume_finds_it(desktop, number):
    desktop.start("play", "snake", "--preset", "wrap")
    desktop.press("Up")
    time.sleep(0.5)
    assert desktop.stop(number) == (0, "")
    (save,) = desktop.ask("saves")
    assert (save["game"], save["auto"]) == ("snake", True)
    desktop.start("play", "snake", "--resume")
    desktop.stop()
    assert desktop.ask("saves") == [save]


def test_it_plays_on_without_audio_in_a_window_of_its_own_name(desktop):
    desktop.env["SDL_AUDIODRIVER"] = "no-such-driver"
    desktop.start("--lang", "en")
    assert desktop.xdotool("getwindowname", desktop.window).strip() == "Hero Arcade"
    assert desktop.stop() == (0, "")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_no_display_is_explained(tmp_path):
    command = [sys.executable, "-m", "engine", "--lang", "en", "--data-dir", str(tmp_path)]
    done = subprocess.run(command, cwd=ROOT, env={}, capture_output=True, text=True, timeout=60)
    assert done.returncode == 2
    assert "no display" in done.stderr
    assert "Traceback" not in done.stderr
