import os
import signal
import sys
import threading
import time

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
