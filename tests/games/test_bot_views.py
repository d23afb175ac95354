"""What a bot file is given is a copy, of no more than its player could know."""

import gc
from collections import deque
from types import FunctionType, ModuleType

import numpy as np
import pytest

import assets
from engine.run import Run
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


@pytest.mark.parametrize("grazing_range", [0, 300, 5000])
@pytest.mark.parametrize(("game", "preset", "values"), SETUPS[-2:])
def test_the_arenas_copy_answers_as_its_live_view_does(game, preset, values, grazing_range):
    run = under_way(game, preset, values)
    known, live = run.game.bot_views(run.state, [1])[0], View(run.state, [1])
    assert [name for name in dir(live) if name[0] != "_" and not hasattr(known, name)] == []
    ours, theirs = (view.look([1], grazing_range) for view in (known, live))
    assert set(ours.particles.place) == set(theirs.particles.place)
    assert list(ours.rivals.place) == list(theirs.rivals.place)
    assert (known.minimap(1), known.rank([1])) == (live.minimap(1), live.rank([1]))
    with pytest.raises(ValueError, match="its own seat"):
        known.look([2])


def test_arithmetic_on_a_views_rocks_does_not_move_the_map():
    run = under_way(*SETUPS[-1])
    before = run.state.terrain.rocks.copy()
    for view in (run.game.bot_views(run.state, [0])[0], run.game.rules.view(run.state, [0])):
        rocks = view.terrain.rocks
        rocks -= 100
    assert list(run.state.terrain.rocks) == list(before)
