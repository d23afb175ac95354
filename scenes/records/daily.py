"""The daily challenge: the same start for everyone, and the first attempt counts."""

from collections.abc import Mapping
from datetime import date, timedelta

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.store.daily import first_attempts, progress
from engine.store.fairness import DAILY
from engine.store.players import Player
from engine.widgets import (
    Button,
    Column,
    Drawing,
    Icon,
    Label,
    Row,
    Screen,
    Scroll,
    Still,
    Widget,
    page,
)
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.players.badge import Badge
from scenes.starting import daily_challenge
from scenes.text import daily_line, daily_result

_DAYS_SHOWN = 7
_PLAYERS_IN_VIEW = 5
_LINE = 26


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
        self._progress = progress(context.store, day)
        self._attempts = first_attempts(context.store, day)
        self._players = context.store.players.all()
        self._starts = {
            name: Position(game, *daily_challenge(game, day))
            for name, game in context.games.items()
        }
        self._pictures = {
            name: self._cabinets[name].preview(context, start)
            for name, start in self._starts.items()
        }
        self.refresh()

    def _card(self, game: str) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        accent, attempt = theme.palette(game)["accent"], self._progress.attempts.get(game)
        waiting = self._progress.waiting.get(game)

        def play() -> None:
            if waiting:  # starting afresh would put a second attempt before the first
                self.go(Home(places.Load(waiting)))
            else:
                self.go(Home(places.NewGame(game, daily=self._progress.day)))

        day = waiting.header.daily if waiting else None
        is_late = day not in (None, self._progress.day)
        if attempt and not is_late:
            state = Label(daily_result(self.context, attempt), HEADING, theme.gold)
            button = Button(t("daily.practise"), play, "restart")
        else:
            key = "daily.late" if is_late else "daily.under-way" if waiting else "daily.open"
            state = Label(t(key, date=t.date(day) if day else ""), STRONG, theme.muted)
            text = t("play.resume" if waiting else "launcher.play")
            button = Button(text, play, "play", kind="primary", fill=theme.fill(game))
        about = self._cabinets[game].describe_daily(t, self._starts[game].options)
        lines = max(len(self._cabinets) - 1, 2)  # the more cards, the narrower each
        return Column(
            Still(lambda canvas, area: self._pictures[game].draw(canvas, area, 1)),
            Label(t(f"{game}.title"), HEADING, accent),
            Label(about, SMALL, wrap=True).sized(height=18 * lines),
            self._everyone(game, state) if len(self._players) > 1 else state.sized(height=30),
            button,
            gap=6,
            pad=14,
            panel=True,
        ).sized(grow=1)

    def _everyone(self, game: str, own_state: Label) -> Widget:
        """The best first, then those who had help, and last those who have yet to play."""
        context, theme = self.context, self.context.canvas.theme

        def standing(player: Player) -> tuple[bool, bool, float]:
            if (attempt := self._attempts.get((game, player.id))) is None:
                return False, False, 0
            worth = context.store.results.score(attempt).worth(attempt)
            return True, attempt.unranked == (DAILY,), worth

        best = max(map(standing, self._players))

        def line(player: Player) -> Widget:
            is_own = player.id == context.store.players.current.id
            if attempt := self._attempts.get((game, player.id)):
                leads = standing(player) == best and best[1] and attempt.score is not None
                ink = theme.gold if leads else theme.text
                state = Label(daily_result(context, attempt), CAPTION, ink)
            else:
                is_waiting = is_own and game in self._progress.waiting
                text = own_state.text if is_waiting else context.t("daily.yet-to-play")
                state = Label(text, SMALL, theme.muted)
            name = Label(player.shown(context.t), CAPTION if is_own else SMALL, elide=True)
            return Row(Badge(player, 22), name.sized(grow=1), state, gap=6).sized(height=_LINE)

        lines = map(line, sorted(self._players, key=standing, reverse=True))
        in_view = min(len(self._players), _PLAYERS_IN_VIEW)
        return Scroll(Column(*lines, gap=0)).sized(height=_LINE * in_view + 2)

    def _copy(self) -> None:
        self.context.copy(daily_line(self.context, self._progress, self._cabinets))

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
