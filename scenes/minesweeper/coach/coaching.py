"""The coach's state during a game: hints, the odds overlay, and the review of a finished game."""

from collections.abc import Callable, Iterator, Sequence
from functools import partial

from engine.shell.job import LatestJob
from engine.shell.keymap import Action
from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, set_of
from games.minesweeper.options import Options
from games.minesweeper.solver.coach import Coach, Hint
from games.minesweeper.solver.odds import Odds, odds
from games.minesweeper.solver.puzzle import Puzzle
from games.minesweeper.solver.review import Guess, guesses, last_guess
from games.minesweeper.state import Ended, Move, State, Undone
from games.protocol import Event
from scenes.minesweeper import actions, sounds
from scenes.minesweeper.camera import Camera
from scenes.minesweeper.coach.explanation import WHETHER, Explanation
from scenes.stage import Host


def last_position(state: State) -> BoardPosition:
    """The position as it stands, or as it stood before a fatal move."""
    position = state.board.position()
    if not state.is_lost:
        return position
    numbers = bytearray(position.numbers)
    for cell in state.moves[-1].opened:
        numbers[cell] = 0
    covered = position.covered | set_of(state.moves[-1].opened)
    return position._replace(covered=covered, numbers=bytes(numbers))


class Coaching:
    def __init__(self, host: Host[Options, State], camera: Camera) -> None:
        self._host, self._state, self._camera = host, host.run.state, camera
        self.explanation: LatestJob[Explanation] = LatestJob()
        self.odds: LatestJob[Odds] = LatestJob()
        self.verdict: LatestJob[Guess] = LatestJob()
        self.survived: LatestJob[list[Guess]] = LatestJob()
        """The needless guesses that did no harm."""
        self.reviewed = 0.0
        """The share of the moves that the review has been through."""
        self.revisited: Guess | None = None
        """The past move that the explanation is about."""
        self.shows_odds = False
        self.warning: Action | None = None
        """The help that has been asked for once, and will cost the game its rank."""
        self._jobs = (self.explanation, self.odds, self.verdict, self.survived)
        if self._state.is_over:
            self._review()

    @property
    def is_busy(self) -> bool:
        return any(job.is_running for job in self._jobs)

    def ask_hint(self, near: Cell) -> None:
        """Give a hint, or go on to its next step."""
        shown = self.explanation.result
        if shown and not shown.is_at_end:
            self.turn(1)
        elif shown:
            self.dismiss()
        elif guess := self.verdict.result:
            self.revisit(guess)
        elif not self._state.is_over and self._may_help(actions.HINT):
            position, flags = self._state.board.position(), self._state.board.flags

            def work(cancelled: Callable[[], bool]) -> Explanation | None:
                found = Coach(position, flags, cancelled).hint(near)
                return found and Explanation(position, found, WHETHER, flags)

            self.explanation.start(work)

    def toggle_odds(self) -> None:
        if self.shows_odds or self._may_help(actions.ODDS):
            self.shows_odds = not self.shows_odds
            self.odds.clear()
            self._update_odds()

    def revisit(self, guess: Guess) -> None:
        """Show why a cell was a mine, or else the safe cell or the best guess of that moment."""
        position, flags = guess.position, self._state.board.flags

        def work(cancelled: Callable[[], bool]) -> Explanation | None:
            if guess.better is None:
                coach = Coach(position, flags, cancelled)
                found = coach.explain(guess.cell) or coach.hint(guess.cell)
            else:
                found = Hint(guess.better, chance=guess.best_chance, lowest=guess.best_chance)
            return found and Explanation(position, found, 0, flags * guess.was_fatal, guess)

        self.explanation.clear()
        self.revisited = guess
        self.explanation.start(work)

    def turn(self, steps: int) -> None:
        if shown := self.explanation.result:
            shown.turn(steps)
            if shown.focus is not None:
                self._camera.reveal(shown.focus)
            self._host.refresh()

    def dismiss(self) -> None:
        self.warning = self.revisited = None
        self.explanation.clear()
        self._update_odds()

    def after_tick(self, events: Sequence[Event]) -> None:
        if any(isinstance(event, Move | Undone) for event in events):
            self.verdict.clear()
            self.survived.clear()
            if self.warning or self.is_busy or self.explanation.result or self.shows_odds:
                self.dismiss()
        if any(isinstance(event, Ended) for event in events):
            self.shows_odds = False
            self.odds.clear()
            self._review()

    def update(self) -> None:
        for job in self._jobs:
            if not job.poll():
                continue
            self._host.refresh()
            if job is self.explanation:
                self.turn(0)
                self._update_odds()
            elif job is self.verdict and (guess := self.verdict.result):
                self._explain_loss(guess)

    def close(self) -> None:
        for job in self._jobs:
            job.clear()

    def _may_help(self, action: Action) -> bool:
        """Help that would cost something is given only when it is asked for a second time."""
        host, state = self._host, self._state
        host.refresh()
        if state.is_over:
            return bool(state.moves)
        if not state.moves and (state.options.layout is None or state.options.marked is not None):
            return False  # the first cell is safe, and the strip says so
        if set(host.run.unranked) <= {"daily"} and self.warning != action:
            self.warning = action
            return False
        self.warning = None
        host.unrank("help")
        host.context.audio.play(sounds.HINT)
        return True

    def _explain_loss(self, guess: Guess) -> None:
        had_safe_cell = guess.best_chance == 0 and guess.verdict != "coin-toss"
        if guess.chance == 1 or had_safe_cell or guess.better is not None:
            self.revisit(guess)

    def _update_odds(self) -> None:
        self._host.refresh()
        if self.shows_odds:
            shown = self.explanation.result
            position = shown.position if shown else last_position(self._state)
            self.odds.start(lambda cancelled: odds(Puzzle.of(position), cancelled))

    def _review(self) -> None:
        board = self._state.board
        grid, mines, moves = board.grid, board.mines, tuple(self._state.moves)
        self.reviewed = 0

        def counted() -> Iterator[Move]:
            for done, move in enumerate(moves):
                self.reviewed = done / len(moves)
                yield move

        def needless(cancelled: Callable[[], bool]) -> list[Guess]:
            found = guesses(grid, mines, counted(), cancelled)
            return [guess for guess in found if guess.verdict == "needless" and not guess.was_fatal]

        if self._state.is_lost:
            self.verdict.start(partial(last_guess, grid, mines, moves))
        self.survived.start(needless)
