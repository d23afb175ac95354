"""The ways into the trainer: from a game and from the statistics."""

from collections.abc import Callable, Sequence

from engine.shell.canvas import CAPTION
from engine.shell.job import LatestJob
from engine.shell.scene import Push
from engine.widgets import Button, Screen, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import Ended, State, Undone
from games.minesweeper.trainer.advice import Due
from games.minesweeper.trainer.findings import Findings
from games.minesweeper.trainer.ladder import COURSE, SKILLS
from games.protocol import Event
from scenes.cabinet import StatisticsTab
from scenes.minesweeper.trainer.logbook import Logbook, is_own
from scenes.minesweeper.trainer.mistakes import Mistakes
from scenes.minesweeper.trainer.report import Report
from scenes.minesweeper.trainer.search import findings_of, search_of
from scenes.minesweeper.trainer.survey import Survey
from scenes.places import GameHome
from scenes.stage import Host

_ICON = "minesweeper/trainer"


class TrainerLink:
    """The trainer during a game. When the game ends, it keeps the mistakes that were made."""

    def __init__(self, host: Host[Options, State]) -> None:
        self._host, self._context = host, host.context
        self._logbook = Logbook(host.context.store)
        self._done = self._logbook.done()
        self._findings: LatestJob[Findings] = LatestJob()
        """Leaving the game does not cancel it: the replay may be gone before a later search."""
        if not (search := search_of(host.context.store)).has_started:
            search.start()  # for the games that came in while no window was open

    @property
    def is_busy(self) -> bool:
        return self._findings.is_running

    def button(self) -> Button:
        """For the bar above the board."""
        return Button("", self._open, _ICON, tip=self._context.t("trainer.tip"))

    def offers(self) -> list[Widget]:
        """For the strip: the course for a newcomer, or the mistakes of a finished game."""
        t, state, findings = self._context.t, self._host.run.state, self._findings.result
        if not state.moves and not self._done:
            button = Button(t("trainer.learn"), self._open, _ICON)
        elif state.is_won and self._done & set(SKILLS) and self._is_next_stop():
            button = Button(t("trainer.go-on"), self._open, _ICON, style=CAPTION)
        elif findings and findings.mistakes:
            tip = t("trainer.practise-tip", count=len(findings.mistakes))
            button = Button(t("trainer.practise"), self._practise, _ICON, tip=tip, style=CAPTION)
        else:
            return []
        return [button.sized(height=42)]

    def after_tick(self, events: Sequence[Event]) -> None:
        state, entry = self._host.run.state, self._host.entry
        if any(isinstance(event, Undone) for event in events):
            self._findings = LatestJob()
        elif entry and is_own(entry) and any(isinstance(event, Ended) for event in events):
            board, moves = state.board, tuple(state.moves)

            def work(_: Callable[[], bool]) -> Findings:
                findings = findings_of(entry, board.grid, board.mines, moves)
                self._logbook.keep_findings(entry, findings)
                return findings

            self._findings.start(work)

    def update(self) -> None:
        if self._findings.poll():
            self._host.refresh()

    def _is_next_stop(self) -> bool:
        if not COURSE.counts(self._host.run.unranked):
            return False
        ahead = (step.name for step in COURSE.steps if step.name not in self._done)
        return self._host.run.options.size_name == next(ahead, None)

    def _open(self) -> None:
        self._host.go(Push(GameHome("minesweeper", COURSE.name)))

    def _practise(self) -> None:
        if findings := self._findings.result:
            card = self._logbook.card
            due = [Due(one, card(one), findings.date) for one in reversed(findings.mistakes)]
            self._host.go(Push(Mistakes(self._context, due)))


class ReportTab(StatisticsTab):
    def __init__(self, screen: Screen) -> None:
        self._screen, self._survey = screen, Survey(screen.context)
        self._is_started = False

    @property
    def title(self) -> str:
        return self._screen.context.t("trainer.report.title")

    @property
    def is_busy(self) -> bool:
        return self._survey.is_busy

    def build(self) -> Widget:
        if not self._is_started:
            self._is_started = True
            self._survey.start()
        return Report(self._screen, self._survey).build()

    def update(self) -> bool:
        return self._survey.update()
