"""A position with something to do in it, and a player's attempt at it."""

from collections.abc import Callable
from typing import Literal, NamedTuple, TypeAlias

from games.minesweeper import rules, solo
from games.minesweeper.board import Board, BoardPosition
from games.minesweeper.grid import Cell, Cells, Grid, has, members, set_of
from games.minesweeper.options import fixed_board
from games.minesweeper.solver.budget import never
from games.minesweeper.solver.coach import Coach, Hint
from games.minesweeper.solver.guess import CLEARLY_RISKIER
from games.minesweeper.solver.odds import Odds
from games.minesweeper.state import Clicks, Marked, Move, State
from games.minesweeper.trainer.clicks import Plan
from games.protocol import Command, Event

Goal: TypeAlias = Literal["mine", "safe", "either", "chord", "fewest", "guess", "clear"]
Verdict: TypeAlias = Literal[
    "right", "mine", "safe", "unproved", "risky", "too-many", "elsewhere", "no-chord", "no-flag"
]
"""`mine` is for opening a provable mine, and `safe` for flagging a provably safe cell."""
_REMINDERS: tuple[Verdict, ...] = ("elsewhere", "no-chord", "no-flag")


class Exercise(NamedTuple):
    goal: Goal
    grid: Grid
    mines: Cells
    covered: Cells
    flags: Cells = 0
    area: Cells = -1
    """Where the answer is to be given."""
    plan: Plan | None = None
    """The answer, if the goal is `chord` or `fewest`."""
    first: Cell | None = None
    """Where a board that is still all covered is begun."""
    bold: Cell | None = None
    """The coach's own guess, which is right even if it is clearly riskier than the safest."""

    def good_guesses(self, chances: Odds) -> list[Cell]:
        limit, cells = chances.lowest + CLEARLY_RISKIER, members(self.covered)
        return [cell for cell in cells if chances.chance(cell) <= limit or cell == self.bold]


class Answer(NamedTuple):
    verdict: Verdict
    cell: Cell

    @property
    def is_miss(self) -> bool:
        return self.verdict not in ("right", *_REMINDERS)


class Attempt:
    """Plays by the game's rules, but judges each move by what could be known and not by luck.

    A move that was not proved is taken back, so nothing ever explodes.
    """

    def __init__(self, exercise: Exercise, cancelled: Callable[[], bool] = never) -> None:
        self.exercise, grid = exercise, exercise.grid
        options = fixed_board(grid.width, grid.height, members(exercise.mines), exercise.first)
        self.state: State = rules.start(options, 0)
        self.is_over = False
        self._set_up()
        self.coach = Coach(self.board.position(), exercise.flags, cancelled)
        """For the position that the next move is judged in."""

    @property
    def board(self) -> Board:
        return self.state.board

    @property
    def position(self) -> BoardPosition:
        return self.coach.position

    def hint(self, near: Cell) -> Hint | None:
        exercise, odds = self.exercise, self.coach.odds
        if exercise.goal == "clear":
            return Coach(self.position, self.board.flags).hint(near)
        mines = odds.mines & ~exercise.flags
        wanted = {"mine": mines, "safe": odds.safe}.get(exercise.goal, odds.safe | mines)
        return self.coach.prove(wanted & exercise.area, near)

    def obey(self, command: Command) -> tuple[list[Event], Answer | None]:
        """What happened on the board, and the judgement if the command was an answer."""
        if self.is_over:
            return [], None
        events = solo.obey(self.state, command)
        match events:
            case [Move() as move, *_]:
                answer = self._opened(move)
            case [Marked(cell, True)] if self.exercise.goal in ("mine", "either"):
                answer = self._flagged(cell)
            case _:
                return events, None
        if answer is None:
            return events, None
        self.is_over = answer.verdict in ("right", "risky")
        return events if self.is_over and self.exercise.goal == "clear" else [], answer

    def _set_up(self) -> None:
        board, exercise = self.board, self.exercise
        board.cover(board.grid.everything ^ board.covered)
        board.uncover(board.grid.everything ^ exercise.covered)
        board.flags, self.state.clicks = exercise.flags, Clicks()
        if exercise.first is None:  # the rules treat a game without moves as not yet begun
            cells = members(exercise.area & board.grid.everything)
            self.state.moves[:] = [Move(0, cells[len(cells) // 2], (), ())]

    def _flagged(self, cell: Cell) -> Answer | None:
        odds = self.coach.odds
        if has(self.exercise.flags, cell):
            return None
        if has(odds.mines & self.exercise.area, cell):
            return Answer("right", cell)
        self.board.flags ^= 1 << cell
        if has(odds.mines, cell):
            return Answer("elsewhere", cell)
        return Answer("safe" if has(odds.safe, cell) else "unproved", cell)

    def _opened(self, move: Move) -> Answer | None:
        goal, odds, chosen = self.exercise.goal, self.coach.odds, set_of(move.chosen)
        risked = 0 if move.cell == self.exercise.first else chosen & ~odds.safe
        cell = max(members(risked or chosen), key=odds.chance)
        if not risked and (goal in ("clear", "fewest") or (goal == "chord" and move.is_chord)):
            return self._played_on(cell)
        self.state.moves.pop()
        self.board.cover(set_of(move.opened))
        if goal == "guess":
            return Answer("right" if cell in self.exercise.good_guesses(odds) else "risky", cell)
        if risked:
            return Answer("mine" if has(odds.mines, cell) else "unproved", cell)
        if goal in ("chord", "mine"):
            return Answer("no-chord" if goal == "chord" else "no-flag", cell)
        if not chosen & self.exercise.area:
            return Answer("elsewhere", cell)
        self.board.uncover(chosen)  # without its opening, which would hide why it was safe
        return Answer("right", cell)

    def _played_on(self, cell: Cell) -> Answer | None:
        goal, plan, answer = self.exercise.goal, self.exercise.plan, None
        if goal == "chord" or self.board.is_cleared:
            answer = Answer("right", cell)
        if goal == "fewest" and plan and not plan.targets & self.board.covered:
            answer = Answer("right" if self.state.clicks.total <= plan.length else "too-many", cell)
            if answer.is_miss:
                self._set_up()
        self.coach = Coach(self.board.position(), self.board.flags)
        return answer
