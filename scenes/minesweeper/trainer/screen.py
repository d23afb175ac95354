"""The trainer's own screen: the course, the drills, My mistakes and the statistics."""

from functools import partial

from engine.shell.canvas import CAPTION, SMALL, STRONG, TITLE
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Cell,
    Choice,
    Column,
    Heading,
    Icon,
    Label,
    ProgressBar,
    Row,
    Screen,
    Space,
    Table,
    Tile,
    Widget,
    nothing_yet,
    page,
    rows_of,
)
from games.minesweeper.trainer import course
from games.minesweeper.trainer.advice import Deck
from games.minesweeper.trainer.drills import Skill
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.diagrams import diagram
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.lesson import route_to
from scenes.minesweeper.trainer.logbook import now
from scenes.minesweeper.trainer.mistakes import AT_A_TIME, Mistakes
from scenes.minesweeper.trainer.report import Report
from scenes.minesweeper.trainer.survey import Survey

_TABS = ("course", "drills", "mistakes", "report")
_DRILLS_ACROSS = 5


class TrainerScreen(Screen):
    game = "minesweeper"
    frame_rate = 20

    def __init__(self, context: Context, tab: str = _TABS[0]) -> None:
        super().__init__(context)
        self.survey, self._tab = Survey(context), tab
        self._done: set[str] = set()

    @property
    def is_moving(self) -> bool:
        return self.survey.is_busy

    def enter(self) -> None:
        super().enter()
        self._done = self.survey.logbook.done()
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
        views = (self._course, self._drills, self._mistakes, Report(self, self.survey).build)
        body = views[_TABS.index(self._tab)]().sized(grow=1)
        tabs = Choice(names, self._tab, self.setter("_tab"))
        return page(self, t("trainer.title"), body, beside=tabs.sized(510, 38))

    def _open(self, stop: str) -> None:
        self.go(route_to(self.context, stop))

    def _course(self) -> Widget:
        t, done, stop = self.context.t, self._done, course.next_stop(self._done)
        count, total = len(done.intersection(course.COURSE)), len(course.COURSE)
        state = t(
            "trainer.course.state" if stop else "trainer.course.done", done=count, total=total
        )
        words = Column(Label(state, STRONG), ProgressBar(lambda: count / total), gap=6)
        onward = None
        if stop:
            onward = Button(
                text.next_up(t, stop), partial(self._open, stop), "play", kind="primary"
            )
            onward.sized(height=44).focus_first()
        parts = (self._part(part, stop).sized(grow=1) for part in course.PARTS)
        top = Row(words.sized(grow=1), onward, gap=24, pad=14, panel=True)
        return Column(top, Row(*parts).sized(grow=1))

    def _part(self, part: course.Part, following: str | None) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme

        def line(stop: str) -> Widget:
            skill = next((skill for skill in part.lessons if skill == stop), None)
            picture = diagram(self.context, skill) if skill else Icon("trophy", 26, theme.gold)
            colour = self.accent if stop == following else None
            content = Row(
                Column(picture.sized(grow=1)).sized(60),
                Label(text.name(t, stop), CAPTION, colour, wrap=True).sized(grow=1),
                Icon("check", 20, theme.good) if stop in self._done else None,
                gap=10,
                pad=8,
            )
            tile = Tile(content, partial(self._open, stop))
            tile.name = stop
            return tile.sized(grow=1)

        longest = max(len(other.lessons) for other in course.PARTS)
        return Column(
            Label(t(f"trainer.course.{part.level}"), CAPTION, theme.muted),
            *map(line, part.lessons),
            line(part.level),
            *(Space() for _ in range(longest - len(part.lessons))),
            gap=6,
        )

    def _drills(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted

        def tile(skill: Skill) -> Widget:
            usual = self.survey.logbook.drilled(skill).median_ms
            content = Column(
                diagram(self.context, skill),
                Label(text.name(t, skill), CAPTION, align="center", wrap=True).sized(height=38),
                Label(" " if usual is None else text.seconds(t, usual), SMALL, muted, "center"),
                gap=0,
                pad=10,
            )
            tile = Tile(content, lambda: self.go(Push(Drill(self.context, skill))))
            tile.name = skill
            return tile.sized(grow=1)

        tiles = [*map(tile, course.SKILLS)]
        tiles += [Space() for _ in range(-len(tiles) % _DRILLS_ACROSS)]
        rows = (Row(*row, gap=8).sized(grow=1) for row in rows_of(_DRILLS_ACROSS, tiles))
        return Column(Label(t("trainer.drills-note"), SMALL, muted, wrap=True), *rows, gap=8)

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
