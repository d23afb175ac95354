"""Tries every position of Snake's puzzles, and prints a row for each.

    python -m tools.proofs.snake_puzzles

It fails unless each par is the fewest moves, no puzzle can be solved without an idea of its own
or by always stepping towards the nearest thing, and each is harder than the one before.
"""

import math
import sys
from functools import cache
from typing import NamedTuple

from tabulate import tabulate

import assets
from games.snake.bots.search import Position, Puzzle
from games.snake.entry import GAME
from games.snake.grid import OUTSIDE
from games.snake.modes import PUZZLE_COUNT


class Move(NamedTuple):
    puzzle: Puzzle
    before: Position
    cell: int
    after: Position

    def takes(self, cells):
        return self.cell in cells and self.before.things >> self.cell & 1

    @property
    def meals_left(self):
        goals = set(self.puzzle.goals(self.before)) - set(self.puzzle.keys)
        return sum(self.puzzle.portals.get(cell, cell) >= cell for cell in goals)

    @property
    def meals_had(self):
        return self._replace(before=self.puzzle.start).meals_left - self.meals_left

    @property
    def pushes(self):
        crates = zip(self.before.crates, self.after.crates, self.puzzle.marks, strict=True)
        return [
            (old, mark if new == OUTSIDE else new, mark) for old, new, mark in crates if old != new
        ]

    def apart(self, cell, other):
        (x, y), (other_x, other_y) = map(self.puzzle.grid.place, (cell, other))
        return abs(x - other_x) + abs(y - other_y)


def passes_the_nearest_apple(move):
    puzzle, far = move.puzzle, distances(move.puzzle, move.puzzle.start.body[0])
    goals = puzzle.goals(puzzle.start)
    return move.takes(goals) and not move.meals_had and far[move.cell] > min(map(far.get, goals))


def follows_the_tail(move):
    return move.cell == move.before.body[-1]


def eats_a_toadstool(move):
    return move.takes(move.puzzle.toadstools)


def saves_a_toadstool(move):
    return eats_a_toadstool(move) and move.meals_had >= 3


def goes_through_a_box(move):
    return move.takes(move.puzzle.boxes) and move.meals_left > 1


def leaves_the_key(move):
    return move.takes(move.puzzle.keys) and move.meals_had >= 2


def opens_both_boxes_first(move):
    is_one_open = any(move.before.things >> box & 1 for box in move.puzzle.boxes)
    return move.takes(move.puzzle.keys) and is_one_open


def backs_out_of_a_dead_end(move):
    ways = set(move.puzzle.grid.neighbours[move.cell]) - move.puzzle.rocks - {OUTSIDE}
    return len(ways) == 1 and move.meals_left > 1


def eats_every_toadstool(move):
    left = [cell for cell in move.puzzle.toadstools if move.before.things >> cell & 1]
    return left == [move.cell]


def travels_by_portal(move):
    return move.takes(move.puzzle.portals) and move.meals_left > 1


def pushes_from_a_portal(move):
    return bool(move.pushes) and move.before.body[0] in move.puzzle.portals


def pushes_with_its_other_end(move):
    return bool(move.pushes) and move.meals_had % 2 == 1


def pushes_over_the_box(move):
    return any(new in move.puzzle.boxes for _, new, _ in move.pushes)


def enters_the_far_end(move):
    far, portals = distances(move.puzzle, move.puzzle.start.body[0]), move.puzzle.portals
    return move.takes(portals) and far[move.cell] > far[portals[move.cell]]


def crosses_the_edge(move):
    return move.apart(move.before.body[0], move.cell) > 1


def pushes_a_second_way(move):
    starts = dict(zip(move.puzzle.marks, move.puzzle.start.crates, strict=True))
    gaps = (move.puzzle.grid.apart(new, starts[mark]) for _, new, mark in move.pushes)
    return any(map(all, gaps))


def pushes_away_from_the_mark(move):
    return any(move.apart(new, mark) > move.apart(old, mark) for old, new, mark in move.pushes)


def pushes_over_the_edge(move):
    return any(move.apart(old, new) > 1 for old, new, _ in move.pushes)


def pushes_onto_the_wrong_mark(move):
    return any(new != mark and new in move.puzzle.marks for _, new, mark in move.pushes)


def comes_back_over_the_start(move):
    start = move.puzzle.start
    return move.cell == start.body[0] and move.after.headings[0] == start.headings[0] ^ 2


IDEAS = [
    *(passes_the_nearest_apple, follows_the_tail, eats_a_toadstool, goes_through_a_box),
    *(pushes_a_second_way, enters_the_far_end, crosses_the_edge, backs_out_of_a_dead_end),
    *(comes_back_over_the_start, saves_a_toadstool, pushes_away_from_the_mark, leaves_the_key),
    *(travels_by_portal, pushes_over_the_edge, opens_both_boxes_first, pushes_with_its_other_end),
    *(pushes_from_a_portal, eats_every_toadstool, pushes_onto_the_wrong_mark, pushes_over_the_box),
]


@cache
def distances(puzzle, start):
    far, queue = dict.fromkeys(puzzle.grid.cells, math.inf) | {start: 0}, [start]
    for cell in queue:
        for side in set(puzzle.grid.neighbours[cell]) - puzzle.rocks - {OUTSIDE}:
            if far[side] == math.inf:
                far[side] = far[cell] + 1
                queue.append(side)
    return far


def explore(puzzle):
    """Every position that can be reached, nearest first, with the moves from it."""
    graph, queue = {puzzle.start: []}, [puzzle.start]
    for before in queue:
        for way, after in () if puzzle.is_solved(before) else puzzle.steps(before):
            cell = puzzle.grid.neighbours[before.body[0]][way]
            graph[before].append(Move(puzzle, before, cell, after))
            if after not in graph:
                graph[after] = []
                queue.append(after)
    return graph


def fewest_moves(puzzle, graph, allows):
    moves, queue = {puzzle.start: 0}, [puzzle.start]
    for position in queue:
        if puzzle.is_solved(position):
            return moves[position]
        for move in graph[position]:
            if move.after not in moves and allows(move):
                moves[move.after] = moves[position] + 1
                queue.append(move.after)
    return None


@cache
def lures(puzzle, things, crates):
    """How far each cell is from the nearest apple, key or crate."""
    cells = [cell for cell in puzzle.grid.cells if things >> cell & 1 or cell in crates]
    fields = [distances(puzzle, cell) for cell in cells if cell not in puzzle.toadstools]
    return [min(field[cell] for field in fields) for cell in puzzle.grid.cells]


def is_greedy(move):
    far = lures(move.puzzle, *move.before[2:])
    return far[move.cell] < far[move.before.body[0]]


def difficulty(puzzle, graph):
    """In bits, the odds against a hasty player, who sees a trap three moves ahead and is three
    times as likely to step towards the nearest thing as away from it.
    """
    solved, alive = set(filter(puzzle.is_solved, graph)), set(graph)
    for _ in range(3):
        alive = solved | {at for at in alive if any(move.after in alive for move in graph[at])}
    index = {position: at for at, position in enumerate(graph)}
    weights = [
        [(index[move.after], 1 + 2 * is_greedy(move)) for move in moves if move.after in alive]
        for moves in graph.values()
    ]
    odds = [float(position in solved) for position in graph]
    choices = [(at, ways, sum(w for _, w in ways)) for at, ways in enumerate(weights) if ways]
    for at, ways, whole in choices[::-1] * 6:
        odds[at] = sum([odds[after] * weight for after, weight in ways]) / whole
    return -math.log2(odds[0])


def main() -> None:
    rows, faults, last = [], [], 0.0
    for number, idea in zip(range(1, PUZZLE_COUNT + 1), IDEAS, strict=True):
        options = GAME.configure("puzzle", {"level": str(number)}, assets)
        puzzle = Puzzle(options)
        graph = explore(puzzle)
        par, bits = fewest_moves(puzzle, graph, bool), difficulty(puzzle, graph)
        holds = {
            "its par is wrong": par == options.stage.target,
            "it does not need its idea": not fewest_moves(
                puzzle, graph, lambda move, idea=idea: not idea(move)
            ),
            "greed solves it": not fewest_moves(puzzle, graph, is_greedy),
            "it is no harder than the last": bits > last,
        }
        faults += [f"{number}: {fault}" for fault, is_sound in holds.items() if not is_sound]
        rows.append((number, idea.__name__.replace("_", " "), par, len(graph), bits))
        last = bits
    print(tabulate(rows, ("puzzle", "the snake", "par", "positions", "bits"), floatfmt=".1f"))
    sys.exit("\n".join(faults) or None)


if __name__ == "__main__":
    main()
