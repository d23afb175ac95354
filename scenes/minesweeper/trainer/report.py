"""The trainer's statistics: why games are lost, what is slow, and what to practise next."""

from statistics import median_low

from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Cell,
    Column,
    Heading,
    Icon,
    Label,
    ProgressBar,
    Row,
    Screen,
    Scroll,
    Space,
    Table,
    Widget,
    nothing_yet,
)
from games.minesweeper.solver.patterns import PATTERNS
from games.minesweeper.trainer.advice import Form, advise
from games.minesweeper.trainer.drills import Skill
from games.minesweeper.trainer.findings import BAD_LUCK, CAUSES, Cause
from scenes.minesweeper.trainer import text
from scenes.minesweeper.trainer.drill import Drill
from scenes.minesweeper.trainer.lesson import route_to
from scenes.minesweeper.trainer.survey import Survey, Totals


class Report:
    def __init__(self, screen: Screen, survey: Survey) -> None:
        self._screen, self._context, self._survey = screen, screen.context, survey

    def build(self) -> Widget:
        totals, bar = self._survey.totals, self._survey.bar()
        if totals is None or not totals.form.games:
            advice = self._context.t("trainer.report.empty")
            empty = Space() if self._survey.is_busy else nothing_yet(self._screen, "chart", advice)
            return Column(empty, bar).sized(grow=1)
        halves = Row(
            self._losses(totals).sized(grow=1), self._patterns(totals.form).sized(grow=1.7)
        )
        return Column(self._advice(totals.form), halves.sized(grow=1), bar).sized(grow=1)

    def _advice(self, form: Form) -> Widget | None:
        context, done = self._context, self._survey.logbook.done()
        if (advice := advise(form, done)) is None:
            return None
        t, (skill, reason) = context.t, advice
        usual = next((ms for pattern, ms in form.median_ms.items() if pattern == skill), None)
        why = t(
            f"trainer.report.because.{reason}",
            count=form.losses[skill],
            time=text.seconds(t, usual),
        )
        words = Column(
            Label(t("trainer.report.next", name=text.name(t, skill)), STRONG),
            Label(why, SMALL, context.canvas.theme.muted),
            gap=0,
        )
        if skill in done:
            button = Button(t("trainer.report.drill"), lambda: self._drill(skill), "clock")
        else:
            route = route_to(context, skill)
            button = Button(t("trainer.report.learn"), lambda: self._screen.go(route), "play")
        icon = Icon("minesweeper/trainer", 30, self._screen.accent)
        return Row(icon, words.sized(grow=1), button.sized(height=40), pad=10, panel=True)

    def _drill(self, skill: Skill) -> None:
        self._screen.go(Push(Drill(self._context, skill)))

    def _losses(self, totals: Totals) -> Widget:
        t, theme, causes = self._context.t, self._context.canvas.theme, totals.form.causes
        lost = causes.total()

        def line(cause: Cause) -> Widget:
            colour = theme.muted if cause in BAD_LUCK else theme.text
            name = Label(t(f"trainer.loss.{cause}"), SMALL, colour).sized(grow=1)
            bar = ProgressBar(lambda: causes[cause] / max(lost, 1))
            return Column(Row(name, Label(str(causes[cause]), CAPTION, colour)), bar, gap=2)

        notes = [t("trainer.report.lost", lost=lost, count=totals.form.games)]
        if losses := [game.figures for game in totals.losses if game.figures.get("bbbv")]:
            ms = median_low(int(one.get("time_ms") or 0) for one in losses)
            share = median_low((one.get("bbbv_solved") or 0) / (one["bbbv"] or 1) for one in losses)
            notes.append(
                t("trainer.report.typical", time=text.seconds(t, ms), share=f"{share:.0%}")
            )
        body = Column(
            Label(t("trainer.report.why"), CAPTION, self._screen.accent),
            *map(line, CAUSES),
            *(Label(note, SMALL, theme.muted, wrap=True) for note in notes),
            gap=7,
        )
        return Column(Scroll(body), pad=14, panel=True)

    def _patterns(self, form: Form) -> Widget:
        t, theme, logbook = self._context.t, self._context.canvas.theme, self._survey.logbook
        drilled = {pattern: logbook.drilled(pattern).median_ms for pattern in PATTERNS}

        def cells(index: int) -> list[Cell]:
            pattern = PATTERNS[index]
            is_slowest = pattern == form.slowest
            pace = text.seconds(t, form.median_ms.get(pattern))
            return [
                Cell(text.name(t, pattern)),
                Cell(pace, theme.gold if is_slowest else None, bold=is_slowest),
                Cell(text.seconds(t, drilled[pattern]), theme.muted),
                Cell(str(form.losses[pattern] or "—")),
            ]

        headings = [Heading(t("trainer.report.pattern"), 2.6)]
        headings += [
            Heading(t(f"trainer.report.{key}"), 1, "right") for key in ("games", "drills", "losses")
        ]
        return Table(headings, len(PATTERNS), cells, activate=lambda at: self._drill(PATTERNS[at]))
