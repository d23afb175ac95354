"""A hint as the player goes through it: whether there is a safe cell, where, and then why."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.language import Translator
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.context import Context
from engine.widgets import Button, Icon, Label, Widget
from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, Cells, has
from games.minesweeper.solver.coach import Hint
from games.minesweeper.solver.patterns import pattern_of
from games.minesweeper.solver.review import Guess
from scenes.minesweeper import actions, text
from scenes.minesweeper.coach import marks
from scenes.minesweeper.coach.text import on_screen
from scenes.minesweeper.hud.parts import speech
from scenes.minesweeper.render.board import BoardView
from scenes.minesweeper.render.marks import box

WHETHER, WHERE = -2, -1
"""The degrees of help that come before a proof's step 0."""


@dataclass
class Explanation:
    position: BoardPosition
    hint: Hint
    step: int = 0
    flags: Cells = 0
    """The player's, right or wrong."""
    guess: Guess | None = None
    """The player's move, if this explains why that was a mistake."""

    @property
    def length(self) -> int:
        return max(len(self.hint.steps), 1)

    @property
    def is_at_end(self) -> bool:
        return self.step + 1 == self.length

    @property
    def focus(self) -> Cell | None:
        """The cell that should be in sight."""
        numbers = self.hint.steps[self.step].numbers if self.hint.steps and self.step >= 0 else ()
        return None if self.step == WHETHER else numbers[0] if numbers else self.hint.cell

    def turn(self, steps: int) -> None:
        self.step = min(max(self.step + steps, min(self.step, 0)), self.length - 1)
        if self.step == WHERE and not self.hint.steps:
            self.step = 0  # to say where a guess is would be all of it

    def words(self, t: Translator, *, leads: bool = True) -> str:
        """`leads` begins the proof of a mistake with a word on what kind it was."""
        hint = self.hint
        is_wrong_flag = bool(hint.steps) and not hint.chance and has(self.flags, hint.cell)
        if self.step == WHETHER and not hint.steps:
            return t(f"coach.degree.{'guess' if hint.is_exact else 'guess-estimate'}")
        if self.step == WHETHER:
            return t(f"coach.degree.{'wrong-flag' if is_wrong_flag else 'safe'}")
        if self.step == WHERE:
            pattern = t(f"coach.pattern.{pattern_of(self.position, hint)}")
            return t("coach.degree.area", pattern=pattern)
        if self.guess and self.guess.better is not None:
            chance, best = map(text.percent, (self.guess.chance, hint.chance))
            return t("coach.lead.poor", chance=chance, best=best)
        words = on_screen(t, self.position, hint)[self.step]
        if leads and self.guess and hint.steps and not self.step:
            key = "certain" if hint.chance else "needless"
            key = "wrong-flag" if self.guess.verdict == "wrong-flag" else key
            lead = t(f"coach.lead.{key}", chance=text.percent(self.guess.chance))
            words = text.joined(t, lead, words)
        if self.is_at_end and is_wrong_flag:
            return text.joined(t, words, t("coach.hint.unflag"))
        return words

    def draw(self, canvas: Canvas, view: BoardView) -> None:
        if self.step == WHERE:
            marks.area(canvas, view, self.hint.cells(self.position.grid))
        elif self.step != WHETHER:
            marks.explanation(canvas, view, self.hint, self.step)
        if self.step >= 0 and self.hint.steps:
            marks.needs(canvas, view, self.position, self.hint.steps[self.step])
        if self.guess:
            box(canvas, view, self.guess.cell, view.tiles.colours["risky"])

    def row(
        self, context: Context, turn: Callable[[int], None], *, leads: bool = True
    ) -> list[Widget]:
        """The words and their buttons, for a strip."""
        t, accent = context.t, context.canvas.theme.palette("minesweeper")["accent"]
        bulb, words = Icon("bulb", 24, accent), speech(context, self.words(t, leads=leads))
        if self.step < 0:
            name = t(f"coach.degree.ask-{'where' if self.step == WHETHER else 'why'}")
            more = Button(name, lambda: turn(1), "right", tip=context.keys.tip(name, actions.HINT))
            return [bulb, words, more.sized(height=42)]
        if self.length == 1:
            return [bulb, words]
        back, on = t("coach.status.previous"), t("coach.status.next")
        on = context.keys.tip(on, actions.HINT)
        return [
            Label(f"{self.step + 1}/{self.length}", CAPTION, accent),
            words,
            Button("", lambda: turn(-1), "left", tip=back, enabled=self.step > 0).sized(34, 42),
            Button("", lambda: turn(1), "right", tip=on, enabled=not self.is_at_end).sized(34, 42),
        ]
