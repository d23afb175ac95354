"""What a bot file is given is a copy, of no more than its player could know."""

import gc
import pickle
from collections import Counter, deque
from dataclasses import astuple, fields, is_dataclass
from types import FunctionType, ModuleType

import numpy as np
import pytest

import assets
from engine.run import Run
from games.arena.commands import FEED_ME, SPLIT
from games.arena.view import View
from games.catalog import GAMES

SETUPS = [
    ("minesweeper", "beginner", {}),
    ("minesweeper", "beginner", {"mode": "co-op"}),
    ("snake", "versus", {"rules": "portal,keys,crates,winged,poison"}),
    ("arena", "teams", {"map": "reef", "players": 12}),
    ("arena", "royale", {"map": "reef", "players": 12}),
]


def under_way(game, preset, values):
    run = Run(GAMES[game], GAMES[game].configure(preset, values, assets), 3, humans=0)
    for _ in range(90):
        run.step()
    return run


def reachable(thing):
    found, waiting = {}, [thing]
    while waiting:
        each = waiting.pop()
        if id(each) not in found and not isinstance(each, type | ModuleType | FunctionType):
            found[id(each)] = each
            waiting += [each.base] if isinstance(each, np.ndarray) else gc.get_referents(each)
    return found


@pytest.mark.parametrize(("game", "preset", "values"), SETUPS)
def test_a_view_shares_nothing_with_its_game_that_can_be_changed(game, preset, values):
    run = under_way(game, preset, values)
    seen, real = reachable(run.game.bot_views(run.state, [0])[0]), reachable(run.state)
    frozen = reachable(run.options)
    shared = [seen[key] for key in (seen.keys() & real.keys()) - frozen.keys()]
    assert id(run.state) not in seen
    changeable = list | set | deque | bytearray | np.ndarray
    assert [each for each in shared if isinstance(each, changeable)] == []


def contents(sight):
    """Rows in any order, since many watchers find things in another order than one does."""

    def rows(group):
        return Counter(zip(*(column.tolist() for column in astuple(group)), strict=True))

    parts = {field.name: getattr(sight, field.name) for field in fields(sight)}
    return {
        name: rows(part) if is_dataclass(part) else (part.dtype, part.tolist())
        for name, part in parts.items()
    }


@pytest.mark.parametrize("grazing_range", [0, 300, 5000])
@pytest.mark.parametrize(("game", "preset", "values"), SETUPS[-2:])
def test_the_arenas_copies_answer_as_its_live_views_do(game, preset, values, grazing_range):
    run = under_way(game, preset, values)
    world, seats = run.state, [*range(1, 12)]
    world.balls.mass[world.rows_of(2)] *= 20
    world.recount()
    run.step([(2, SPLIT), (3, FEED_ME)])
    assert world.tally.balls[2] > 1
    for seat, sent in zip(seats, run.game.bot_views(world, seats), strict=True):
        known, live = pickle.loads(pickle.dumps(sent)), View(world, [seat])
        assert [name for name in dir(live) if name[0] != "_" and not hasattr(known, name)] == []
        ours, theirs = (contents(view.look([seat], grazing_range)) for view in (known, live))
        assert ours == theirs
        assert (known.minimap(seat), known.rank([seat])) == (live.minimap(seat), live.rank([seat]))
        np.testing.assert_array_equal(known.leaders, live.leaders, strict=True)
        np.testing.assert_array_equal(known.team_masses, live.team_masses, strict=True)
        with pytest.raises(ValueError, match="its own seat"):
            known.look([0])


@pytest.mark.parametrize("seats", [[1], [1, 2]])
def test_a_dead_seat_has_a_view_but_cannot_look(seats):
    run = under_way(*SETUPS[-1])
    run.state.balls.remove(run.state.rows_of(1))
    run.state.recount()
    view = run.game.bot_views(run.state, seats)[0]
    assert list(view.is_alive([1, 2])) == [False, True]
    with pytest.raises(ValueError, match="while it is alive"):
        view.look([1])


def test_arithmetic_on_a_views_rocks_does_not_move_the_map():
    run = under_way(*SETUPS[-1])
    before = run.state.terrain.rocks.copy()
    for view in (run.game.bot_views(run.state, [0])[0], run.game.rules.view(run.state, [0])):
        rocks = view.terrain.rocks
        rocks -= 100
    assert list(run.state.terrain.rocks) == list(before)
