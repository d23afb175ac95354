"""Minesweeper's part in the contract suite."""

from games.minesweeper.commands import FINE, Action, deal
from games.minesweeper.generator import generate
from games.minesweeper.grid import has, set_of
from games.minesweeper.race.rules import PLAYERS_ACTIONS
from games.minesweeper.race.state import Race

SETUPS = [
    ("beginner", {"start": "safe", "pace": "50"}, 300),
    ("intermediate", {"start": "no-guess", "pace": "100"}, 400),
    ("expert", {"pace": "100"}, 400),
    ("tournament", {"bbbv": "20-25", "pace": "50"}, 300),
    ("beginner", {"mode": "race", "players": "3", "pace": "20"}, 700),
    ("intermediate", {"mode": "co-op", "players": "8", "pace": "5", "penalty": "1"}, 700),
]


def random_command(rng, state):
    ms = state.clock_ms + rng.below(200)
    if state.awaiting_deal is not None:
        return deal(ms, generate(state.options, state.awaiting_deal, rng))
    if state.is_lost:
        return (Action.UNDO, ms)
    if rng.below(30) == 0:
        return (Action.HABITS, ms, rng.below(2), rng.below(2))
    x, y = (
        rng.below((side + 2) * FINE) - FINE for side in (state.options.width, state.options.height)
    )
    if isinstance(state, Race):
        return (rng.choice(sorted(PLAYERS_ACTIONS)), ms, x, y)
    return (1 + rng.below(Action.FLAG), ms, x, y)


def check(state):
    if isinstance(state, Race):
        for board in state.boards:
            assert not board.exploded | board.flags & ~board.covered | board.hit & ~board.flags
        opened = sum(board.grid.size - board.covered.bit_count() for board in state.boards)
        assert opened == sum(player.opened for player in state.players)
    board, grid = state.board, state.board.grid
    assert board.mines.bit_count() in (0, state.options.mines)
    assert not (board.flags | board.questions) & ~board.covered
    assert not board.flags & board.questions
    opened = set_of([cell for move in state.moves for cell in move.opened])
    assert opened == grid.everything & ~board.covered
    for cell in state.moves[-1].opened if state.moves else ():
        if not has(board.mines, cell):
            assert board.shown[cell] == (grid.around(cell) & board.mines).bit_count()
    assert min(state.clicks.left, state.clicks.right, state.clicks.double, state.time_ms()) >= 0
