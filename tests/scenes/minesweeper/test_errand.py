import threading
import time

from scenes.minesweeper.errand import Errand


def test_only_the_latest_question_is_answered_and_those_between_are_never_started():
    errand, go, started = Errand(), threading.Event(), []
    for number in range(5):
        errand.ask(lambda _, number=number: started.append(number) or (go.wait() and number))
    go.set()
    while not errand.poll():
        time.sleep(0.001)
    assert (errand.answer, errand.is_out, started) == (4, False, [0, 4])
