"""Games and positions from pictures, and pictures from games."""

from games.minesweeper import rules
from games.minesweeper.board import Board
from games.minesweeper.commands import OUTSIDE, Action, centre
from games.minesweeper.formats.boardfiles import read_board, read_position
from games.minesweeper.generator import generate
from games.minesweeper.grid import has, members
from games.minesweeper.options import Options
from games.minesweeper.solver.coach import hint
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle
from games.rng import Rng

CLICK = (Action.LEFT_DOWN, Action.LEFT_UP)
FLAG = (Action.RIGHT_DOWN, Action.RIGHT_UP)
BOTH = (Action.LEFT_DOWN, Action.RIGHT_DOWN, Action.LEFT_UP, Action.RIGHT_UP)
MIDDLE = (Action.MIDDLE_DOWN, Action.MIDDLE_UP)


def game_from(mines):
    return rules.start(read_board(mines.encode()), 0)


def position_from(text, mines):
    return read_position(text.encode(), mines)


def do(state, actions, x, y, ms=None):
    """Give some actions at a cell, or outside the board, a tenth of a second after the last."""
    grid, ms = state.board.grid, state.clock_ms + 100 if ms is None else ms
    point = OUTSIDE if grid.cell(x, y) is None else centre(grid, grid.cell(x, y))
    return rules.step(state, [(0, (action, ms, *point)) for action in actions])


def rows(text):
    return ["".join(line.split()) for line in text.strip().splitlines()]


def picture(state):
    board = state.board
    marks = (("F", board.flags), ("?", board.questions), ("#", board.covered), ("*", board.mines))
    cells = [
        next((char for char, cells in marks if has(cells, cell)), str(board.shown[cell] or "."))
        for cell in range(board.grid.size)
    ]
    width = board.grid.width
    return ["".join(cells[start : start + width]) for start in range(0, len(cells), width)]


def places(grid, cells):
    return [grid.place(cell) for cell in members(cells)]


def opened_board(options, mines, first):
    board = Board(options.grid(), options.mines)
    board.lay(mines)
    board.uncover(board.reach(1 << first))
    return board


def scattered_board(seed, width, height, mines, clicks):
    """A board with some safe cells opened at random, which makes tangled frontiers."""
    options, rng = Options(width=width, height=height, mines=mines, start="safe"), Rng(seed)
    board = opened_board(options, generate(options, 0, rng), 0)
    for _ in range(clicks):
        if safe := members(board.covered & ~board.mines):
            board.uncover(board.reach(1 << rng.choice(safe)))
    return board


def follow_hints(board):
    """Open what the coach proves safe, for as long as any cell is safe. Returns the hints."""
    hints = []
    while odds(Puzzle.of(board.position())).safe:
        advice = hint(board.position())
        assert not advice.steps[-1].safe & board.mines
        board.uncover(board.reach(advice.steps[-1].safe))
        hints.append(advice)
    return hints


def peer_rows(board, hide_covered=False):
    """The board as ms-toollib takes it: -1 is a mine, and 10 a covered cell."""
    cells = [-1 if has(board.mines, cell) else n for cell, n in enumerate(board.numbers)]
    if hide_covered:
        cells = [10 if has(board.covered, cell) else n for cell, n in enumerate(cells)]
    width = board.grid.width
    return [cells[start : start + width] for start in range(0, len(cells), width)]
