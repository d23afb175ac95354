"""The panel beside a finished game: what happened, the hero board, and one more go."""

from collections.abc import Callable, Sequence
from datetime import date
from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, TITLE
from engine.shell.scene import Push
from engine.shell.theme import Colour
from engine.store.daily import progress
from engine.widgets import Button, Column, Icon, Label, Row, Scroll, Space, Widget, rows_of
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.play.placing import Placing
from scenes.stage import RESULTS_WIDTH, AnyHost, AnyStage, Figure, Summary
from scenes.text import daily_line

_PAD = 16
_FOOTER_HEIGHT = 196
"""The padding, the main button and the labelled ones, with the margins that a stage leaves."""
_ROOMY_HEIGHT = 690


class ResultsPanel:
    def __init__(
        self, host: AnyHost, cabinet: AnyCabinet, stage: AnyStage, placing: Placing
    ) -> None:
        self._host, self._context, self._cabinet, self._stage = host, host.context, cabinet, stage
        self.placing = placing
        self._root = Widget()

    @property
    def rect(self) -> Rect:
        return self._root.rect

    def build(self, beneath: int = 0) -> Widget:
        """`beneath` is how many pixels of the window are taken under the stage."""
        self._root = self._row() if self._stage.wants_results_row else self._panel(beneath)
        return self._root

    def _panel(self, beneath: int) -> Widget:
        canvas, summary = self._context.canvas, self.summary()
        is_roomy = canvas.area.height >= canvas.px(_ROOMY_HEIGHT)
        detail = Label(summary.detail, SMALL, canvas.theme.muted, "center", wrap=True)
        body = Column(
            Label(summary.headline, TITLE, self._headline_colour, "center", wrap=True),
            detail if summary.detail else None,
            *self._figures(summary.figures),
            self.placing.build(rows=5 if is_roomy else 3, has_room=is_roomy or not summary.extras),
            *summary.extras,
            gap=10,
        )
        height = body.wanted_height(canvas, canvas.px(RESULTS_WIDTH - 2 * _PAD))
        height += canvas.px(self._stage.above_results + _FOOTER_HEIGHT) + beneath
        has_room = is_roomy or height <= canvas.area.height
        parts = (Scroll(body), self.main_button(summary), self._other_buttons(labelled=has_room))
        return Column(*parts, gap=10, pad=_PAD, panel=True).sized(RESULTS_WIDTH)

    def _row(self) -> Widget:
        """With as many figures as the window has room for."""
        canvas, summary = self._context.canvas, self.summary()
        headline = Label(summary.headline, HEADING, self._headline_colour)
        ending = [*self.placing.build_short(), self.main_button(summary)]
        figures = [self._small_figure(figure) for figure in summary.figures[:4]]
        while True:
            row = Row(headline, *figures, Space(), *ending, gap=12)
            if not figures or row.wanted_width(canvas) <= canvas.area.width - canvas.px(220):
                return row.sized(height=42, grow=1)
            figures.pop()

    @property
    def _headline_colour(self) -> Colour:
        theme = self._context.canvas.theme
        return theme.good if self.placing.entry.outcome == "won" else theme.text

    def summary(self) -> Summary:
        return self._stage.summary()

    def main_button(self, summary: Summary) -> Widget:
        label, again = summary.again or (self._context.t("play.again"), self._stage.restart)
        button = Button(label, again, summary.again_icon, kind="primary")
        return button.focus_first(not self.placing.asks_name)

    def _figures(self, figures: Sequence[Figure]) -> list[Widget]:
        theme, across = self._context.canvas.theme, 2 if len(figures) == 4 else 3

        def tile(figure: Figure) -> Widget:
            colour = theme.gold if figure.is_best else theme.text
            star = Icon("star-filled", 13, theme.gold) if figure.is_best else None
            value = Row(Space(), star, Label(figure.value, HEADING, colour), Space(), gap=2)
            label = Label(figure.label, SMALL, theme.muted, "center")
            return _with_tip(Column(value, label, gap=0), figure.tip).sized(grow=1)

        return [Row(*map(tile, row), gap=4) for row in rows_of(across, figures)]

    def _small_figure(self, figure: Figure) -> Widget:
        theme = self._context.canvas.theme
        row = Row(
            Label(figure.label, SMALL, theme.muted),
            Icon("star-filled", 13, theme.gold) if figure.is_best else None,
            Label(figure.value, STRONG, theme.gold if figure.is_best else None),
            gap=4,
        )
        return _with_tip(row, figure.tip)

    def other_actions(self) -> list[tuple[str, str, Callable[[], object]]]:
        """The text's key, the icon and the action of each button under the main one."""
        entry, go = self.placing.entry, self._host.go
        key, icon, records = places.records_of(self._host.run)
        set_up = partial(go, Push(places.home_of(self._host.run)))
        return [
            ("common.watch", "film", self._watch),
            (key, icon, partial(go, Push(records))),
            ("daily.copy", "copy", partial(self._copy_daily, entry.daily))
            if entry.daily
            else ("play.set-up", "menu", set_up),
            ("play.leave", "exit", self._host.leave),
        ]

    def _other_buttons(self, *, labelled: bool) -> Widget:
        t, choices = self._context.t, self.other_actions()
        if not labelled:
            icons = [Button("", action, icon, tip=t(key)) for key, icon, action in choices]
            return Row(*(button.sized(height=38, grow=1) for button in icons), gap=8)
        named = [Button(t(key), action, icon, style=CAPTION) for key, icon, action in choices]
        named = [button.sized(height=36, grow=1) for button in named]
        return Column(*(Row(*pair, gap=8) for pair in rows_of(2, named)), gap=8)

    def _copy_daily(self, day: date) -> None:
        context = self._context
        context.copy(daily_line(context, progress(context.store, day), [self._cabinet.id]))

    def _watch(self) -> None:
        self.placing.commit_name()
        entry = self.placing.entry
        path = self._context.store.replays.path(entry.replay)
        self._host.go(Push(places.Theatre(path, entry, self._host.run.replay())))


def _with_tip(widget: Widget, tip: str) -> Widget:
    widget.tip, widget.interactive, widget.focusable = tip, bool(tip), False
    return widget
