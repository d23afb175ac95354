"""The daily challenge: the same start for everyone, and the first attempt counts."""

from collections.abc import Mapping
from datetime import date, timedelta

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.store.daily import progress
from engine.store.results import Entry
from engine.widgets import Button, Column, Drawing, Icon, Label, Row, Screen, Still, Widget, page
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.starting import daily_challenge, resume
from scenes.text import score_text

_DAYS_SHOWN = 7


class Daily(Screen):
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        self._look_up()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._progress.day != date.today():
            self._look_up()

    def build(self) -> Widget:
        t, theme, today = self.context.t, self.context.canvas.theme, self._progress
        streak = t("daily.streak", count=today.streak) if today.streak else t("daily.no-streak")
        copy = Button(t("daily.copy"), self._copy, "copy", enabled=bool(today.attempts))
        return page(
            self,
            t("daily.title"),
            Label(t("daily.about"), SMALL, theme.muted, wrap=True),
            Row(*map(self._card, self._cabinets), gap=14).sized(grow=1),
            Row(
                Icon("flame", 26, theme.gold if today.streak else theme.muted),
                Label(streak, STRONG).sized(grow=1),
                Drawing(self._draw_week).sized(_DAYS_SHOWN * 34),
                copy,
                pad=12,
                panel=True,
            ),
            beside=Label(t.date(today.day), HEADING, theme.muted),
            width=1100,
        )

    def _look_up(self) -> None:
        context, day = self.context, date.today()
        self._progress = progress(context.store.results, day)
        self._starts = {
            name: Position(game, *daily_challenge(game, day))
            for name, game in context.games.items()
        }
        self._pictures = {
            name: self._cabinets[name].demo(context, start) for name, start in self._starts.items()
        }
        saves = context.store.saves.all("auto.*")
        self._waiting = {save.header.game: save for save in saves if save.header.daily == day}
        self.refresh()

    def _card(self, game: str) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        accent, attempt = theme.palette(game)["accent"], self._progress.attempts.get(game)
        waiting = self._waiting.get(game)

        def play() -> None:
            if waiting:  # starting afresh would put a second attempt before the first
                resume(self, waiting)
            else:
                self.go(Home(places.NewGame(game, daily=self._progress.day)))

        if attempt:
            state = Label(self._result_text(attempt), HEADING, theme.gold)
            button = Button(t("daily.practise"), play, "restart")
        else:
            state = Label(t("daily.under-way" if waiting else "daily.open"), STRONG, theme.muted)
            text = t("play.resume" if waiting else "launcher.play")
            button = Button(text, play, "play", kind="primary", accent=accent)
        about = self._cabinets[game].describe_daily(t, self._starts[game].options)
        lines = max(len(self._cabinets) - 1, 2)  # the more cards, the narrower each
        return Column(
            Still(lambda canvas, area: self._pictures[game].draw(canvas, area, 1)),
            Label(t(f"{game}.title"), HEADING, accent),
            Label(about, SMALL, wrap=True).sized(height=18 * lines),
            state.sized(height=30),
            button,
            gap=6,
            pad=14,
            panel=True,
        ).sized(grow=1)

    def _result_text(self, attempt: Entry) -> str:
        t = self.context.t
        if attempt.score is None:
            return t(f"common.outcome.{attempt.outcome}")
        score = score_text(t, self._cabinets[attempt.game], attempt)
        return score if attempt.unranked == ("daily",) else t("daily.aided", score=score)

    def _copy(self) -> None:
        t, today = self.context.t, self._progress
        parts = [f"{t('common.title')} {today.day.isoformat()}"]
        for game in self._cabinets:
            if attempt := today.attempts.get(game):
                parts.append(f"{t(f'{game}.title')} {self._result_text(attempt)}")
        self.context.copy(" · ".join([*parts, f"🔥{today.streak}"]))

    def _draw_week(self, canvas: Canvas, area: Rect) -> None:
        theme, today = canvas.theme, self._progress
        for back in range(_DAYS_SHOWN):
            day = today.day - timedelta(back)
            disc = Rect(0, 0, canvas.px(28), canvas.px(28))
            disc.midright = (area.right - back * canvas.px(34), area.centery)
            if day.isoformat() in today.days:
                canvas.box(disc, theme.gold, 14)
                canvas.icon("check", disc.center, 16, theme.on_accent)
            else:
                canvas.box(disc, theme.raised, 14)
                canvas.text(str(day.day), disc, CAPTION, theme.muted, "center")
