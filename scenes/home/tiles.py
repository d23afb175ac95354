"""Choosing by pictures: Snake's rules, the arena's maps, a colour."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Any, NamedTuple

from engine.shell import sounds
from engine.shell.canvas import CAPTION, STRONG, Style
from engine.shell.context import Context
from engine.shell.events import Input, Key
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Column,
    Label,
    Row,
    Screen,
    Space,
    Still,
    Tile,
    Widget,
    dialog,
    rows_of,
)
from games.options import AnyOf, OneOf
from scenes import names
from scenes.cabinet import AnyCabinet, Sketch

TINY = Style(12)
_MOST_IN_A_ROW, _ACROSS = 6, 4
_SHARE_OF_ROWS = (0.36, 1.3)
"""Of one row and of several, against the picture above them."""


def grid(across: int, tiles: Sequence[Widget], gap: float = 6) -> Column:
    def row(some: Sequence[Widget]) -> Widget:
        spare = [Space() for _ in range(across - len(some))]
        return Row(*(tile.sized(grow=1) for tile in some), *spare, gap=gap).sized(grow=1)

    return Column(*map(row, rows_of(across, tiles)), gap=gap)


class Pictures(NamedTuple):
    """An option's values, each with its picture."""

    context: Context
    game: str
    option: OneOf | AnyOf
    sketches: Mapping[str, Sketch]
    value: Any
    choose: Callable[[Any], object]

    @staticmethod
    def of(
        context: Context,
        cabinet: AnyCabinet,
        option: OneOf | AnyOf,
        value: Any,
        choose: Callable[[Any], object],
    ) -> "Pictures | None":
        found = {
            each: sketch
            for each in map(str, option.values)
            if (sketch := cabinet.value_sketch(context, option.key, each))
        }
        return Pictures(context, cabinet.id, option, found, value, choose) if found else None

    @property
    def has_words(self) -> bool:
        """Whether each value has a line on it, and so deserves more than a small picture."""
        return all(map(self.about, self.sketches))

    def name(self, value: Any) -> str:
        return names.value_name(self.context.t, self.game, self.option, value)

    def about(self, value: str) -> str:
        return names.about(self.context.t, self.game, value)

    def strip(self) -> Widget:
        """All of them, with their names."""

        def tile(value: str) -> Widget:
            name = Label(self.name(value), TINY, align="center")
            content = Column(self.still(value), name, gap=0, pad=3)
            return self.tile(value, content, self.about(value))

        count = len(self.sketches)
        across = count if count <= _MOST_IN_A_ROW else _ACROSS
        rows = -(-count // across)
        return grid(across, [*map(tile, self.sketches)], gap=5).sized(grow=_SHARE_OF_ROWS[rows > 1])

    def control(self, screen: Screen) -> Widget:
        """For a line of a form: a few small pictures, or a button that opens them all."""
        if isinstance(self.option, OneOf):
            tiles = [
                self.tile(value, Column(self.still(value), pad=3), self.name(value)).sized(grow=1)
                for value in self.sketches
            ]
            return Row(*tiles, gap=2)
        t, chosen = self.context.t, self.value
        text = self.name(chosen) if len(chosen) <= 2 else t("home.chosen", count=len(chosen))
        return Button(
            text or t("home.none-chosen"),
            lambda: screen.go(Push(_Several(self))),
            "pencil" if chosen else "plus",
            tip=self.name(chosen) if len(chosen) > 2 else "",
            style=CAPTION,
        )

    def still(self, value: str) -> Widget:
        """Named, or until it is painted it would show whichever picture had its place before."""
        still = Still(self.sketches[value])
        still.name = f"picture of {self.option.key} {value}"
        return still

    def tile(self, value: str, content: Widget, tip: str = "") -> Widget:
        if isinstance(self.option, OneOf):
            tile = Tile(content, partial(self.choose, value), chosen=value == self.value, tip=tip)
        else:
            others = [each for each in self.sketches if (each in self.value) != (each == value)]
            switch = partial(self.choose, tuple(others))
            tile = _Switch(content, switch, chosen=value in self.value, tip=tip)
        tile.name = f"{self.option.key} {value}"
        return tile


class _Several(Screen):
    is_overlay = True

    def __init__(self, pictures: Pictures) -> None:
        super().__init__(pictures.context)
        self.game, self._choose = pictures.game, pictures.choose
        self._pictures = pictures._replace(choose=self._change)

    def build(self) -> Widget:
        t, pictures = self.context.t, self._pictures
        none = Button(t("home.clear"), partial(self._change, ()), enabled=bool(pictures.value))
        done = Button(t("common.done"), self.back, kind="primary")
        tiles = [*map(self._tile, pictures.sketches)]
        tiles[0].focus_first()
        return dialog(
            names.option_name(t, pictures.game, pictures.option),
            grid(3, tiles, gap=8).sized(height=96 * -(-len(tiles) // 3) - 8),
            Row(none.sized(grow=1), done.sized(grow=1)),
            width=760,
        )

    def _tile(self, value: str) -> Widget:
        pictures = self._pictures
        about = Label(pictures.about(value), TINY, self.context.canvas.theme.muted, wrap=True)
        words = Column(Label(pictures.name(value), STRONG), about.sized(grow=1), gap=0)
        picture = pictures.still(value).sized(80)
        return pictures.tile(value, Row(picture, words.sized(grow=1), gap=8, pad=7))

    def _change(self, value: tuple[str, ...]) -> None:
        self._pictures = self._pictures._replace(value=value)
        self._choose(value)


class _Switch(Tile):
    """A tile that Space turns on and off, so that Enter is left to accept the screen."""

    def handle(self, event: Input) -> bool:
        is_enter = isinstance(event, Key) and event.name == "return"
        if activated := self.is_activated_by(event) and not is_enter:
            self.ui.context.audio.play(sounds.PRESS)
            self._action()
        return activated
