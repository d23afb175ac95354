"""The counters and a rival's progress, in the room that is kept for the results."""

from bisect import bisect_right
from collections.abc import Callable

from pygame import Rect

from engine.language import Translator
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas
from engine.store.fairness import DAILY
from engine.widgets import Column, Drawing, Label, Row, Space, Widget
from games.minesweeper.options import Options, Rival
from games.minesweeper.state import State
from games.scores import as_seconds
from scenes.minesweeper import ghost, preferences, text
from scenes.minesweeper.hud.counters import Counters
from scenes.stage import Figure, Host

_UNRANKED = "counters"


class Live:
    def __init__(self, host: Host[Options, State], time_ms: Callable[[], int]) -> None:
        self._host, self._context, self._state = host, host.context, host.run.state
        self._time_ms, self._rival = time_ms, host.run.options.rival
        self._counters = Counters()

    @property
    def reveals(self) -> bool:
        """Whether the counters give the board's 3BV away. They never cost the daily its rank."""
        return self._choice == "all" and DAILY not in self._host.run.unranked

    @property
    def _choice(self) -> str:
        return self._context.preference(preferences.COUNTERS.key, "off")

    def keep_fair(self) -> None:
        """Unrank a game whose 3BV is on show. A race is unranked already."""
        is_played = bool(self._state.board.mines) and not (self._state.is_over or self._rival)
        if is_played and self.reveals and _UNRANKED not in self._host.run.unranked:
            self._host.unrank(_UNRANKED)

    def side(self) -> Widget | None:
        muted = self._context.canvas.theme.muted
        parts: list[Widget] = [
            Row(Label(name, colour=muted), Label(value, HEADING, align="right").sized(grow=1))
            for name, value in self._readings()
        ]
        if self._rival:
            standing = Label(self._standing, STRONG, align="center", elide=True)
            parts[:0] = [Drawing(self._draw_race).sized(height=60), standing]
        return Column(Column(*parts, gap=8, pad=16, panel=True), Space()) if parts else None

    def row(self) -> Widget | None:
        muted = self._context.canvas.theme.muted
        parts: list[Widget] = [
            Column(
                Label(value, STRONG, align="center").sized(height=24),
                Label(name, SMALL, muted, "center").sized(height=18),
                gap=0,
            )
            for name, value in self._readings()
        ]
        parts = [part.sized(76) if self._rival else part.sized(130) for part in parts]
        if self._rival:
            standing = Label(self._standing, CAPTION, align="center", elide=True)
            race = [Drawing(self._draw_race), standing.sized(150 if parts else 240)]
            return Row(Space().sized(0), *race, *parts, gap=8, pad=4, panel=True)
        return Row(Space(), *parts, Space(), gap=8, pad=4, panel=True) if parts else None

    def phrases(self) -> list[str]:
        """For the compact window's one line."""
        race = [self._standing()] if self._rival else []
        figures = [f"{figure.label} {figure.value}" for figure in self._figures()]
        return race + figures or [self._host.unranked_note]

    def _figures(self) -> list[Figure]:
        if self._choice == "off":
            return []
        t, ms = self._context.t, self._time_ms()
        return self._counters.figures(t, self._state, ms, reveals=self.reveals)

    def _readings(self) -> list[tuple[str, Callable[[], str]]]:
        def reading(index: int) -> Callable[[], str]:
            return lambda: self._figures()[index].value

        return [(figure.label, reading(index)) for index, figure in enumerate(self._figures())]

    def _standing(self) -> str:
        assert self._rival is not None
        t, (done, total) = self._context.t, self._counters.count(self._state.board)
        if not self._state.moves:
            return _target(self._context.t, self._rival, total)
        return ghost.standing(t, self._rival, total, done, self._time_ms())

    def _draw_race(self, canvas: Canvas, area: Rect) -> None:
        assert self._rival is not None
        t, theme, px = self._context.t, canvas.theme, canvas.px
        done, total = self._counters.count(self._state.board)
        theirs = bisect_right(self._rival.times, self._time_ms()) if self._state.moves else 0
        runners = (
            (t("minesweeper.ghost.you"), done, theme.palette("minesweeper")["accent"]),
            (ghost.rival_name(t, self._rival), theirs, theme.muted),
        )
        for lane, (name, count, colour) in enumerate(runners):
            line = Rect(area.x, area.y + lane * area.h // 2, area.w, area.h // 2)
            track = Rect(line.x + px(86), line.centery - px(4), line.w - px(132), px(8))
            share = min(count / total, 1)
            canvas.text(name, Rect(line.topleft, (px(80), line.h)), CAPTION, elide=True)
            canvas.box(track, theme.raised, 4)
            canvas.box(Rect(track.topleft, (track.w * share, track.h)), colour, 4)
            canvas.text(text.share(share), line, SMALL, theme.muted, "right")


def _target(t: Translator, rival: Rival, total: int) -> str:
    if len(rival.times) < total:
        return t("minesweeper.ghost.to-pass", share=text.share(len(rival.times) / total))
    return t("minesweeper.ghost.to-beat", time=as_seconds(t, rival.time_ms))
