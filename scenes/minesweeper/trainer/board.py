"""An exercise's board: the game's own controls and tiles, with the answer and the help on it."""

from collections.abc import Callable

from pygame import Rect

from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Input
from games.minesweeper.commands import Action
from games.minesweeper.grid import Cell, first_of
from games.minesweeper.trainer.drills import rough_chance
from games.minesweeper.trainer.exercise import Answer, Attempt
from scenes.minesweeper import sounds
from scenes.minesweeper.camera import MARGIN
from scenes.minesweeper.coach import marks as coach_marks
from scenes.minesweeper.coach.explanation import WHERE, Explanation
from scenes.minesweeper.controls import MinesweeperControls
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.tilemap import TileMap


class ExerciseBoard:
    def __init__(self, context: Context, attempt: Attempt, changed: Callable[[], None]) -> None:
        self._context, self.attempt, self._changed = context, attempt, changed
        self.exercise = exercise = attempt.exercise
        self.view = BoardView(context, exercise.grid)
        self.controls = MinesweeperControls(context, attempt.state, self.view.camera, self._send)
        self.answer: Answer | None = None
        """The latest, until the player does something else."""
        self.explanation: Explanation | None = None
        self.shows_solution = False
        """For the goals that have a plan or odds in place of a proof."""
        self.is_clean = True
        """Whether there has been no miss and no help."""
        self._tile_map = TileMap()
        self._area = exercise.area & exercise.grid.everything
        # A margin shows that the board goes on, and completes the numbers at the area's edge.
        window = exercise.grid.spread(self._area)
        left, top = exercise.grid.place(first_of(window))
        right, bottom = exercise.grid.place(window.bit_length() - 1)
        self._window = Rect(left, top, right - left + 1, bottom - top + 1)

    @property
    def is_moving(self) -> bool:
        """A held button may become a long press."""
        return self.view.is_moving or self.attempt.state.mouse.left

    @property
    def best_guess(self) -> Cell:
        """Of the safest cells, the one that a player's estimate finds."""
        exercise, position = self.exercise, self.attempt.position

        def estimate(cell: Cell) -> float:
            need, size, _ = rough_chance(position, exercise.flags, cell)
            return need / size

        return min(exercise.good_guesses(self.attempt.coach.odds), key=estimate)

    def handle(self, event: Input) -> None:
        self.controls.handle(event)

    def update(self, seconds: float) -> None:
        self.view.update(seconds)
        self.controls.update(seconds)

    def help(self) -> None:
        """One degree more: why the last answer was wrong, then where to look, then the proof."""
        attempt, shown, answer = self.attempt, self.explanation, self.answer
        self.is_clean &= attempt.is_over
        if shown and not shown.is_at_end:
            shown.turn(1)
        elif attempt.is_over:
            return
        elif answer and answer.verdict in ("mine", "safe"):
            self._explain(answer.cell)
            self.answer = None
        elif self.exercise.goal in ("chord", "fewest", "guess"):
            self.answer, self.explanation, self.shows_solution = None, None, True
        elif hint := attempt.hint(self.controls.cursor):
            self.answer = None
            self.explanation = Explanation(attempt.position, hint, WHERE, attempt.board.flags)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        view, camera, attempt = self.view, self.view.camera, self.attempt
        camera.frame(canvas, area, self._window)
        shows_odds = self.exercise.goal == "guess" and attempt.is_over
        hovered = None if attempt.is_over else self.controls.hovered
        odds = attempt.coach.odds if shows_odds else None
        view.draw(canvas, self._tile_map.of(attempt.state, odds, hovered))
        overhang = 2 * canvas.px(MARGIN)
        with canvas.clipped(camera.view.inflate(overhang, overhang)):
            corners = first_of(self._area), self._area.bit_length() - 1
            coach_marks.dim_around(
                canvas, view, camera.rect(corners[0]).union(camera.rect(corners[1]))
            )
            self._draw_marks(canvas)
            if self.controls.shows_cursor and not attempt.is_over:
                marks.cursor(canvas, view, self.controls.cursor)

    def _draw_marks(self, canvas: Canvas) -> None:
        view, board, plan = self.view, self.attempt.board, self.exercise.plan
        colours = view.tiles.colours
        marks.first_cell(canvas, view, self.attempt.state)
        if plan and (self.exercise.goal == "fewest" or self.shows_solution):
            mines = plan.flags & ~board.flags if self.shows_solution else 0
            coach_marks.conclusions(canvas, view, mines, plan.targets & board.covered)
            for number in plan.chords if self.shows_solution else ():
                marks.ring(canvas, view, number, colours["lit"])
        elif self.shows_solution:
            marks.box(canvas, view, self.best_guess, colours["lit"])
            source = rough_chance(self.attempt.position, self.exercise.flags, self.best_guess)[2]
            if source is not None:
                marks.ring(canvas, view, source, colours["lit"])
        if self.explanation:
            self.explanation.draw(canvas, view)
        if (answer := self.answer) and answer.verdict != "too-many" and not board.is_cleared:
            colour = "safe" if answer.verdict == "right" else "risky" if answer.is_miss else "lit"
            marks.box(canvas, view, answer.cell, colours[colour])

    def _send(self, action: Action, *values: int) -> None:
        attempt = self.attempt
        events, answer = attempt.obey((action, 0, *values))
        self.view.react(attempt.state, events)
        sounds.play(self._context.audio, attempt.state, events)
        if not (events or answer):
            return
        if answer or self.explanation is None or self.explanation.position != attempt.position:
            self.answer, self.explanation = answer, None
        if answer:
            self.is_clean &= not answer.is_miss
            self.shows_solution |= answer.verdict == "too-many"
        if attempt.is_over:
            self.shows_solution = self.exercise.goal == "guess"
        if answer and attempt.is_over and self.exercise.goal in ("mine", "safe", "either"):
            self._explain(answer.cell)
        self._changed()

    def _explain(self, cell: Cell) -> None:
        if hint := self.attempt.coach.prove(1 << cell):
            self.explanation = Explanation(self.attempt.position, hint)
