"""A lesson of the course."""

from collections.abc import Callable

import assets
from engine.run import fresh_seed
from engine.shell.canvas import CAPTION, Canvas, Style
from engine.shell.context import Context
from engine.shell.scene import Home, Push, Replace, Route
from engine.widgets import Column, Drawing, Icon, Label, Scroll, Space, Widget
from games.minesweeper.options import LESSON
from games.minesweeper.trainer import course
from games.minesweeper.trainer.drills import Skill
from games.minesweeper.trainer.exercise import Exercise
from games.minesweeper.trainer.ladder import COURSE, SKILLS
from games.rng import Rng, derive
from scenes.minesweeper import actions
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.diagrams import diagram
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.practice import Exit, Practice
from scenes.places import NewGame
from scenes.play.celebration import Celebration

_RULES = ("numbers", "chords", "clicking")
"""These are told before the first try, since nobody could work them out."""
_IDEA = Style(14)


def route_to(context: Context, stop: str, how: type[Push | Replace] = Push) -> Route:
    """To a lesson, or to the game that ends a part of the course."""
    for skill in SKILLS:
        if skill == stop:
            return how(Lesson(context, skill))
    return Home(NewGame("minesweeper", next(s.setup for s in COURSE.steps if s.name == stop)))


class Lesson(Practice):
    def __init__(self, context: Context, skill: Skill) -> None:
        super().__init__(context, course.length(skill))
        self.skill, self.seed = skill, fresh_seed()
        self._ends_course = False
        self._celebration: Celebration | None = None

    @property
    def is_moving(self) -> bool:
        return bool(self._celebration) or super().is_moving

    @property
    def praise(self) -> str:
        t = self.context.t
        if self._ends_course:
            return t("play.ladder-done", name=t(f"home.way.{COURSE.name}"))
        return super().praise

    def advance(self) -> None:
        super().advance()
        if self._ends_course:
            self._celebration = Celebration(self.context, "ladder")

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._celebration and not self._celebration.goes_on(elapsed):
            self._celebration = None
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._celebration:
            self._celebration.draw(canvas, canvas.area, "")

    def title(self) -> str:
        t, number = self.context.t, SKILLS.index(self.skill) + 1
        return t("trainer.lesson", number=number, name=text.name(t, self.skill))

    def exercise(self, index: int, cancelled: Callable[[], bool]) -> Exercise:
        return course.exercise(self.skill, index, Rng(derive(self.seed, index)), assets, cancelled)

    def card(self) -> list[Widget]:
        t, label = self.context.t, self.context.keys.label
        has_tried = self.results or (self.board and not self.board.is_clean)
        if has_tried or self.skill in _RULES:
            idea = t(
                f"trainer.idea.{self.skill}", flag=label(actions.FLAG), open=label(actions.OPEN)
            )
            words = Scroll(
                Column(*(Label(line, _IDEA, wrap=True) for line in idea.splitlines()), gap=8)
            )
            return [Drawing(diagram(self.context, self.skill)).sized(height=96), words]
        return [
            Space(),
            Icon("help", 56, self.accent),
            Label(t("trainer.try-first"), CAPTION, self.accent, "center"),
            Label(t("trainer.try-first-note"), _IDEA, align="center", wrap=True),
            Space(),
        ]

    def ended(self, is_clean: bool) -> None:
        if len(self.results) == self.length:
            left = {step.name for step in COURSE.steps} - self.logbook.done()
            self._ends_course = left == {self.skill}
            self.logbook.finish(self.skill)

    def exits(self) -> list[Exit]:
        t, context, skill = self.context.t, self.context, self.skill

        def way(name: str, route: Route, icon: str) -> Exit:
            return Exit(name, lambda: self.go(route), icon)

        ways = [way(t("trainer.drill-this"), Replace(Drill(context, skill)), "clock")]
        if (at := self.logbook.progress().after(COURSE.step_at(LESSON + skill) or 0)) is not None:
            stop = COURSE.steps[at].name
            ways.insert(0, way(text.next_up(t, stop), route_to(context, stop, Replace), "play"))
        if not self.went_well:
            ways.insert(0, way(t("trainer.again"), route_to(context, skill, Replace), "restart"))
        return ways
