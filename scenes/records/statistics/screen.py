"""The statistics screen: a game, and one of three views of its history."""

from collections.abc import Mapping

from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.scene import Push
from engine.store.history import last_game
from engine.widgets import Button, Choice, Row, Screen, Space, Widget, nothing_yet, page
from scenes import places
from scenes.cabinet import AnyCabinet, StatisticsTab
from scenes.pickers import game_picker
from scenes.players.badge import Badge
from scenes.records.statistics.exporting import Export
from scenes.records.statistics.history import History
from scenes.records.statistics.overview import Bests
from scenes.records.statistics.progress import ProgressTab
from scenes.records.statistics.record import Record

_TABS = ("progress", "bests", "history")
_OWN = "own"


class Statistics(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Statistics
    ) -> None:
        super().__init__(context)
        self._cabinets, self._tab = cabinets, place.tab
        self._own: StatisticsTab | None = None
        self._has_imported = False
        game = place.game or last_game(context.store.results)
        self._show(game if game and game in cabinets else next(iter(cabinets)))
        if place.category in self._record.levels:
            self._show_level(place.category)

    @property
    def is_moving(self) -> bool:
        return self._tab == _OWN and self._own is not None and self._own.is_busy

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._tab == _OWN and self._own and self._own.update():
            self.refresh()

    def enter(self) -> None:
        super().enter()
        history = self._views.get("history")
        if self._has_imported or (isinstance(history, History) and not history.reload_opened()):
            self._has_imported = False
            self._show(self._record.cabinet.id)

    def build(self) -> Widget:
        t, game = self.context.t, self._record.cabinet.id
        picker = game_picker(self.context, game, self._show).sized(height=38).focus_first()
        if not self._record.games:
            body = [nothing_yet(self, "chart", t("statistics.no-games"))]
        else:
            names = {tab: t(f"statistics.tab.{tab}") for tab in _TABS}
            names |= {_OWN: self._own.title} if self._own else {}
            view = self._own if self._own and self._tab == _OWN else self._view()
            controls = () if isinstance(view, StatisticsTab) else view.controls()
            tabs = Choice(names, self._tab, self.setter("_tab"))
            export = Button(
                "",
                lambda: self.go(Push(Export(self.context, game))),
                "save",
                tip=t("statistics.export.title"),
            )
            bar = Row(tabs, *(controls or [Space()]), export.sized(42, 38))
            body = [bar, view.build().sized(grow=1)]
        players = self.context.store.players
        badge = Badge(players.current, 36) if len(players.all()) > 1 else None
        bring = Button("", self._import, "open", tip=t("statistics.import")).sized(42, 38)
        beside = Row(badge, bring if self.context.games[game].foreign_suffixes else None, picker)
        return page(self, t("common.statistics"), *body, beside=beside, width=1100)

    def on_input(self, event: Input) -> None:
        view = self._views.get(self._tab)
        if isinstance(view, History) and view.handle(event):
            self.refresh()
        else:
            super().on_input(event)

    def _import(self) -> None:
        if screen := self._record.cabinet.import_screen(self.context):
            self._has_imported = True
            self.go(Push(screen))

    def _show(self, game: str) -> None:
        self.game, self._record = game, Record(self.context, self._cabinets[game])
        self._views: dict[str, ProgressTab | Bests | History] = {}
        self._own = self._cabinets[game].statistics_tab(self)
        if self._tab == _OWN and self._own is None:
            self._tab = _TABS[0]

    def _view(self) -> ProgressTab | Bests | History:
        """Each is made when it is first wanted, and then keeps its choices."""
        if self._tab not in self._views:
            if self._tab == "progress":
                self._views[self._tab] = ProgressTab(self, self._record)
            elif self._tab == "bests":
                self._views[self._tab] = Bests(self.context, self._record, self._show_level)
            else:
                self._views[self._tab] = History(self, self._record)
        return self._views[self._tab]

    def _show_level(self, level: str) -> None:
        self._tab = "progress"
        if isinstance(view := self._view(), ProgressTab):
            view.show(level)
