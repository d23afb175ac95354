import assets
from engine.run import Run
from engine.session import Session
from engine.ticker import SECOND
from games.arena import commands
from games.catalog import GAMES
from games.catch import rules
from games.catch.entry import GAME as CATCH
from games.protocol import Occupant


def catch():
    return Session(Run(CATCH, rules.Options(), seed=1))


def advance(session, seconds):
    for _ in range(round(seconds * 50)):
        session.keep_time(SECOND // 50)
        for _ in session.due_ticks(SECOND // 50):
            session.step()


def test_nothing_moves_before_it_begins_or_in_a_pause():
    session = catch()
    advance(session, 1)
    session.begin()
    advance(session, 0.5)
    session.pause()
    advance(session, 1)
    session.resume()
    session.pause()
    run = Run.load(session.run.save(), {"catch": CATCH})
    assert (run.tick, run.clock_ms, run.pauses) == (30, 500, 1)


def test_a_moving_game_resumes_after_a_countdown():
    session, shown = catch(), []
    session.begin()
    session.pause()
    session.resume()
    for _ in range(4):
        shown.append(session.countdown)
        advance(session, 0.4)
    assert shown == [3, 2, 1, 0]
    assert session.run.tick == 24


def test_a_game_that_waits_for_moves_resumes_and_plays_them_at_once():
    session = catch()
    session.moves_by_itself = False
    session.begin()
    session.pause()
    session.resume()
    session.send(0, rules.LEFT)
    assert len(list(session.due_ticks(1))) == 1


def test_a_seat_takes_its_commands_from_its_source():
    class Leftist:
        def orders(self, run):
            return [(0, rules.LEFT)]

    session = catch()
    session.hand_over(0, Occupant(kind="script", name="left.py"), Leftist())
    for _ in range(9):
        session.step()
    assert session.run.state.basket == 0
    session.hand_over(0, Occupant())
    session.send(0, rules.RIGHT)
    session.step()
    assert session.run.state.basket == 1


def test_each_person_has_a_result_and_a_finished_game_cannot_be_paused():
    arena = GAMES["arena"]
    options = arena.configure("classic", {"players": "4"}, assets)
    session = Session(Run(arena, options, seed=1, humans=3, viewer=2))
    session.begin()
    session.step()
    assert (session.seats, session.results) == ([2, 0, 1], {})
    session.send(0, commands.END)
    session.step()
    session.pause()
    assert sorted(session.results) == [0, 1, 2]
    assert not session.is_paused
