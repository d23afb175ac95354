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


class SetupScreen(Screen):
    game = "minesweeper"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        options = GAME.configure(last.preset, last.values, assets)
        self._level = options.size_name or CUSTOM
        self._start = options.start
        self._typed = {name: str(getattr(options, name)) for name in _FIELDS}

    def build(self) -> Widget:
        t, theme, fault = self.context.t, self.context.canvas.theme, self._fault()
        starts = {start: t(f"minesweeper.level.{start}") for start in STARTS}
        note = fault or t(f"minesweeper.setup.{self._start}")
        settings = Push(places.Settings(self.game))
        play = Button(
            t("minesweeper.setup.play"), self._play, "play", kind="primary", enabled=not fault
        )
        return page(
            self,
            t("minesweeper.title"),
            Row(*map(self._tile, (*LEVELS, CUSTOM))).sized(grow=1),
            Row(*map(self._field, _FIELDS), gap=20) if self._level == CUSTOM else None,
            Choice(starts, self._start, self.setter("_start")),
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
        tile = Tile(content, lambda: setattr(self, "_level", level), chosen=level == self._level)
        tile.name = level
        return tile.focus_first(level == self._level).sized(grow=1)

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
        if self._level != CUSTOM:
            return ""
        t = self.context.t
        most = most_mines(self._number("width"), self._number("height"), self._start)
        limits = {"width": (MIN_SIDE, MAX_SIDE), "height": (MIN_SIDE, MAX_SIDE), "mines": (1, most)}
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
        self.go(Home(places.NewGame("minesweeper", Setup(preset=preset, values=values))))
