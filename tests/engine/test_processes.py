import os
import signal
import subprocess
import sys
import threading
import time

import psutil
import pytest

from engine.processes import holding_ctrl_c


@pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")
def test_ctrl_c_waits_until_a_child_is_started_even_if_another_thread_hears_it():
    may_press, finished = threading.Event(), []
    other = threading.Thread(
        target=lambda: may_press.wait() and os.kill(os.getpid(), signal.SIGINT)
    )
    other.start()

    def start():
        with holding_ctrl_c():
            may_press.set()
            other.join()
            time.sleep(0.05)
            finished.append(True)

    with pytest.raises(KeyboardInterrupt):
        start()
    assert finished


def survivors(arguments, mark):
    """Kills a program once it has made a file, and returns its descendants that live on."""
    program = psutil.Popen([sys.executable, *arguments], stderr=subprocess.DEVNULL)
    while not mark.exists():
        assert program.poll() is None
        time.sleep(0.05)
    family = program.children(recursive=True)
    program.kill()
    program.wait()
    for _ in range(300):
        if not (family := [*filter(is_alive, family)]):
            break
        time.sleep(0.1)
    for process in family:
        process.kill()
    return family


def is_alive(process):
    try:
        return process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


def test_a_match_that_is_killed_leaves_no_process_behind(tmp_path):
    bot, mark = tmp_path / "bot.py", tmp_path / "mark"
    bot.write_text(f"open({str(mark)!r}, 'w').close()\ndef decide(*_):\n    return []\n")
    match = ["-m", "engine", "match", "snake", "--preset=versus", "--games=999", bot, bot]
    assert survivors(match, mark) == []


def test_an_import_that_is_killed_leaves_no_parser_behind(tmp_path):
    mark = tmp_path / "mark"
    hang = f"import time; open({str(mark)!r}, 'w').close(); time.sleep(99)"
    program = f"""from engine.child import children
with children() as pool: pool.schedule(exec, [{hang!r}]).result()"""
    assert survivors(["-c", program], mark) == []
