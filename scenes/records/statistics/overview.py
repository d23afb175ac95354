"""The headline figures, and the player's best at every set-up."""

from collections.abc import Callable, Sequence
from datetime import date

from engine.shell.canvas import CAPTION, HEADING, SMALL
from engine.shell.context import Context
from engine.shell.theme import Colour
from engine.store import history
from engine.store.history import Played, Totals
from engine.widgets import Cell, Column, Heading, Label, Row, Table, Widget
from scenes.records.statistics.record import NOTHING, Record, duration, win_rate


def figure(context: Context, name: str, value: str, note: str, ink: Colour | None = None) -> Column:
    muted = context.canvas.theme.muted
    return Column(
        Label(name, CAPTION, muted, "center"),
        Label(value, HEADING, ink, "center"),
        Label(note, SMALL, muted, "center"),
        gap=0,
        pad=8,
    )


class Headlines:
    """What some games add up to."""

    def __init__(self, context: Context, games: Sequence[Played], totals: Totals) -> None:
        self._context, self._totals = context, totals
        self._days = history.day_streak(games, date.today())

    def build(self) -> Widget:
        t, totals = self._context.t, self._totals
        wins, days = totals.win_streak, self._days
        figures = [("games", f"{totals.games:,}", t("statistics.given-up", count=totals.given_up))]
        if totals.win_rate is not None:
            won = t("statistics.won", count=totals.wins, total=totals.contests)
            figures += [
                ("win-rate", win_rate(totals), won),
                ("win-streak", f"{wins.current:,}", t("statistics.longest", count=wins.longest)),
            ]
        each = duration(t, totals.played_ms // totals.games)
        figures += [
            ("day-streak", f"{days.current:,}", t("statistics.longest", count=days.longest)),
            ("time-played", duration(t, totals.played_ms), t("statistics.each", time=each)),
        ]
        columns = [
            figure(self._context, t(f"statistics.{key}"), value, note).sized(grow=1)
            for key, value, note in figures
        ]
        return Row(*columns, gap=0, panel=True)


class Bests:
    def __init__(self, context: Context, record: Record, choose: Callable[[str], object]) -> None:
        self._context, self._record, self._choose = context, record, choose
        self._headlines = Headlines(context, record.games, record.overall())

    def controls(self) -> Sequence[Widget]:
        return ()

    def build(self) -> Widget:
        t, levels = self._context.t, list(self._record.levels)
        headings = [
            Heading(t("statistics.level"), 5.4),
            Heading(t("statistics.best"), 1.9, "right"),
            Heading(t("common.date"), 2.3, "right"),
            Heading(t("statistics.games"), 1.2, "right"),
            Heading(t("statistics.win-rate"), 1.5, "right"),
        ]
        table = Table(
            headings,
            len(levels),
            lambda index: self._cells(levels[index]),
            activate=lambda index: self._choose(levels[index]),
            two_lines=self._record.has_long_names(),
        )
        table.name = "levels"
        return Column(self._headlines.build(), table)

    def _cells(self, level: str) -> list[Cell]:
        record, totals, theme = self._record, self._record.totals[level], self._context.canvas.theme
        return [
            Cell(record.level_name(level), bold=True, elide=True),
            Cell(record.score(level).text(totals.best), theme.gold, bold=True),
            Cell(self._context.t.date(totals.best.date) if totals.best else NOTHING, theme.muted),
            Cell(f"{totals.games:,}"),
            Cell(win_rate(totals)),
        ]
