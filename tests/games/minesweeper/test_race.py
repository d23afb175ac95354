import gc

import pytest

import assets
from engine.run import Run
from games.minesweeper import rules
from games.minesweeper.board import Board
from games.minesweeper.commands import Action, centre, deal
from games.minesweeper.entry import GAME
from games.minesweeper.formats.boardfiles import read_board
from games.minesweeper.grid import members
from games.minesweeper.race.rules import predict
from games.minesweeper.race.state import COUNTDOWN_MS, LEAST_GRACE_MS
from games.minesweeper.state import State
from tests.games.minesweeper.pictures import picture

WALL = read_board(b".......\n.......\n*..*..*\n.......\n.*.....")


def begun(mode, players=2, **changes):
    """WALL just after the countdown. Its first cell is 0,0, which opens two rows."""
    race = rules.start(WALL.model_copy(update={"mode": mode, "players": players, **changes}), 0)
    wait(race, COUNTDOWN_MS)
    return race


def wait(race, ms):
    for _ in range(ms // 10):
        rules.step(race, [])


def command(action, x, y, ms=0):
    return (action, ms, *centre(WALL.grid(), 7 * y + x))


def do(race, seat, action, x, y):
    return rules.step(race, [(seat, command(action, x, y))])


def clear(race, seat):
    board = race.players[seat].board
    safe = [board.grid.place(cell) for cell in members(board.covered & ~board.mines)]
    rules.step(race, [(seat, command(Action.UNCOVER, *place)) for place in safe])


def row(race, seat, y):
    return picture(race.seen_by(race.players[seat]))[y]


def test_nothing_opens_before_the_countdown_ends_or_but_at_the_marked_cell():
    race = rules.start(WALL.model_copy(update={"mode": "race", "players": 2}), 0)
    assert not do(race, 0, Action.UNCOVER, 0, 0)
    wait(race, COUNTDOWN_MS)
    assert not do(race, 0, Action.UNCOVER, 1, 0)
    assert do(race, 0, Action.UNCOVER, 0, 0)
    assert (row(race, 0, 1), row(race, 1, 1)) == ("1111111", "#######")


def test_a_mine_costs_its_seat_the_penalty_and_stays_as_a_flag():
    race = begun("race", penalty=2)
    do(race, 1, Action.UNCOVER, 0, 0)
    do(race, 1, Action.UNCOVER, 3, 2)
    wait(race, 1980)
    assert not do(race, 1, Action.UNCOVER, 1, 2)
    assert do(race, 1, Action.CHORD, 3, 1)
    assert not do(race, 1, Action.CLEAR_FLAG, 3, 2)
    assert (row(race, 1, 2), rules.result(race, 1).figures["mines_hit"]) == ("##1F1##", 1)


def test_a_race_is_timed_by_ticks_and_places_follow_time_and_then_progress():
    race = begun("race", players=4)
    wait(race, 990)
    clear(race, 2)
    assert [GAME.has_result(race, seat) for seat in (1, 2)] == [False, True]
    rules.step(race, [(3, command(Action.UNCOVER, 0, 0, ms=10**8))])
    clear(race, 1)
    wait(race, LEAST_GRACE_MS - 30)
    assert not race.is_over
    wait(race, 10)
    results = [rules.result(race, seat) for seat in range(4)]
    assert [(one.outcome, one.figures["place"], one.score) for one in results] == [
        ("lost", 4, None),
        ("finished", 2, 1020),
        ("won", 1, 1000),
        ("lost", 3, None),
    ]


def test_partners_who_do_the_same_thing_at_once_do_it_once_and_win_together():
    race = begun("co-op")
    do(race, 0, Action.UNCOVER, 0, 0)
    for action, x in [(Action.SET_FLAG, 1), (Action.UNCOVER, 2)]:
        assert len(rules.step(race, [(seat, command(action, x, 2)) for seat in (0, 1)])) == 1
    assert row(race, 1, 2) == "#F1####"
    do(race, 1, Action.CLEAR_FLAG, 1, 2)
    clear(race, 1)
    assert [rules.result(race, seat).outcome for seat in (0, 1)] == ["won", "won"]


def test_no_seat_can_deal_again_or_undo():
    race = begun("race")
    do(race, 1, Action.UNCOVER, 0, 0)
    before = race.players[1].board.mines, row(race, 1, 1)
    rules.step(race, [(1, deal(0, 0b1111 << 30)), (1, (Action.UNDO, 0))])
    assert (race.players[1].board.mines, row(race, 1, 1)) == before


@pytest.mark.parametrize("mode", ["race", "co-op"])
def test_bots_finish_without_a_mine_at_their_pace(mode):
    options = GAME.configure("beginner", {"mode": mode, "players": "3", "pace": "4"}, assets)
    run = Run(GAME, options, 5, humans=0)
    while not run.is_over:
        run.step()
    for player in run.state.players:
        assert player.mines_hit == 0
        assert player.clicks.total / player.cleared_ms * 1000 == pytest.approx(3.5, abs=1.5)
    assert len({player.cleared_ms for player in run.state.players}) == (3 if mode == "race" else 1)


def test_a_bot_takes_over_a_seat_with_wrong_flags_and_a_penalty():
    race = begun("race", penalty=1)
    for action, x, y in [(Action.UNCOVER, 0, 0), (Action.SET_FLAG, 2, 2), (Action.UNCOVER, 3, 2)]:
        do(race, 1, action, x, y)
    bots = GAME.bots(race.options, 1, [1])
    while race.players[1].cleared_ms is None:
        rules.step(race, bots.decide(rules.view(race, [1])))
    assert race.players[0].board.is_untouched


@pytest.mark.parametrize(("width", "height"), [(8, 8), (8, 50), (50, 50)])
def test_the_densest_match_finds_its_board(width, height):
    values = {"mode": "race", "width": width, "height": height, "mines": width * height // 4}
    options = GAME.configure("beginner", {key: str(n) for key, n in values.items()}, assets)
    for seed in range(3):
        run = Run(GAME, options, seed, humans=0)
        run.step()
        assert run.state.board.zeros >> run.state.marked & 1


@pytest.mark.parametrize(
    "values",
    [{"players": "2"}, {"mode": "race", "start": "safe"}, {"mode": "co-op", "mines": "21"}],
)
def test_a_match_that_cannot_be_is_refused(values):
    with pytest.raises(ValueError, match="co-op"):
        GAME.configure("beginner", values, assets)


def test_a_prediction_adds_what_is_on_its_way_and_leaves_the_match_alone():
    race = begun("co-op")
    do(race, 0, Action.UNCOVER, 0, 0)
    before = list(rules.fingerprint(race))
    player = predict(race, 1, [command(Action.SET_FLAG, 0, 2), command(Action.UNCOVER, 2, 2)])
    assert picture(race.seen_by(player))[2] == "F#1####"
    assert list(rules.fingerprint(race)) == before


@pytest.mark.parametrize("mode", ["solo", "race"])
def test_nothing_in_a_view_leads_to_the_mines(mode):
    state = begun(mode, players=1)
    reached = [vars(rules.view(state, [0]))]
    for thing in reached:
        assert not isinstance(thing, Board | State)
        assert thing not in (state.board.mines, state.board.numbers, state.options)
        reached += [part for part in gc.get_referents(thing) if not isinstance(part, type)]
