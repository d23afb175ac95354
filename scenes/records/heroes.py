"""The hero board: the top ten of each game and level."""

from collections.abc import Mapping, Sequence
from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, HEADING, SMALL, TITLE, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.shell.theme import mix
from engine.store.entry import Entry
from engine.store.results import BOARD_SIZE
from engine.widgets import (
    Button,
    Cell,
    Column,
    Drawing,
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
from scenes.cabinet import AnyCabinet, BoardFilter
from scenes.pickers import game_picker, level_picker
from scenes.setups import last_options, with_own_choices
from scenes.stage import Figure
from scenes.text import score_text

_PODIUM_NEEDS = 1000
"""The window's width, in layout units, from which the podium fits beside a table with figures."""
_PODIUM = ((2, 0.42), (1, 0.58), (3, 0.3))
"""From left to right, each step's rank and its share of the height."""


class Heroes(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Heroes
    ) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        self._once_each = context.preference("heroes.once-each", False)
        latest = context.store.results.latest_ranked()
        known = latest and latest.game in cabinets
        self._show(place.game or (latest.game if latest and known else next(iter(cabinets))))
        if place.level in context.games[self._cabinet.id].boards:
            self._level = place.level

    def build(self) -> Widget:
        context, t, game = self.context, self.context.t, self.context.games[self._cabinet.id]
        only = self._filter.allows if self._filter else None
        board = context.store.results.board(
            game.id, self._level, once_each=self._once_each, only=only
        )
        play = Button(t("common.play-level"), self._play, "play", kind="primary")
        note = Label(self._cabinet.board_note(context, self._level, self._filter), SMALL, wrap=True)
        footer, above = [*self._filters(board), note.sized(grow=1)], None
        if not board:
            body = nothing_yet(self, "trophy", t("common.no-heroes"), play)
        elif context.canvas.area.width >= context.canvas.px(_PODIUM_NEEDS) or not self._figures(
            board[0]
        ):
            body = Row(self._champion(board, play), self._table(board)).sized(grow=1)
        else:
            body = self._table(board)
            footer[-1:], above = [Space(), play], note.sized() if note.text else None
        return page(
            self,
            t("common.heroes"),
            level_picker(self, game, self._level, self.setter("_level")),
            Column(body.sized(grow=1), above, gap=4).sized(grow=1),
            Row(*footer).sized(height=42) if len(footer) > 1 or note.text else None,
            beside=game_picker(context, game.id, self._show).sized(height=38).focus_first(),
            width=1200,
        )

    def _show(self, game_id: str) -> None:
        context, game = self.context, self.context.games[game_id]
        self.game, self._cabinet = game_id, self._cabinets[game_id]
        self._filter: BoardFilter | None = None
        self._latest = latest = context.store.results.latest_ranked(game_id)
        level = latest.level if latest else game.level(last_options(context, game_id))
        self._level = level if level in game.boards else game.boards[0]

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

    def _champion(self, board: Sequence[Entry], play: Button) -> Widget:
        t, theme, first = self.context.t, self.context.canvas.theme, board[0]
        return Column(
            Label(t("common.champion"), CAPTION, theme.muted, "center"),
            Label(first.name, HEADING, align="center", elide=True),
            Label(score_text(self.context, first), TITLE, theme.gold, "center"),
            Drawing(lambda canvas, area: _draw_podium(canvas, area, board)),
            play,
            gap=6,
            pad=16,
            panel=True,
        ).sized(grow=0.36 if self._figures(first) else 0.46)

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
            if index >= len(board):
                return [
                    Cell(str(rank), theme.muted),
                    Cell("—", theme.muted),
                    *[Cell()] * (3 + len(labels)),
                ]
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
            for hero in board[index : index + 1]:
                self.go(Push(places.Theatre(self.context.store.replays.path(hero.replay), hero)))

        return Table(headings, BOARD_SIZE, cells, activate=watch)

    def _play(self) -> None:
        game = self.context.games[self._cabinet.id]
        setup = with_own_choices(self.context, game.id, game.setup_at(self._level))
        self.go(Home(places.NewGame(self._cabinet.id, setup)))


def _draw_podium(canvas: Canvas, area: Rect, board: Sequence[Entry]) -> None:
    theme, width = canvas.theme, area.width // len(_PODIUM)
    height, floor = min(area.height, canvas.px(300)), area.bottom - canvas.px(10)
    for place, (rank, share) in enumerate(_PODIUM):
        step = Rect(area.left + place * width, 0, width, round(height * share))
        step.inflate_ip(-canvas.px(4), 0)
        step.bottom = floor
        is_taken = rank <= len(board)
        canvas.box(step, theme.medal(rank) if is_taken else mix(theme.panel, theme.raised, 0.6))
        ink = theme.on_accent if is_taken else theme.muted
        canvas.text(str(rank), Rect(step.topleft, (step.w, canvas.px(52))), TITLE, ink, "center")
        if rank == 1:
            canvas.icon("trophy", (step.centerx, step.top - canvas.px(32)), 60, theme.gold)
        elif is_taken:
            above = Rect(step.left, step.top - canvas.px(26), step.width, canvas.px(24))
            canvas.text(board[rank - 1].name, above, SMALL, align="center", elide=True)
