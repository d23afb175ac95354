import sys
import time

FAR_FROM_THREATS = """
import runpy, engine.run
engine.run.fresh_seed = lambda: 1
runpy.run_module("engine", run_name="__main__")
"""


def test_a_life_in_the_arena_reaches_the_hero_board(desktop):
    desktop.program = (sys.executable, "-c", FAR_FROM_THREATS)  # a chosen seed would not rank
    live_a_life(desktop)


def live_a_life(desktop):
    desktop.start("play", "arena")
    for x in (400, 500, 600):
        time.sleep(0.3)
        desktop.move(x, 300)
    for x, y in ((900, 300), (500, 600), (100, 300)):  # a hero has eaten something
        desktop.move(x, y)
        time.sleep(1.2)
    desktop.press("Escape")
    time.sleep(0.3)
    desktop.press("Up", "Up", "Right", "Return")  # End game
    (hero,) = desktop.sign_the_board("arena", "Ada")
    assert (hero["board"], hero["rank"]) == ("classic/easy", 1)
    assert hero["score"] > 10
    assert desktop.stop() == (0, "")
