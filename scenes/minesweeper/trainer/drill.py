"""A drill: one skill, against the clock, for as long as the player likes."""

from collections.abc import Callable

from engine.run import fresh_seed
from engine.shell.canvas import SMALL, STRONG, TITLE
from engine.shell.context import Context
from engine.ticker import SECOND
from engine.widgets import Drawing, Label, Row, Space, Widget
from games.minesweeper.trainer.drills import Skill, drill
from games.minesweeper.trainer.exercise import Exercise
from games.rng import Rng, derive
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.diagrams import diagram
from scenes.minesweeper.trainer.practice import Practice

_SHOWN = SECOND * 6 // 10
"""How long a right answer stays before the next position comes by itself."""


class Drill(Practice):
    frame_rate = 30

    def __init__(self, context: Context, skill: Skill) -> None:
        super().__init__(context, None)
        self.skill, self.seed = skill, fresh_seed()
        self.record = self.logbook.drilled(skill)
        self.streak = 0
        self._next_in: int | None = None

    @property
    def is_moving(self) -> bool:
        return super().is_moving or self.is_solving or self._next_in is not None

    def title(self) -> str:
        return self.context.t("trainer.drill", name=text.name(self.context.t, self.skill))

    def exercise(self, index: int, cancelled: Callable[[], bool]) -> Exercise:
        return drill(self.skill, Rng(derive(self.seed, index)), cancelled=cancelled)

    def card(self) -> list[Widget]:
        t, muted = self.context.t, self.context.canvas.theme.muted
        figures = {
            "right": f"{sum(self.results)}/{len(self.results)}",
            "streak": str(self.streak),
            "longest": str(self.record.longest_streak),
            "usual": text.seconds(t, self.record.median_ms),
        }
        return [
            Drawing(diagram(self.context, self.skill)).sized(height=80),
            Label(lambda: text.seconds(t, self.ms), TITLE, self.accent, "center"),
            *(
                Row(
                    Label(t(f"trainer.figure.{key}"), SMALL, muted).sized(grow=1),
                    Label(value, STRONG),
                )
                for key, value in figures.items()
            ),
            Space(),
        ]

    def ended(self, is_clean: bool) -> None:
        self.streak = self.streak + 1 if is_clean else 0
        self.record = self.record.after(self.ms if is_clean else None, self.streak)
        self.logbook.keep_drill(self.skill, self.record)
        # A guess's odds are the point of it, and take longer to read.
        self._next_in = _SHOWN if is_clean and self.skill != "guessing" else None

    def advance(self) -> None:
        self._next_in = None
        super().advance()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._next_in is not None:
            self._next_in -= min(elapsed, SECOND // 10)
            if self._next_in <= 0:
                self.advance()
