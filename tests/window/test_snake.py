import time

from engine.run import Run
from engine.store.store import Store
from games.catalog import GAMES
from tests.support.desktop import eventually


def pause_and_look(desktop, store, later_than):
    desktop.press("space")
    saves = eventually(lambda: [s for s in store.saves.all() if s.header.ticks > later_than])
    run = Run.load(store.saves.read(saves[0].path), GAMES)
    desktop.press("space")
    time.sleep(1.6)  # the countdown
    return run


def test_a_snake_eats_and_crashes_onto_the_hero_board(desktop):
    # Without walls the snake can circle in the food's row, so no key needs exact timing.
    desktop.start("play", "snake", "--preset", "wrap", "--set", "size=small", "--set", "speed=5")
    desktop.press("Right")
    time.sleep(0.2)
    store = Store(desktop.folder, GAMES)
    run = pause_and_look(desktop, store, later_than=0)
    while not (state := run.state).snakes[0].score:
        rows = state.grid.place(*state.foods)[1] - state.grid.place(state.snakes[0].head)[1]
        for _ in range(abs(rows)):
            desktop.press("s" if rows > 0 else "Up", "d")
            time.sleep(0.2)
        time.sleep(0.8)
        run = pause_and_look(desktop, store, later_than=run.tick)
    store.close()

    def has_crashed():  # on a busy machine the first keys may fall into the countdown
        desktop.press("Right")
        time.sleep(0.2)
        desktop.xdotool("key", "--delay", 0, "Up", "Left", "Down")
        time.sleep(0.5)
        return desktop.ask("heroes", "snake")

    eventually(has_crashed)
    (hero,) = desktop.sign_the_board("snake", "Ada")
    assert (hero["board"], hero["rank"]) == ("wrap/small", 1)
    assert hero["score"] >= state.snakes[0].score
    assert desktop.stop() == (0, "")
