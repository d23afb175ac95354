"""The hero board's first page: a column for each game, of its records or of its trophies."""

from collections import Counter
from collections.abc import Mapping, Sequence
from functools import partial

from engine.shell.canvas import HEADING, SMALL, STRONG
from engine.shell.context import Context
from engine.shell.scene import Home, Place, Push
from engine.store import holders
from engine.store.holders import Fall
from engine.store.players import Player
from engine.store.trophies import Award, awards
from engine.widgets import (
    Button,
    Choice,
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
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.names import level_name
from scenes.players.badge import Badge, person_behind
from scenes.records.heroes import rivalry
from scenes.records.heroes.board import RankingBoard
from scenes.records.heroes.podium import Hero, nameplate
from scenes.records.heroes.trophies import trophy_tiles
from scenes.text import score_text

_TABS = {"records": "heroes.records", "trophies": "trophies.title"}
_MOST_HOLDERS = 4


class Heroes(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Heroes
    ) -> None:
        super().__init__(context)
        self._cabinets, self._first_game, self._tab = cabinets, place.game, place.tab
        self._news = rivalry.news(context)
        rivalry.mark_heard(context, self._news)

    def enter(self) -> None:
        super().enter()
        results = self.context.store.results
        self._records = {game: holders.records(results, game) for game in self._cabinets}
        self._rankings = {
            game: [each for each in cabinet.rankings(self.context) if each.rows]
            for game, cabinet in self._cabinets.items()
        }
        self._awards: dict[str, list[Award]] = {}

    def build(self) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        tabs = Choice({tab: t(key) for tab, key in _TABS.items()}, self._tab, self.setter("_tab"))
        bests = partial(self.go, Push(places.Statistics(self._first_game, tab="bests")))
        if self._tab == "records":
            top = [self._banner(self._news[0]) if self._news else None, self._holders()]
            columns = map(self._records_of, self._cabinets)
        else:
            top = [Label(t("trophies.about"), SMALL, theme.muted, wrap=True)]
            columns = map(self._trophies_of, self._cabinets)
        beside = Row(
            tabs.sized(height=38).focus_first(not (self._news or self._first_game)),
            Button(t("statistics.tab.bests"), bests, "chart").sized(height=38),
        )
        body = Row(*columns, gap=14).sized(grow=1)
        return page(self, t("common.heroes"), *top, body, beside=beside, width=1200)

    def _banner(self, fall: Fall) -> Widget:
        context, t, theme = self.context, self.context.t, self.context.canvas.theme
        record, cabinet = fall.record, self._cabinets[fall.record.game]
        scores = t(
            "heroes.against",
            theirs=score_text(context, record),
            yours=score_text(context, fall.own),
        )
        words = Column(
            Label(rivalry.headline(context, fall), STRONG, wrap=True),
            Label(scores, SMALL, theme.muted),
            gap=0,
        )

        def play() -> None:
            self.go(rivalry.play_route(context, record.game, record.level))

        race, fill = rivalry.race_button(self, cabinet, record), theme.fill(record.game)
        following = Button(t("heroes.next", count=len(self._news) - 1), lambda: self._news.pop(0))
        return Row(
            Badge(person_behind(context, record), 40),
            words.sized(grow=1),
            following.sized(height=42) if len(self._news) > 1 else None,
            race and race.sized(height=42),
            Button(t("heroes.win-back"), play, "play", kind="primary", fill=fill).sized(height=42),
            pad=12,
            panel=True,
        )

    def _holders(self) -> Widget | None:
        """Someone who plays alone holds them all."""
        context, t, theme = self.context, self.context.t, self.context.canvas.theme
        held = Counter(
            person_behind(context, record) for each in self._records.values() for record in each
        )
        held.update(one.rows[0][0] for each in self._rankings.values() for one in each)
        if len(held) < 2:
            return None

        plates = (
            nameplate(context, Hero(player, t("heroes.held", count=count)), theme.gold)
            for player, count in held.most_common(_MOST_HOLDERS)
        )
        return Row(*plates, pad=10, panel=True)

    def _records_of(self, game: str) -> Widget:
        context, t, theme = self.context, self.context.t, self.context.canvas.theme
        tiles = [
            self._record_tile(each.title, *each.rows[0], RankingBoard(context, game, each))
            for each in self._rankings[game]
        ]
        tiles += [
            self._record_tile(
                level_name(t, context.games[game], record.level),
                person_behind(context, record),
                score_text(context, record),
                places.Heroes(game, record.level),
            )
            for record in self._records[game]
        ]
        if not tiles:
            accent, play = theme.palette(game)["accent"], Home(places.NewGame(game))
            empty = Column(
                Space(),
                Icon("trophy", 48, accent),
                Label(t("common.no-heroes"), SMALL, theme.muted, "center", wrap=True),
                Button(t("launcher.play"), partial(self.go, play), "play"),
                Space(),
                pad=14,
                panel=True,
            )
            return self._column(game, "", empty)
        tiles[0].focus_first(game == self._first_game and not self._news)
        return self._column(game, "", _listed(tiles))

    def _record_tile(self, board: str, holder: Player, best: str, place: Place | Screen) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        name = Label(holder.shown(t), STRONG, elide=True).sized(grow=1)
        line = Row(Badge(holder), name, Label(best, STRONG, theme.gold), gap=8)
        content = Column(Label(board, SMALL, theme.muted, wrap=True), line, gap=4, pad=10)
        tile = Tile(content, partial(self.go, Push(place)))
        tile.name = board
        return tile

    def _trophies_of(self, game: str) -> Widget:
        if game not in self._awards:
            self._awards[game] = awards(self.context.store.results, game)
        found = self._awards[game]
        done = sum(award.earned is not None for award in found)
        count = self.context.t("trophies.count", done=done, total=len(found))
        return self._column(game, count if found else "", _listed(trophy_tiles(self, game, found)))

    def _column(self, game: str, note: str, body: Widget) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        title = Label(t(f"{game}.title"), HEADING, theme.palette(game)["accent"])
        heading = Row(title.sized(grow=1), Label(note, SMALL, theme.muted), gap=4)
        body.name = f"{self._tab} {game}"  # each tab's lists scroll by themselves
        return Column(heading, body.sized(grow=1), gap=8).sized(grow=1)


def _listed(tiles: Sequence[Widget]) -> Widget:
    return Scroll(Column(*tiles, gap=8))
