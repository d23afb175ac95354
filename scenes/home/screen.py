"""The frame that every game's home has: its ways along the top, a picture, and Play."""

from functools import partial

from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Place, Push
from engine.shell.theme import mix
from engine.widgets import (
    Button,
    Column,
    Icon,
    Label,
    Row,
    Screen,
    Scroll,
    Space,
    Tile,
    Widget,
    page,
)
from games.setups import OWN_BOARD
from scenes import places
from scenes.cabinet import AnyCabinet, Way
from scenes.home.ladder import LadderWay
from scenes.home.play import PlayWay
from scenes.players.badge import player_tile
from scenes.setups import last_options, last_setup


class HomeScreen(Screen):
    frame_rate = 30

    def __init__(self, context: Context, cabinet: AnyCabinet, place: places.GameHome) -> None:
        super().__init__(context)
        self.game, self._cabinet, self._place = cabinet.id, cabinet, place
        self._open(place.way)

    @property
    def is_moving(self) -> bool:
        return self.way.is_moving

    def enter(self) -> None:
        super().enter()
        if self._player != self.context.store.players.current.id:
            self._open(self.way.name)
        self.way.enter()
        self.refresh(refocus=True)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self.way.update(elapsed)

    def build(self) -> Widget:
        context, game, shown = self.context, self._cabinet.id, self.way.build()
        side = Column(
            Scroll(Column(*shown.details, gap=7)),
            shown.standing,
            shown.main.sized(height=48).focus_first(),
            gap=8,
            pad=12,
            panel=True,
        )
        tabs = Row(*map(self._tab, self._ways), gap=0).sized(height=40)
        is_wide = context.canvas.area.width >= context.canvas.px(960)
        body = _Body(shown.picture.sized(grow=1), side.sized(370 if is_wide else 326), gap=12)

        def link(key: str, icon: str, place: Place) -> Widget:
            return Button("", partial(self.go, Push(place)), icon, tip=context.t(key))

        links = Row(
            player_tile(
                context, context.store.players.current, partial(self.go, Push(places.Players()))
            ).sized(160),
            link("common.heroes", "trophy", places.Heroes(game)),
            link("play.action.help", "help", places.Help(game)),
            link("common.settings", "settings", places.Settings(game)),
            gap=8,
        )
        return page(
            self,
            context.t(f"{game}.title"),
            Column(tabs if len(self._ways) > 1 else None, body.sized(grow=1)).sized(grow=1),
            beside=links,
            width=1200,
        )

    def _open(self, wanted: str | None) -> None:
        context, cabinet = self.context, self._cabinet
        game, self._player = context.games[cabinet.id], context.store.players.current.id
        self._ways = cabinet.ways(self) or [
            PlayWay(self, cabinet, [mode for mode in game.modes if not mode.ladder] or game.modes),
            *(LadderWay(self, cabinet, ladder) for ladder in game.ladders),
        ]
        setup = self._place.setup or last_setup(context, cabinet.id)
        if not self._place.setup and OWN_BOARD not in setup.values:
            setup = game.setup(last_options(context, cabinet.id))
        showing = [way for way in self._ways if way.show(setup)]
        named = [way for way in self._ways if way.name == wanted]
        self.way = (named or showing or self._ways)[0]

    def _tab(self, way: Way) -> Widget:
        def show() -> None:
            self.way = way
            way.enter()
            self.refresh(refocus=True)

        is_chosen, muted = way is self.way, self.context.canvas.theme.muted
        icon = Icon(way.icon, 20, self.accent if is_chosen else muted)
        name = Label(self.context.t(f"home.way.{way.name}"), STRONG, None if is_chosen else muted)
        content = Row(Space(), icon, name, Space(), gap=6)
        tab = _Tab(content, show, chosen=is_chosen)
        tab.name = f"way {way.name}"
        return tab.sized(grow=content.wanted_width(self.context.canvas) + 40)


class _Body(Row):
    def draw(self, canvas: Canvas) -> None:
        """A frame paints only a few pictures, and that of the chosen step should not wait."""
        for child in reversed(self.children):
            child.draw(canvas)


class _Tab(Tile):
    def draw(self, canvas: Canvas) -> None:
        theme, rect = canvas.theme, self.rect
        if self.glow or self._chosen:
            canvas.box(rect, mix(theme.ground, theme.panel, max(self.glow, self._chosen)), 8)
        height = canvas.px(4 if self._chosen else 1)
        rule = rect.move_to(top=rect.bottom - height, height=height)
        canvas.box(rule, self.ui.fill if self._chosen else theme.line, 0)
        self.children[0].draw(canvas)
        self.draw_focus(canvas, 8)
