import threading
import time

from engine.shell.job import LatestJob


def test_only_the_latest_request_is_answered_and_those_between_are_never_started():
    job, go, started = LatestJob(), threading.Event(), []
    for number in range(5):
        job.start(lambda _, number=number: started.append(number) or (go.wait() and number))
    go.set()
    while not job.poll():
        time.sleep(0.001)
    assert (job.result, job.is_running, started) == (4, False, [0, 4])
