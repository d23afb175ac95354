"""The hero board: the top ten of each game and level."""

from collections.abc import Mapping, Sequence

from pygame import Rect

from engine.shell.canvas import CAPTION, HEADING, SMALL, TITLE, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home, Push
from engine.shell.theme import mix
from engine.store.results import BOARD_SIZE, Entry
from engine.widgets import (
    Button,
    Cell,
    Column,
    Drawing,
    Heading,
    Label,
    Row,
    Screen,
    Table,
    Widget,
    nothing_yet,
    page,
)
from scenes import places, starting
from scenes.cabinet import AnyCabinet
from scenes.pickers import game_picker, level_picker
from scenes.text import score_text

_PODIUM = ((2, 0.42), (1, 0.58), (3, 0.3))
"""From left to right, each step's rank and its share of the height."""


class Heroes(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Heroes
    ) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        latest = context.store.results.latest_ranked()
        known = latest and latest.game in cabinets
        self._show(place.game or (latest.game if latest and known else next(iter(cabinets))))
        if place.level in context.games[self._cabinet.id].boards:
            self._level = place.level

    def build(self) -> Widget:
        t, game = self.context.t, self.context.games[self._cabinet.id]
        board = self.context.store.results.board(game.id, self._level)
        play = Button(t("common.play-level"), self._play, "play", kind="primary")
        if board:
            body: Widget = Row(self._champion(board, play), self._table(board)).sized(grow=1)
        else:
            body = nothing_yet(self, "trophy", t("common.no-heroes"), play)
        return page(
            self,
            t("common.heroes"),
            level_picker(t, self._cabinet, game.boards, self._level, self.setter("_level")),
            body,
            beside=game_picker(self.context, game.id, self._show).sized(height=38).focus_first(),
        )

    def _show(self, game_id: str) -> None:
        context, game = self.context, self.context.games[game_id]
        self.game, self._cabinet = game_id, self._cabinets[game_id]
        self._latest = latest = context.store.results.latest_ranked(game_id)
        setup = starting.last_setup(context, self._cabinet)
        level = latest.level if latest else game.level(starting.configure(game, setup))
        self._level = level if level in game.boards else game.boards[0]

    def _champion(self, board: Sequence[Entry], play: Button) -> Widget:
        t, theme, first = self.context.t, self.context.canvas.theme, board[0]
        return Column(
            Label(t("common.champion"), CAPTION, theme.muted, "center"),
            Label(first.name, HEADING, align="center", elide=True),
            Label(score_text(t, self._cabinet, first), TITLE, theme.gold, "center"),
            Drawing(lambda canvas, area: _draw_podium(canvas, area, board)),
            play,
            gap=6,
            pad=16,
            panel=True,
        ).sized(grow=0.46)

    def _table(self, board: Sequence[Entry]) -> Widget:
        t, theme = self.context.t, self.context.canvas.theme
        headings = [
            Heading("#", 0.8, "right"),
            Heading(t("common.name"), 3.6),
            Heading(self._cabinet.score_name(t, self._level), 2.1, "right"),
            Heading(t("common.date"), 2.9, "right"),
            Heading("", 0.8),
        ]

        def cells(index: int) -> list[Cell]:
            rank = index + 1
            if index >= len(board):
                return [Cell(str(rank), theme.muted), Cell("—", theme.muted), *[Cell()] * 3]
            hero = board[index]
            is_latest = self._latest is not None and hero.id == self._latest.id
            date = t("common.latest") if is_latest else t.date(hero.date)
            return [
                Cell(str(rank), theme.medal(rank), bold=True),
                Cell(hero.name, theme.medal(rank) if rank <= 3 else None, bold=True, elide=True),
                Cell(score_text(t, self._cabinet, hero), bold=True),
                Cell(date, self.accent if is_latest else theme.muted, bold=is_latest),
                Cell(icon="film", colour=self.accent),
            ]

        def watch(index: int) -> None:
            for hero in board[index : index + 1]:
                self.go(Push(places.Theatre(self.context.store.replays.path(hero.replay), hero)))

        return Table(headings, BOARD_SIZE, cells, activate=watch)

    def _play(self) -> None:
        setup = starting.setup_for(self.context, self._cabinet, self._level)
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
