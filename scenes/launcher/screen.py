"""The launcher: a card for each game, and buttons for the other screens."""

from collections.abc import Mapping
from datetime import date
from functools import partial

from engine import performance
from engine.shell.canvas import TITLE, Canvas
from engine.shell.context import Context
from engine.shell.events import Input, Interrupted, Key
from engine.shell.scene import Place, Push, Quit
from engine.store.daily import Dailies, progress
from engine.store.holders import Fall
from engine.store.players import Player
from engine.ticker import SECOND
from engine.widgets import Button, Column, Icon, Label, Row, Screen, Space, Widget
from games.catalog import TOGETHER
from scenes import last_room, places
from scenes.cabinet import AnyCabinet
from scenes.launcher.card import Card
from scenes.players.badge import player_tile
from scenes.records.heroes import rivalry

_PLAYER_KEYS = tuple("123456789")
_WATCHED_RATE, _IDLE_RATE = 25, 15
_IDLE_AFTER = 10 * SECOND
"""With no input for so long, or in the background, the demos get fewer frames."""
_NAME_NEEDS = 950
"""The window's width, in layout units, from which a rival's name fits in the footer."""


class Launcher(Screen):
    def __init__(self, context: Context, cabinets: Mapping[str, AnyCabinet]) -> None:
        super().__init__(context)
        self._cards = [Card(self, cabinets, game) for game in cabinets]
        self._to_load: list[Card] = []
        self._has_drawn = self._was_away = False
        self._untouched = 0
        self._language = context.t.language
        self._current: str | None = None
        self._daily: Dailies | None = None
        self._falls: list[Fall] = []
        self._players = context.store.players.all()

    @property
    def is_moving(self) -> bool:
        return bool(self._to_load) or not self.context.settings.reduced_motion

    def enter(self) -> None:
        super().enter()
        self._untouched = 0
        self.context.store.release()
        self._reload()

    def handle(self, event: Input) -> None:
        self._untouched = _IDLE_AFTER if isinstance(event, Interrupted) else 0
        if isinstance(event, Interrupted):
            self._was_away = True
        elif self._was_away and not (isinstance(event, Key) and not event.down):
            self._was_away = False
            self._to_load = list(self._cards)  # another window may have played meanwhile
            self._players = self.context.store.players.all()
        super().handle(event)

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        self._untouched += elapsed
        self.frame_rate = _WATCHED_RATE if self._untouched < _IDLE_AFTER else _IDLE_RATE
        if self._language != self.context.t.language:  # it changes a frame after the player does
            self._language = self.context.t.language
            self._reload()
        if self._to_load and self._has_drawn:  # one a frame, and none before the first
            self._load_next()
        if self._daily and self._daily.day != date.today():
            self._look_up_daily()
        for card in self._cards if self.is_moving else ():
            if card.demo:
                card.demo.update(elapsed)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        self._has_drawn = True

    def build(self) -> Widget:
        t = self.context.t

        def visit(key: str, icon: str, place: Place) -> Button:
            return Button(t(key), lambda: self.go(Push(place)), icon, kind="quiet")

        unmute = partial(self.context.store.settings.change, muted=False)
        muted = Button("", unmute, "muted", tip=t("play.sound-off")).sized(42, 42)
        header = Row(
            Icon("logo", 44),
            Label(t("common.title"), TITLE),
            Space(),
            muted if self.context.settings.muted else None,
            self._together_button(),
            self._daily_button(),
            Button("", self._open_players, "player", tip=t("players.title")),
        )
        built = (card.build(card.game == self._current, self._cards) for card in self._cards)
        cards = Row(*built, gap=16)
        footer = Row(
            self._heroes_button(),
            visit("common.statistics", "chart", places.Statistics()),
            visit("common.saves", "folder", places.Saves()),
            Space(),
            visit("common.settings", "settings", places.Settings()),
            Button(t("launcher.quit"), lambda: self.go(Quit()), "power", kind="quiet"),
            gap=6,
        )
        return Column(
            Column(header, self._player_row(), cards.sized(grow=1), footer, gap=16).sized(
                1320, grow=1
            ),
            pad=22,
        )

    def on_input(self, event: Input) -> None:
        players, key = self._players, event.name if isinstance(event, Key) and event.pressed else ""
        if len(players) > 1 and key in _PLAYER_KEYS[: len(players)]:
            self._switch(players[_PLAYER_KEYS.index(key)])
        elif len(players) > 1 and key == "pad-y":
            ids = [player.id for player in players]
            current = self.context.store.players.current.id
            self._switch(players[(ids.index(current) + 1) % len(ids) if current in ids else 0])
        else:
            super().on_input(event)

    def _player_row(self) -> Widget | None:
        """Someone who plays alone has nobody to choose."""
        context, players = self.context, self._players
        if len(players) < 2:
            return None
        current = context.store.players.current
        shown = players[: len(_PLAYER_KEYS)]
        shown += [] if any(player.id == current.id for player in shown) else [current]
        has_room = context.canvas.px(125 * len(shown)) <= context.canvas.area.width

        def tile(player: Player, key: str) -> Widget:
            is_current = player.id == current.id
            is_named = has_room or is_current
            tip = context.t("players.switch", name=player.shown(context.t), key=key)
            switch = partial(self._switch, player)
            made = player_tile(
                context,
                player,
                switch,
                chosen=is_current,
                named=is_named,
                tip="" if is_current else tip,
            )
            return made.sized(
                min(170, 740 / len(shown) - 8) if has_room else 150 if is_named else 42
            )

        return Row(*map(tile, shown, (*_PLAYER_KEYS, "")), Space(), gap=8).sized(height=42)

    def _switch(self, player: Player) -> None:
        self.context.switch_player(player)
        self._reload()

    def _open_players(self) -> None:
        self.go(Push(places.Players()))

    def _together_button(self) -> Widget | None:
        if not any(card.game in TOGETHER for card in self._cards):
            return None
        if room := last_room.way_back(self.context):
            back = partial(self.go, Push(room))
            button = Button(self.context.t("together.return"), back, "together", kind="primary")
            return button.sized(height=42)
        visit = partial(self.go, Push(places.Together()))
        return Button(self.context.t("launcher.together"), visit, "together").sized(height=42)

    def _heroes_button(self) -> Widget:
        """It bears the news of a beaten record, so that nothing has to interrupt the player."""
        context, t, canvas = self.context, self.context.t, self.context.canvas
        visit = partial(self.go, Push(places.Heroes()))
        if not self._falls:
            return Button(t("common.heroes"), visit, "trophy", kind="quiet")
        latest, is_wide = self._falls[0], canvas.area.width >= canvas.px(_NAME_NEEDS)
        text = t("heroes.beaten-by" if is_wide else "heroes.beaten", name=latest.record.name)
        button = Button(text, visit, "flame", kind="danger", tip=rivalry.headline(context, latest))
        button.name = t("common.heroes")
        return button

    def _daily_button(self) -> Widget:
        t, daily, text = self.context.t, self._daily, self.context.t("daily.title")
        if daily:
            text += f"  {len(daily.attempts)}/{len(self._cards)}"
        if daily and daily.streak:
            text += "  ·  " + t("daily.streak", count=daily.streak)
        icon = "flame" if daily and daily.streak else "calendar"
        button = Button(text, lambda: self.go(Push(places.Daily())), icon)
        button.name = "daily"
        return button.sized(height=42)

    def _reload(self) -> None:
        self._players = self.context.store.players.all()
        self._to_load = list(self._cards)
        self._current = self.context.preference("launcher.game", self._cards[0].game)
        while self._to_load and self._has_drawn:
            self._load_next()

    def _load_next(self) -> None:
        self._to_load.pop(0).load()
        if not self._to_load:
            self._look_up_daily()
            self._falls = rivalry.news(self.context) if len(self._players) > 1 else []
            performance.freeze_what_is_loaded()
        self.refresh()

    def _look_up_daily(self) -> None:
        self._daily = progress(self.context.store, date.today())
        self.refresh()
