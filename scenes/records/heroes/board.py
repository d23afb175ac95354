"""One hero board: its podium and its top ten."""

from collections.abc import Sequence
from functools import partial

from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.store import holders
from engine.store.entry import Entry
from engine.widgets import (
    Button,
    Cell,
    Column,
    Heading,
    Label,
    Row,
    Screen,
    Space,
    Table,
    Toggle,
    Widget,
    nothing_yet,
    page,
)
from scenes import places
from scenes.cabinet import AnyCabinet, BoardFilter, Ranking
from scenes.names import level_name
from scenes.pickers import picker
from scenes.players.badge import person_behind
from scenes.records.heroes import rivalry
from scenes.records.heroes.podium import Hero, podium, podium_strip
from scenes.stage import Figure
from scenes.text import score_text

_PODIUM_NEEDS = 1000
"""The window's width, in layout units, from which the podium fits beside a table with figures."""


class Board(Screen):
    def __init__(self, context: Context, cabinet: AnyCabinet, level: str) -> None:
        super().__init__(context)
        self.game, self._cabinet, self._level = cabinet.id, cabinet, level
        self._once_each = context.preference("heroes.once-each", False)
        self._filter: BoardFilter | None = None
        self._latest = context.store.results.latest_ranked(cabinet.id)
        filled = {record.level for record in holders.records(context.store.results, cabinet.id)}
        self._levels = [
            each for each in context.games[cabinet.id].boards if each in {level, *filled}
        ]
        self._bests: dict[tuple[str, BoardFilter | None], list[Entry]] = {}
        """Each person's best, which may take reading the whole board."""

    def enter(self) -> None:
        super().enter()
        self._bests.clear()  # the theatre can give a result to someone else

    def build(self) -> Widget:
        context, t, game = self.context, self.context.t, self.context.games[self._cabinet.id]
        rows = partial(
            context.store.results.board,
            game.id,
            self._level,
            only=self._filter and self._filter.allows,
        )
        if (shown := (self._level, self._filter)) not in self._bests:
            self._bests[shown] = rows(once_each=True)
        bests = self._bests[shown]
        board = bests if self._once_each else rows()
        heroes = [Hero(person_behind(context, best), score_text(context, best)) for best in bests]
        play = Button(t("common.play-level"), self._play, "play", kind="primary")
        note = Label(self._cabinet.board_note(context, self._level, self._filter), SMALL, wrap=True)
        is_wide = context.canvas.area.width >= context.canvas.px(_PODIUM_NEEDS)
        if not board:
            body = nothing_yet(self, "trophy", t("common.no-heroes"), play)
        elif is_wide or not self._figures(board[0]):
            body = Row(podium(context, heroes).sized(grow=0.5), self._table(board))
        else:
            body = Column(podium_strip(context, heroes), self._table(board), gap=8)
        buttons = [rivalry.race_button(self, self._cabinet, board[0]), play] if board else []
        footer = [*self._filters(board), Space(), *buttons]
        names = {level: level_name(t, game, level) for level in self._levels}
        choice = picker(self, names, self._level, self.setter("_level"))
        show_trophies = partial(self.go, Push(places.Heroes(game.id, tab="trophies")))
        trophies = Button("", show_trophies, "trophy", tip=t("trophies.title"))
        return page(
            self,
            t(f"{game.id}.title"),
            Column(body.sized(grow=1), note if note.text else None, gap=4).sized(grow=1),
            Row(*footer).sized(height=42),
            beside=Row(choice.sized(400, 38).focus_first(), trophies.sized(38, 38), gap=8),
            width=1200,
        )

    def _filters(self, board: Sequence[Entry]) -> list[Widget]:
        t, cabinet, found = self.context.t, self._cabinet, list[Widget]()
        names = {hero.name for hero in board}
        if self._once_each or len(names) > 1 or len(self.context.store.players.all()) > 1:
            found.append(Toggle(t("common.once-each"), self._once_each, self._show_once_each))
        for each in cabinet.board_filters:
            switch = partial(self._switch_filter, each)
            found.append(Toggle(t(f"{cabinet.id}.filter.{each.key}"), each is self._filter, switch))
        return found

    def _show_once_each(self, once_each: bool) -> None:
        self._once_each = once_each
        self.context.prefer("heroes.once-each", once_each)

    def _switch_filter(self, chosen: BoardFilter, is_on: bool) -> None:
        self._filter = chosen if is_on else None

    def _figures(self, hero: Entry) -> Sequence[Figure]:
        return self._cabinet.hero_figures(self.context.t, hero)

    def _table(self, board: Sequence[Entry]) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        labels = [figure.label for figure in self._figures(board[0])]
        headings = [
            Heading("#", 0.8, "right"),
            Heading(t("common.name"), 3.6),
            Heading(
                t(f"{self._cabinet.id}.{self.context.store.results.score(board[0]).name}"),
                2.1,
                "right",
            ),
            *(Heading(label, 1.8, "right") for label in labels),
            Heading(t("common.date"), 2.9, "right"),
            Heading("", 0.8),
        ]

        has_replay = [self.context.store.replays.has(hero.replay) for hero in board]

        def cells(index: int) -> list[Cell]:
            rank = index + 1
            hero = board[index]
            is_latest = self._latest is not None and hero.id == self._latest.id
            date = t("common.latest") if is_latest else t.date(hero.date)
            name = hero.name
            if hero.first_name:
                name = t("players.was", name=name, first=hero.first_name)
            return [
                Cell(str(rank), theme.medal(rank), bold=True),
                Cell(name, theme.medal(rank) if rank <= 3 else None, bold=True, elide=True),
                Cell(score_text(self.context, hero), bold=True),
                *(Cell(figure.value) for figure in self._figures(hero)),
                Cell(date, self.accent if is_latest else theme.muted, bold=is_latest),
                Cell(icon="film", colour=self.accent) if has_replay[index] else Cell(),
            ]

        def watch(index: int) -> None:
            hero = board[index]
            self.go(Push(places.Theatre(self.context.store.replays.path(hero.replay), hero)))

        has_moved = any(hero.first_name for hero in board)
        return Table(headings, len(board), cells, activate=watch, two_lines=has_moved)

    def _play(self) -> None:
        self.go(rivalry.play_route(self.context, self._cabinet.id, self._level))


class RankingBoard(Screen):
    """For a board of players, such as a league's, in place of one of results."""

    def __init__(self, context: Context, game: str, ranking: Ranking) -> None:
        super().__init__(context)
        self.game, self._ranking = game, ranking
        self._start = Home(places.NewGame(game, ranking.setup))

    def build(self) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        heroes = [Hero(*row) for row in self._ranking.rows]
        headings = [
            Heading("#", 0.8, "right"),
            Heading(t("common.name"), 3),
            Heading("", 4, "right"),
        ]

        def cells(index: int) -> list[Cell]:
            return [
                Cell(str(index + 1), theme.medal(index + 1), bold=True),
                Cell(heroes[index].player.shown(t), bold=True, elide=True),
                Cell(heroes[index].best),
            ]

        table = Table(headings, len(heroes), cells, activate=lambda index: None)
        play = Button(t("launcher.play"), partial(self.go, self._start), "play", kind="primary")
        return page(
            self,
            self._ranking.title,
            Row(podium(self.context, heroes).sized(grow=0.8), table).sized(grow=1),
            Row(Space(), play),
            width=1200,
        )
