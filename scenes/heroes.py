"""The hero board: the top ten of each game and level."""

from collections.abc import Mapping

from engine.shell.context import Context
from engine.shell.scene import Push
from engine.store.results import Entry
from engine.widgets import Button, Cell, Heading, Screen, Table, Widget, nothing_yet, page
from scenes import places, starting, wording
from scenes.cabinet import AnyCabinet
from scenes.pickers import game_picker, level_picker


class Heroes(Screen):
    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], place: places.Heroes
    ) -> None:
        super().__init__(context)
        self._cabinets = cabinets
        context.store.writer.settle()
        latest = context.store.results.latest_ranked()
        known = latest and latest.game in cabinets
        self._show(place.game or (latest.game if latest and known else next(iter(cabinets))))
        if place.level in context.games[self._cabinet.id].boards:
            self._level = place.level

    def build(self) -> Widget:
        t, cabinet, game = self.context.t, self._cabinet, self.context.games[self._cabinet.id]
        board = self.context.store.results.board(game.id, self._level)
        headings = [
            Heading("#", 0.7, "right"),
            Heading(t("common.name"), 4),
            Heading(cabinet.score_name(t, self._level), 2, "right"),
            Heading(t("common.date"), 2.6, "right"),
            Heading(t("common.replay"), 1.2, "center"),
        ]
        table = Table(
            headings,
            len(board),
            lambda index: self._cells(index + 1, board[index]),
            activate=lambda index: self._watch(board[index]),
        )
        play = Button(t("play.set-up"), lambda: self.go(Push(places.SetUp(game.id))), "pencil")
        return page(
            self,
            t("common.heroes"),
            level_picker(t, cabinet, game.boards, self._level, self.setter("_level")),
            table if board else nothing_yet(self, "trophy", t("common.no-heroes"), play),
            beside=game_picker(self.context, game.id, self._show).sized(height=38).focus_first(),
            width=860,
        )

    def _show(self, game_id: str) -> None:
        context, game = self.context, self.context.games[game_id]
        self.game, self._cabinet = game_id, self._cabinets[game_id]
        latest = context.store.results.latest_ranked(game_id)
        setup = starting.last_setup(context, self._cabinet)
        level = latest.level if latest else game.level(starting.configure(game, setup))
        self._level = level if level in game.boards else game.boards[0]

    def _cells(self, rank: int, hero: Entry) -> list[Cell]:
        t, theme = self.context.t, self.context.canvas.theme
        return [
            Cell(str(rank), theme.medal(rank), bold=True),
            Cell(hero.name, theme.medal(rank) if rank <= 3 else None, bold=rank <= 3, elide=True),
            Cell(wording.score(t, self._cabinet, hero), bold=True),
            Cell(t.date(hero.date), theme.muted),
            Cell(icon="film", colour=self.accent),
        ]

    def _watch(self, hero: Entry) -> None:
        self.go(Push(places.Theatre(self.context.store.replays.path(hero.replay), hero)))
