"""The start screen: mode, map, bots and numbers."""

from functools import partial
from typing import Any, NamedTuple

from pygame import Rect

import assets
from engine.options import OWN_BOARD, options_for
from engine.problem import ArcadeError
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.store.settings import Setup
from engine.widgets import (
    Button,
    Choice,
    Column,
    Drawing,
    Icon,
    Label,
    Row,
    Screen,
    Slider,
    Space,
    Tile,
    Widget,
    page,
)
from games.arena.entry import GAME
from games.arena.maps import OWN_MAP, STANDARD_MAPS
from games.arena.options import (
    MAX_PLAYERS,
    MODES,
    OPPOSITIONS,
    STANDARD_MINUTES,
    STANDARD_PLAYERS,
    Options,
    configure,
    is_standard,
)
from scenes.arena.render import balls
from scenes.arena.setup.drills import DrillsScreen
from scenes.arena.setup.league import LeagueScreen
from scenes.arena.setup.look import LookScreen, own_look
from scenes.arena.setup.maps import OwnMaps, map_picture
from scenes.places import NewGame
from scenes.players.picker import people_at_screen, people_picker

_PLAYER_COUNTS = (2, 5, 10, 20, STANDARD_PLAYERS, 50, 100, 200, 300, MAX_PLAYERS)
_MINUTES = range(1, 21)


class Choices(NamedTuple):
    mode: str
    map: str
    bots: str
    players: int
    minutes: int
    own_map: str = ""
    """A file in the player's folder, which takes the place of `map`."""

    @staticmethod
    def of(options: Options) -> "Choices":
        minutes = min(max(round(options.minutes or STANDARD_MINUTES), _MINUTES[0]), _MINUTES[-1])
        players = min(_PLAYER_COUNTS, key=lambda count: abs(count - options.players))
        place = options.map.name if options.map.name in STANDARD_MAPS else STANDARD_MAPS[0]
        return Choices(options.mode, place, options.bots, players, minutes)

    def setup(self) -> Setup:
        values = {"map": self.map, "bots": self.bots, "players": str(self.players)}
        if self.mode != "classic":
            values["minutes"] = str(self.minutes)
        if self.own_map:
            values[OWN_BOARD] = self.own_map
        return Setup(preset=self.mode, values=values)


class StartScreen(Screen):
    game = "arena"

    def __init__(self, context: Context, last: Setup) -> None:
        super().__init__(context)
        values = {key: value for key, value in last.values.items() if key != OWN_BOARD}
        preset, values = (last.preset, values) if last.preset in MODES else (MODES[0], {})
        self._choices = Choices.of(configure(preset, values, assets))
        self._is_for_two = False
        self._seated: list[str] = []
        self._pictures = {
            name: map_picture(configure("classic", {"map": name}, assets)) for name in STANDARD_MAPS
        }
        if OWN_BOARD in last.values:
            self._use_own_map(last.values[OWN_BOARD])

    def build(self) -> Widget:
        t, chosen, muted = self.context.t, self._choices, self.context.canvas.theme.muted
        setup = chosen.setup()
        is_ranked = not chosen.own_map and is_standard(configure(chosen.mode, setup.values, assets))
        levels: dict[str, str] = {name: t(f"arena.level.{name}") for name in OPPOSITIONS}
        bots = Choice(levels, chosen.bots, lambda name: self._change(bots=name))
        people = people_at_screen(self.context, 2, self._seated) if self._is_for_two else []
        play = Button(
            t("arena.setup.play"),
            lambda: self.go(Home(NewGame("arena", setup, people=people))),
            "play",
            kind="primary",
        )
        note = (
            ""
            if is_ranked or people
            else t("play.unranked-because", reason=t("play.unranked.custom"))
        )
        picker = Row(*people_picker(self, people, self.setter("_seated")), gap=8)
        return page(
            self,
            t("arena.title"),
            self._group(Row(*map(self._mode, MODES)), t(f"arena.mode.{chosen.mode}")),
            self._group(
                Row(*map(self._map, STANDARD_MAPS), self._own_map(), gap=8).sized(grow=1),
                t(f"arena.map.{OWN_MAP if chosen.own_map else chosen.map}-about"),
            ).sized(grow=1),
            self._group(bots, t(f"arena.bots.{chosen.bots}")),
            self._numbers(),
            Row(
                self._two_tile(),
                picker.sized(grow=1) if people else self._look_tile(),
                None if people else Label(note, SMALL, muted, "right", wrap=True).sized(grow=1),
                play.sized(170, 52).focus_first(),
            ),
            beside=Row(
                Button(
                    t("arena.drills.title"),
                    lambda: self.go(Push(DrillsScreen(self.context))),
                    "star",
                ),
                Button(
                    t("arena.level.league"),
                    lambda: self.go(Push(LeagueScreen(self.context))),
                    "trophy",
                ),
                gap=8,
            ),
        )

    def _change(self, **changes: Any) -> None:
        self._choices = self._choices._replace(**changes)

    def _group(self, control: Widget, about: str) -> Widget:
        muted = self.context.canvas.theme.muted
        return Column(control, Label(about, SMALL, muted, "center"), gap=6)

    def _mode(self, mode: str) -> Widget:
        icon = Icon("clock" if mode == "timed" else f"arena/{mode}", 24, self.accent)
        name = Label(self.context.t(f"arena.level.{mode}"), STRONG)
        content = Row(Space(), icon, name, Space(), gap=8)
        chosen = mode == self._choices.mode
        return Tile(content, partial(self._change, mode=mode), chosen=chosen).sized(None, 52, 1)

    def _map(self, name: str) -> Widget:
        caption = Label(self.context.t(f"arena.map.{name}"), CAPTION, align="center")
        content = Column(self._pictures[name], caption, gap=4, pad=8)
        chosen = name == self._choices.map and not self._choices.own_map
        choose = partial(self._change, map=name, own_map="")
        return Tile(content, choose, chosen=chosen).sized(grow=1)

    def _own_map(self) -> Widget:
        context, file = self.context, self._choices.own_map
        blank = Column(Space(), Icon("folder", 34, context.canvas.theme.muted), Space())
        caption = Label(file or context.t("arena.own.title"), CAPTION, align="center", elide=True)
        picture = self._pictures[OWN_MAP] if file else blank.sized(grow=1)
        return Tile(
            Column(picture, caption, gap=4, pad=8),
            lambda: self.go(Push(OwnMaps(context, self._use_own_map))),
            chosen=bool(file),
        ).sized(grow=1)

    def _use_own_map(self, file: str) -> None:
        try:
            options = options_for(GAME, "classic", {OWN_BOARD: file}, self.context.library)
        except ArcadeError as error:
            self.context.warn(error)
        else:
            self._pictures[OWN_MAP] = map_picture(options)
            self._change(own_map=file)

    def _numbers(self) -> Widget:
        t, chosen = self.context.t, self._choices
        players = Slider(
            range(len(_PLAYER_COUNTS)),
            _PLAYER_COUNTS.index(chosen.players),
            lambda index: self._change(players=_PLAYER_COUNTS[index]),
            lambda index: t("arena.setup.headcount", count=_PLAYER_COUNTS[index]),
        )
        minutes: Widget = Slider(
            _MINUTES,
            chosen.minutes,
            lambda value: self._change(minutes=value),
            lambda value: t("arena.setup.minutes", count=value),
        )
        if chosen.mode == "classic":
            minutes = Label(t("arena.setup.endless"), STRONG, self.context.canvas.theme.muted)
        return Row(
            self._field(t("arena.setup.players"), players),
            self._field(t("arena.setup.time"), minutes),
        )

    def _field(self, name: str, control: Widget) -> Widget:
        row = Row(Space().sized(0), Label(name), control.sized(None, 40, 1), panel=True)
        return row.sized(grow=1)

    def _two_tile(self) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        name = Label(t("arena.two.title"), STRONG, align="center")
        content = Column(name, Label(t("arena.two.about"), SMALL, muted, "center"), gap=0, pad=8)
        switch = partial(self.setter("_is_for_two"), not self._is_for_two)
        return Tile(content, switch, chosen=self._is_for_two).sized(130)

    def _look_tile(self) -> Widget:
        context, look = self.context, own_look(self.context)

        def draw(canvas: Canvas, area: Rect) -> None:
            balls.draw_body(canvas, complex(*area.center), area.width / 2 - 1, look)

        words = Column(
            Label(look.title, STRONG, elide=True),
            Label(context.t("arena.look.change"), SMALL, context.canvas.theme.muted),
            gap=0,
        )
        content = Row(Drawing(draw).sized(40, 40), words.sized(grow=1), gap=10, pad=8)
        return Tile(content, lambda: self.go(Push(LookScreen(context)))).sized(290)
