import pytest

import assets
from engine.run import Run
from engine.session import Session
from games.minesweeper.commands import Action, centre, deal
from games.minesweeper.entry import GAME
from games.minesweeper.generator import dealing_rng, generate

OPTIONS = GAME.configure("beginner", {"start": "no-guess"}, assets)


def click(cell, ms=0):
    return (Action.OPEN, ms, *centre(OPTIONS.grid(), cell))


class Search:
    """Background work that is done when the test says so."""

    def __init__(self, work):
        self.done, self.result = False, lambda: work(lambda: False)
        Search.latest = self


def test_the_first_click_is_dealt_in_its_own_tick_and_no_seat_deals_its_own_mines():
    session = Session(Run(GAME, OPTIONS, 7))
    for command in (click(40), deal(0, 0b1111111111)):
        session.send(0, command)
    session.step()
    state = session.run.state
    assert (state.board.mines, len(state.moves)) == (generate(OPTIONS, 40, dealing_rng(7)), 1)


@pytest.mark.parametrize(("waited_ms", "flags"), [(200, 1), (300, 0)])
def test_a_press_during_a_search_counts_only_if_it_is_fresh(waited_ms, flags):
    session = Session(Run(GAME, OPTIONS, 7), Search)
    mine = generate(OPTIONS, 40, dealing_rng(7)).bit_length() - 1
    session.send(0, click(40))
    session.send(0, (Action.FLAG, *click(mine)[1:]))
    session.step()
    session.run.clock_ms, Search.latest.done = waited_ms, True
    session.step()
    state = session.run.state
    assert (state.moves[0].ms, state.board.flags.bit_count()) == (waited_ms, flags)


def test_a_game_that_was_saved_while_it_waited_is_dealt_when_it_goes_on():
    run = Run(GAME, OPTIONS, 7)
    run.step([(0, click(40))])
    Session(run).step()
    assert run.state.moves[0].cell == 40
