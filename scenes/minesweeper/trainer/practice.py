"""The screen that lessons, drills and mistakes share: one exercise after another."""

from abc import abstractmethod
from collections.abc import Callable
from typing import NamedTuple

from engine.shell.canvas import CAPTION, HEADING, TITLE
from engine.shell.context import Context
from engine.shell.events import Input, Interrupted, Key, Move
from engine.shell.job import LatestJob
from engine.shell.sounds import NOTICE, Sound, melody
from engine.ticker import SECOND
from engine.widgets import Button, Column, Drawing, Icon, Label, Row, Screen, Space, Widget
from games.minesweeper.trainer.exercise import Answer, Attempt, Exercise
from scenes.minesweeper import actions
from scenes.minesweeper import text as figures
from scenes.minesweeper.hud.parts import speech, tool
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.board import ExerciseBoard
from scenes.minesweeper.trainer.logbook import Logbook

_RIGHT: Sound = melody(659, 988, step=0.07, ring=0.25, gain=0.5)
_CARD_WIDTH = 250
_STRIP_HEIGHT = 76


class Exit(NamedTuple):
    name: str
    take: Callable[[], None]
    icon: str


class Practice(Screen):
    game = "minesweeper"

    def __init__(self, context: Context, length: int | None) -> None:
        """Without a length it goes on for ever."""
        super().__init__(context)
        self.logbook, self.length = Logbook(context.store), length
        self.board: ExerciseBoard | None = None
        self.results: list[bool] = []
        """For each exercise that is over, whether it was solved with no miss and no help."""
        self.is_finished = False
        self._elapsed = 0
        self._is_away = False
        self._coming: LatestJob[Attempt] = LatestJob()

    @abstractmethod
    def title(self) -> str: ...

    @abstractmethod
    def exercise(self, index: int, cancelled: Callable[[], bool]) -> Exercise:
        """Called in the background, while the one before is on the screen."""

    @abstractmethod
    def card(self) -> list[Widget]:
        """What stands beside the board."""

    @abstractmethod
    def ended(self, is_clean: bool) -> None:
        """An exercise is over, and has been added to the results."""

    def exits(self) -> list[Exit]:
        """Where to go after the last exercise, the best first."""
        return []

    @property
    def ms(self) -> int:
        """The time spent on this exercise."""
        return self._elapsed * 1000 // SECOND

    @property
    def is_solving(self) -> bool:
        return self.board is not None and not self.board.attempt.is_over

    @property
    def went_well(self) -> bool:
        return 2 * sum(self.results) > len(self.results)

    @property
    def praise(self) -> str:
        """The headline after the last exercise."""
        return self.context.t("trainer.done" if self.went_well else "trainer.finished")

    @property
    def takes_keys(self) -> bool:
        return not self.is_solving

    @property
    def is_moving(self) -> bool:
        return self.board.is_moving if self.board else not self.is_finished

    def enter(self) -> None:
        super().enter()
        if not (self.board or self.results or self._coming.is_running):
            self._prepare(0)

    def close(self) -> None:
        self._coming.clear()

    def advance(self) -> None:
        self.board, self.is_finished = None, len(self.results) == self.length
        self._take_up()
        self.refresh(refocus=True)

    def begin_frame(self, elapsed: int) -> None:
        if self.is_solving and not self._is_away:
            self._elapsed += elapsed

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self._take_up()
        if self.board:
            self.board.update(elapsed / SECOND)

    def on_input(self, event: Input) -> None:
        self._is_away = isinstance(event, Interrupted) or (
            self._is_away and isinstance(event, Move)
        )
        if self.board and self.context.keys.pressed(event, actions.HINT):
            self.board.help()
            self.refresh()
        elif self.board and not (isinstance(event, Key) and event.intent == "back"):
            self.board.handle(event)
        else:
            super().on_input(event)

    def build(self) -> Widget:
        t = self.context.t
        back = Button("", self.back, "back", tip=t("common.back")).sized(42, 42)
        heading = Row(back, Label(self.title(), HEADING).sized(grow=1), self._pips())
        if self.is_finished:
            return Column(heading, self._ending(), gap=10, pad=12)
        field = Drawing(self.board.draw) if self.board else Space()
        side = Column(self._counter(), *self.card(), self._next(), gap=10, pad=14, panel=True)
        strip = Row(*self._strip(), gap=8, pad=8, panel=True).sized(height=_STRIP_HEIGHT)
        body = Row(field, side.sized(_CARD_WIDTH)).sized(grow=1)
        return Column(heading, body, strip, gap=10, pad=12)

    def _prepare(self, index: int) -> None:
        def work(cancelled: Callable[[], bool]) -> Attempt:
            return Attempt(self.exercise(index, cancelled), cancelled)

        self._coming.clear()
        if index != self.length:
            self._coming.start(work)

    def _take_up(self) -> None:
        self._coming.poll()
        if self.board is None and (attempt := self._coming.result):
            self.board, self._elapsed = ExerciseBoard(self.context, attempt, self._changed), 0
            self._prepare(len(self.results) + 1)
            self.refresh()

    def _changed(self) -> None:
        assert self.board is not None
        attempt, answer = self.board.attempt, self.board.answer
        if answer and not attempt.board.is_cleared:
            self.context.audio.play(_RIGHT if answer.verdict == "right" else NOTICE)
        if attempt.is_over:
            self.results.append(self.board.is_clean)
            self.ended(self.board.is_clean)
        self.refresh(refocus=attempt.is_over)

    def _pips(self) -> Widget | None:
        """A mark for each exercise: right at once, right in the end, or still to come."""
        if self.length is None:
            return None
        theme = self.context.canvas.theme
        pips = [
            Icon("check", 20, theme.good) if clean else Icon("bulb", 20, theme.gold)
            for clean in self.results
        ]
        waiting = [Icon("minus", 20, theme.muted) for _ in range(self.length - len(pips))]
        return Row(*pips, *waiting, gap=2, pad=8, panel=True).sized(height=38)

    def _counter(self) -> Widget:
        t, board = self.context.t, self.board
        left = t("trainer.mines-left", count=board.attempt.board.mines_left) if board else ""
        icon = Icon("minesweeper/mine", 20, self.accent)
        return Row(Space(), icon, Label(left, CAPTION), Space(), gap=6)

    def _next(self) -> Widget:
        t, is_over = self.context.t, self.board is not None and not self.is_solving
        return Button(t("trainer.next"), self.advance, "right", kind="primary", enabled=is_over)

    def _strip(self) -> list[Widget]:
        context, board = self.context, self.board
        if board is None:
            return []
        t, theme, answer = context.t, context.canvas.theme, board.answer
        hint = [tool(context, actions.HINT, lambda _: board.help(), "bulb")] * self.is_solving
        if shown := board.explanation:
            row = shown.row(context, shown.turn)
            if not self.is_solving:
                return [Icon("check", 26, theme.good), *row[shown.length == 1 :]]
            return row + hint * shown.is_at_end
        words = [self._verdict(board, answer)] if answer else []
        if board.shows_solution and (plan := board.exercise.plan):
            words.append(text.plan(t, plan, board.attempt.board.flags))
        elif board.shows_solution:
            words.append(text.estimate(t, board.attempt, board.best_guess))
        icon = Icon("minesweeper/trainer", 26, self.accent)
        if answer and answer.verdict == "right":
            icon = Icon("check", 26, theme.good)
        elif answer and answer.is_miss:
            icon = Icon("close", 26, theme.danger)
        if answer and answer.verdict in ("mine", "safe"):
            tip = context.keys.tip(t("trainer.why"), actions.HINT)
            hint = [Button(t("trainer.why"), board.help, "bulb", tip=tip).sized(height=42)]
        return [icon, speech(context, figures.joined(t, *words) or self._task(board)), *hint]

    def _task(self, board: ExerciseBoard) -> str:
        exercise, label = board.exercise, self.context.keys.label
        is_unopened = exercise.first is not None and not board.attempt.state.moves
        return self.context.t(
            f"trainer.task.{'begin' if is_unopened else exercise.goal}",
            flag=label(actions.FLAG),
            open=label(actions.OPEN),
            clicks=exercise.plan and exercise.plan.length,
        )

    def _verdict(self, board: ExerciseBoard, answer: Answer) -> str:
        attempt, goal = board.attempt, board.exercise.goal
        return self.context.t(
            f"trainer.right.{goal}"
            if answer.verdict == "right"
            else f"trainer.wrong.{answer.verdict}",
            chance=figures.percent(attempt.coach.odds.chance(answer.cell)),
            count=attempt.state.clicks.total,
        )

    def _ending(self) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        score = t("trainer.score", clean=sum(self.results), total=len(self.results))
        ways, went_well = (
            [*self.exits(), Exit(t("common.back"), self.back, "back")],
            self.went_well,
        )
        buttons = [
            Button(*way, kind="plain" if index else "primary") for index, way in enumerate(ways)
        ]
        return Column(
            Space(),
            Icon("trophy", 72, theme.gold) if went_well else Icon("check", 72, theme.muted),
            Label(self.praise, TITLE, align="center"),
            Label(score, colour=theme.muted, align="center"),
            *(button.sized(380, 46) for button in buttons),
            Space(),
            gap=14,
            pad=16,
            panel=True,
        ).sized(grow=1)
