"""Choosing a board."""

from functools import partial

from pygame import Rect

import assets
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.store.settings import Setup
from engine.widgets import (
    Button,
    Choice,
    Column,
    Drawing,
    Label,
    Row,
    Screen,
    TextField,
    Tile,
    Widget,
    page,
)
from games.minesweeper.entry import GAME
from games.minesweeper.options import LEVELS, MAX_SIDE, MIN_SIDE, STARTS, most_mines
from games.protocol import CUSTOM
from scenes import places
from scenes.minesweeper import text
from scenes.minesweeper.trainer.entry import trainer_panel

_FIELDS = ("width", "height", "mines")
_RANGE = ("least", "most")
_USUAL_BBBV = {
    "beginner": (10, 20),
    "tournament": (12, 22),
    "intermediate": (55, 75),
    "expert": (155, 190),
}
"""About two boards in three."""


class SetupScreen(Screen):
    game = "minesweeper"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        options = GAME.configure(last.preset, last.values, assets)
        self._level = options.size_name or CUSTOM
        self._start = options.start
        self._typed = {name: str(getattr(options, name)) for name in _FIELDS}
        self._has_range = options.bbbv is not None
        self._typed |= dict(
            zip(_RANGE, map(str, options.bbbv or _USUAL_BBBV["beginner"]), strict=True)
        )

    def build(self) -> Widget:
        t, theme, fault = self.context.t, self.context.canvas.theme, self._fault()
        starts = {start: t(f"minesweeper.level.{start}") for start in STARTS}
        note = fault or t(f"minesweeper.setup.{'practice' if self._has_range else self._start}")
        by_bbbv = Button(
            t("minesweeper.setup.by-bbbv"),
            self._switch_range,
            "check" if self._has_range else None,
            kind="plain" if self._has_range else "quiet",
        )
        settings = Push(places.Settings(self.game))
        play = Button(
            t("minesweeper.setup.play"), self._play, "play", kind="primary", enabled=not fault
        )
        return page(
            self,
            t("minesweeper.title"),
            Row(*map(self._tile, (*LEVELS, CUSTOM))).sized(grow=1),
            Row(*map(self._field, _FIELDS), gap=20) if self._level == CUSTOM else None,
            Row(Choice(starts, self._start, self.setter("_start")).sized(grow=1), by_bbbv),
            Row(*map(self._field, _RANGE), gap=20) if self._has_range else None,
            Label(note, SMALL, theme.danger if fault else theme.muted, "center"),
            play.sized(280, 48),
            trainer_panel(self),
            beside=Button(t("common.settings"), lambda: self.go(settings), "settings"),
        )

    def _tile(self, level: str) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        if level == CUSTOM:
            name, about = t("common.custom"), t("minesweeper.setup.any-size")
            size = (self._number("width") or MIN_SIDE, self._number("height") or MIN_SIDE)
        else:
            width, height, mines = LEVELS[level]
            name, size = t(f"minesweeper.level.{level}"), (width, height)
            about = text.size(t, width, height, mines)
        best = self.context.store.results.best(self.game, f"{level}/{self._start}")
        record = best and t("minesweeper.setup.best", time=text.seconds(t, best.score or 0))
        content = Column(
            Label(record or " ", CAPTION, self.context.canvas.theme.gold, "center"),
            Drawing(partial(self._draw_plan, size, level == self._level)),
            Label(name, STRONG, align="center"),
            Label(about, SMALL, muted, "center"),
            gap=2,
            pad=12,
        )
        tile = Tile(content, partial(self._choose, level), chosen=level == self._level)
        tile.name = level
        return tile.focus_first(level == self._level).sized(grow=1)

    def _choose(self, level: str) -> None:
        if level != self._level:
            self._level = level
            self._suggest_range()

    def _switch_range(self) -> None:
        self._has_range = not self._has_range
        self._suggest_range()

    def _suggest_range(self) -> None:
        if usual := _USUAL_BBBV.get(self._level):
            self._typed |= dict(zip(_RANGE, map(str, usual), strict=True))

    def _draw_plan(
        self, size: tuple[int, int], is_chosen: bool, canvas: Canvas, area: Rect
    ) -> None:
        """The board's shape, to the same scale in every tile as far as it fits."""
        step = max(min(area.width // 30, area.height // 16), 2)
        columns, rows = min(size[0], 30), min(size[1], area.height // step)
        plan = Rect(0, 0, columns * step, rows * step).move_to(center=area.center)
        colour = self.accent if is_chosen else canvas.theme.palette("minesweeper")["covered"]
        for y in range(plan.top, plan.bottom, step):
            for x in range(plan.left, plan.right, step):
                canvas.surface.fill(colour, (x, y, step - 1 - step // 8, step - 1 - step // 8))

    def _field(self, name: str) -> Widget:
        field = TextField(
            self._typed[name], partial(self._typed.__setitem__, name), submit=self._play
        )
        label = Label(self.context.t(f"minesweeper.setup.{name}"))
        return Row(label, field.sized(height=38, grow=1)).sized(grow=1)

    def _number(self, name: str) -> int:
        return text.whole_number(self._typed[name]) or 0

    def _fault(self) -> str:
        t, limits = self.context.t, dict[str, tuple[int, int]]()
        width, height, mines = LEVELS.get(self._level) or map(self._number, _FIELDS)
        if self._level == CUSTOM:
            limits = dict.fromkeys(("width", "height"), (MIN_SIDE, MAX_SIDE))
            limits["mines"] = (1, most_mines(width, height, self._start))
        if self._has_range:
            safe = width * height - mines
            limits |= {"least": (1, safe), "most": (self._number("least"), safe)}
        for name, (least, most) in limits.items():
            if most < least:
                return t("minesweeper.setup.too-small")
            if not least <= self._number(name) <= most:
                label = t(f"minesweeper.setup.{name}")
                return t("minesweeper.setup.range", name=label, least=least, most=most)
        return ""

    def _play(self) -> None:
        if self._fault():
            return
        preset, values = self._level, {"start": str(self._start)}
        if preset == CUSTOM:
            preset = GAME.presets[0]
            values |= {name: str(self._number(name)) for name in _FIELDS}
        if self._has_range:
            values["bbbv"] = "-".join(str(self._number(name)) for name in _RANGE)
        self.go(Home(places.NewGame("minesweeper", Setup(preset=preset, values=values))))
