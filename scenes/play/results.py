"""The panel beside a finished game: what happened, the hero board, and one more go."""

import contextlib
from collections.abc import Callable, Sequence
from typing import Any

from pygame import Rect

from engine.shell import sounds
from engine.shell.canvas import BODY, CAPTION, HEADING, SMALL, STRONG, TITLE
from engine.shell.scene import Push
from engine.store.results import Entry, board_with
from engine.widgets import (
    Button,
    Column,
    Icon,
    Label,
    Row,
    Scroll,
    Space,
    TextField,
    Widget,
    rows_of,
)
from games.text import clean_name
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.stage import AnyStage, Figure, Host
from scenes.text import score_text

WIDTH = 300


class ResultsPanel:
    def __init__(
        self, host: Host[Any, Any], cabinet: AnyCabinet, stage: AnyStage, entry: Entry
    ) -> None:
        self._host, self._context, self._cabinet, self._stage = host, host.context, cabinet, stage
        self._entry = entry
        self._board = board_with(self._context.store.results.board(entry.game, entry.level), entry)
        ids = [hero.id for hero in self._board]
        self._rank = ids.index(entry.id) + 1 if entry.id in ids else None
        self._asks_name = self._rank is not None and self._context.settings.name is None
        self._name = "" if self._asks_name else entry.name
        self._panel = Widget()
        if self._rank:
            self._context.audio.play(sounds.HERO)

    @property
    def rect(self) -> Rect:
        return self._panel.rect

    @property
    def _is_cramped(self) -> bool:
        canvas = self._context.canvas
        return canvas.area.height < canvas.px(690)

    def build(self) -> Widget:
        t, theme, summary = self._context.t, self._context.canvas.theme, self._stage.summary()
        text, again = summary.again or (t("play.again"), self._stage.restart)
        main = Button(text, again, summary.again_icon, kind="primary")
        colour = theme.good if self._entry.outcome == "won" else theme.text
        body = Column(
            Label(summary.headline, TITLE, colour, "center", wrap=True),
            Label(summary.detail, SMALL, theme.muted, "center", wrap=True)
            if summary.detail
            else None,
            *self._figures(summary.figures),
            self._standing(has_room=not (self._is_cramped and summary.extras)),
            *summary.extras,
            gap=10,
        )
        self._panel = Column(
            Scroll(body),
            main.focus_first(not self._asks_name),
            self._other_buttons(),
            gap=10,
            pad=16,
            panel=True,
        )
        return self._panel.sized(WIDTH)

    def _figures(self, figures: Sequence[Figure]) -> list[Widget]:
        theme, across = self._context.canvas.theme, 2 if len(figures) == 4 else 3

        def tile(figure: Figure) -> Widget:
            colour = theme.gold if figure.is_best else theme.text
            star = Icon("star-filled", 13, theme.gold) if figure.is_best else None
            value = Row(Space(), star, Label(figure.value, HEADING, colour), Space(), gap=2)
            label = Label(figure.label, SMALL, theme.muted, "center")
            return Column(value, label, gap=0).sized(grow=1)

        return [Row(*map(tile, row), gap=4) for row in rows_of(across, figures)]

    def _standing(self, *, has_room: bool) -> Widget | None:
        """The hero board around the new row, or why there is no new row."""
        t, theme, rank = self._context.t, self._context.canvas.theme, self._rank
        if note := self._host.unranked_note:
            return Label(note, SMALL, theme.muted, "center", wrap=True)
        if not self._board:
            has_board = self._entry.level in self._host.run.game.boards
            return (
                Label(t("play.board-empty"), SMALL, theme.muted, "center", wrap=True)
                if has_board and has_room
                else None
            )
        shown = 3 if self._is_cramped else 5
        first = max(0, min((rank or 1) - 1 - shown // 2, len(self._board) - shown))
        if rank is None:
            caption = Label(t("common.heroes"), CAPTION, theme.muted, "center")
        else:
            key = "ask-name" if self._asks_name else "new-best" if rank == 1 else "new-hero"
            caption = Label(t(f"play.{key}", rank=rank), CAPTION, theme.gold, "center", wrap=True)
        rows = [self._row(place + 1) for place in range(len(self._board))[first : first + shown]]
        return Column(caption, *rows, gap=4)

    def _row(self, rank: int) -> Widget:
        t, theme, hero = self._context.t, self._context.canvas.theme, self._board[rank - 1]
        is_new = rank == self._rank
        name: Widget = Row(Label(hero.name, elide=True).sized(grow=1), pad=2)
        if is_new:
            name = TextField(
                self._name, self._rename, submit=self._accept, placeholder=t("play.name")
            )
            name.focus_first(self._asks_name)
        colour = theme.palette(hero.game)["accent"] if is_new else theme.text
        return Row(
            Label(str(rank), STRONG, theme.medal(rank), "right").sized(24),
            name.sized(height=34 if is_new else None, grow=1),
            Label(score_text(t, self._cabinet, hero), STRONG if is_new else BODY, colour),
            gap=10,
        )

    def _other_buttons(self) -> Widget:
        t, entry, go = self._context.t, self._entry, self._host.go
        path = self._context.store.replays.path(entry.replay)

        def watch() -> None:
            go(Push(places.Theatre(path, self._entry, self._host.run.replay())))

        board = places.Daily() if entry.daily else places.Heroes(entry.game, entry.level)
        icon, name = ("calendar", "daily.title") if entry.daily else ("trophy", "common.heroes")
        choices: list[tuple[str, str, Callable[[], None]]] = [
            ("common.watch", "film", watch),
            (name, icon, lambda: go(Push(board))),
            ("play.set-up", "pencil", lambda: go(Push(places.SetUp(entry.game)))),
            ("play.leave", "exit", self._host.leave),
        ]
        if self._is_cramped:
            icons = [Button("", action, icon, tip=t(key)) for key, icon, action in choices]
            return Row(*(button.sized(height=38, grow=1) for button in icons), gap=8)
        named = [Button(t(key), action, icon, style=CAPTION) for key, icon, action in choices]
        named = [button.sized(height=36, grow=1) for button in named]
        return Column(Row(*named[:2], gap=8), Row(*named[2:], gap=8), gap=8)

    def _rename(self, text: str) -> None:
        """Kept as it is typed, so that closing the window loses nothing."""
        self._name = text
        with contextlib.suppress(ValueError):  # an empty field keeps the name it had
            self._entry = self._context.store.rename(self._entry, text)
            self._context.store.settings.change(name=clean_name(text))

    def _accept(self) -> None:
        self._asks_name, self._name = False, self._entry.name
        self._host.refresh(refocus=True)
