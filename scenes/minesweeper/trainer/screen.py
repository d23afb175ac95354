"""The trainer's own screen: My mistakes and the statistics."""

from engine.shell.canvas import SMALL, TITLE
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Cell,
    Choice,
    Column,
    Heading,
    Label,
    Row,
    Screen,
    Space,
    Table,
    Widget,
    nothing_yet,
    page,
)
from games.minesweeper.trainer.advice import Deck
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.logbook import now
from scenes.minesweeper.trainer.mistakes import AT_A_TIME, Mistakes
from scenes.minesweeper.trainer.report import Report
from scenes.minesweeper.trainer.survey import Survey

_TABS = ("mistakes", "report")


class TrainerScreen(Screen):
    game = "minesweeper"
    frame_rate = 20

    def __init__(self, context: Context, tab: str = _TABS[0]) -> None:
        super().__init__(context)
        self.survey, self._tab = Survey(context), tab

    @property
    def is_moving(self) -> bool:
        return self.survey.is_busy

    def enter(self) -> None:
        super().enter()
        self.survey.start()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self.survey.update():
            self.refresh()

    def build(self) -> Widget:
        t, totals = self.context.t, self.survey.totals
        names = {tab: t(f"trainer.tab.{tab}") for tab in _TABS}
        if totals and totals.deck.due:
            names["mistakes"] = t("trainer.tab.mistakes-due", count=len(totals.deck.due))
        views = (self._mistakes, Report(self, self.survey).build)
        body = views[_TABS.index(self._tab)]().sized(grow=1)
        tabs = Choice(names, self._tab, self.setter("_tab"))
        return page(self, t("trainer.title"), body, beside=tabs.sized(340, 38))

    def _mistakes(self) -> Widget:
        t, survey = self.context.t, self.survey
        deck = survey.totals.deck if survey.totals else Deck([], [], 0)
        if not any(deck):
            empty = nothing_yet(self, "minesweeper/trainer", t("trainer.mistakes.empty"))
            return Column(Space() if survey.is_busy else empty, survey.bar())
        muted = self.context.canvas.theme.muted
        counts = {"due": len(deck.due), "waiting": len(deck.waiting), "learnt": deck.learnt}
        figures = [
            Column(
                Label(f"{count:,}", TITLE, align="center"),
                Label(t(f"trainer.mistakes.{key}"), SMALL, muted, "center"),
                gap=0,
            ).sized(grow=1)
            for key, count in counts.items()
        ]

        def practise(first: int = 0) -> None:
            self.go(Push(Mistakes(self.context, deck.due[first:])))

        name = t("trainer.mistakes.practise", count=min(len(deck.due), AT_A_TIME))
        begin = Button(name, practise, "play", kind="primary").sized(240, 46) if deck.due else None
        empty_text = t("trainer.mistakes.all-learnt")
        if deck.waiting:
            empty_text = t("trainer.mistakes.none-due", wait=text.wait(t, deck.waiting[0], now()))

        def cells(index: int) -> list[Cell]:
            mistake, card, made = deck.due[index]
            return [
                Cell(t.moment(made)),
                Cell(t(f"trainer.mistakes.{'loss' if mistake.was_fatal else 'lucky'}")),
                Cell(f"{mistake.width}×{mistake.height}", muted),
                Cell(str(card.tries if card else 0), muted),
            ]

        columns = {"when": 2, "what": 2, "board": 1, "tries": 1}
        headings = [Heading(t(f"trainer.mistakes.{key}"), share) for key, share in columns.items()]
        return Column(
            Row(*figures, begin, pad=14, panel=True),
            Table(headings, len(deck.due), cells, activate=practise, empty=empty_text),
            survey.bar() or Label(t("trainer.mistakes.note"), SMALL, muted, wrap=True),
        )
