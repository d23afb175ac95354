"""ZiNi: a greedy estimate of the fewest clicks that clear a board with flags and chords.

The method is Elmar Zimmermann's and Christoph Nikolaus's. A number's premium is what a chord on it
would save: the 3BV that it does, less the flags, the chord and any click that opens the number.
The best number is chorded for as long as one costs nothing, and otherwise a plain click is made.
"""

from functools import lru_cache
from heapq import heapify, heappop, heappush

from games.minesweeper.board import Board
from games.minesweeper.grid import Cell, Grid, members

MOST_CELLS = 10_000
"""A larger board would hold up the end of a game."""


@lru_cache(1)  # a bot or an agent ends game after game on one size
def _layout(width: int, height: int) -> tuple[list[Cell], dict[Cell, int], list[list[Cell]]]:
    """The cells in the order that breaks ties, each one's place in it, and its neighbours.

    Ties go to the first cell by columns, as they do in the community's programs.
    """
    grid, order = Grid(width, height), [y * width + x for x in range(width) for y in range(height)]
    around = [members(grid.around(cell)) for cell in range(grid.size)]
    return order, {cell: index for index, cell in enumerate(order)}, around


def zini(board: Board) -> int:
    grid, numbers, mines = board.grid, board.numbers, set(members(board.mines))
    order, rank, around = _layout(grid.width, grid.height)
    # Each click of the 3BV: the cells that it opens, and the numbers whose chord would make it.
    units: dict[Cell, tuple[list[Cell], list[Cell]]] = {}
    premiums = [-2 - number for number in numbers]
    for zeros in board.openings():
        cells = members(grid.spread(zeros))
        units |= dict.fromkeys(members(zeros), (cells, cells))
    units |= {cell: ([cell], [cell, *around[cell]]) for cell in members(board.lone_numbers)}
    for _, chorders in {id(unit): unit for unit in units.values()}.values():
        for cell in chorders:
            premiums[cell] += 1

    best = [(-premiums[c], rank[c], c) for c in order if c not in mines and premiums[c] >= 0]
    heapify(best)
    opened: set[Cell] = set()
    flagged: set[Cell] = set()

    def change(cells: list[Cell], amount: int) -> None:
        for cell in cells:
            premiums[cell] += amount
            if premiums[cell] >= 0 and cell not in mines:
                heappush(best, (-premiums[cell], rank[cell], cell))

    def reveal(cell: Cell) -> None:
        if cell not in opened and cell not in mines:
            cells, chorders = units.get(cell, ([cell], []))
            change([each for each in cells if each not in opened], 1)
            change(chorders, -1)
            opened.update(cells)

    clicks, plain = 0, (cell for cell in order if cell in units and cell not in opened)
    while len(opened) + len(mines) < grid.size:
        while best and -best[0][0] != premiums[best[0][2]]:  # it has changed since
            heappop(best)
        is_chord, cell = bool(best), best[0][2] if best else next(plain)
        clicks += is_chord + (cell not in opened)
        reveal(cell)
        for other in around[cell] if is_chord else ():
            if other in mines and other not in flagged:
                clicks += 1
                flagged.add(other)
                change(around[other], 1)
            reveal(other)
    return clicks
