"""Where a new result stands on its hero board, and whose it is."""

from engine.shell import sounds
from engine.shell.canvas import BODY, CAPTION, SMALL, STRONG
from engine.shell.scene import Push
from engine.store.entry import TOGETHER, Entry
from engine.widgets import Column, Label, Row, Widget
from scenes.cabinet import AnyCabinet
from scenes.play.autosave import Autosave
from scenes.players.name import NameButton, NameField
from scenes.players.picker import WhoPlayed
from scenes.stage import AnyHost
from scenes.text import score_text, unranked_note


class Placing:
    def __init__(
        self, host: AnyHost, cabinet: AnyCabinet, autosave: Autosave, entry: Entry
    ) -> None:
        self._host, self._context, self._cabinet = host, host.context, cabinet
        self._autosave, self.entry = autosave, entry
        self._board = self._context.store.results.board(entry.game, entry.level)
        ids = [hero.id for hero in self._board]
        self._rank = ids.index(entry.id) + 1 if entry.id in ids else None
        self._has_company = len(self._context.store.players.all()) > 1
        self._name = NameField(self._context)
        self.asks_name = self._rank is not None and self._context.settings.name is None
        if self._rank:
            self._context.audio.play(sounds.HERO)

    def build(self, *, rows: int, has_room: bool) -> Widget:
        """The board around the new row, or why there is no new row."""
        t, theme, rank = self._context.t, self._context.canvas.theme, self._rank
        note = unranked_note(t, self.entry.game, self.entry.unranked)
        if (
            not (note or self._board)
            and has_room
            and self.entry.level in self._host.run.game.boards
        ):
            note = t("play.board-empty")
        parts: list[Widget | None] = []
        if note:
            parts.append(Label(note, SMALL, theme.muted, "center", wrap=True))
        elif self._board:
            first = max(0, min((rank or 1) - 1 - rows // 2, len(self._board) - rows))
            colour = theme.gold if rank else theme.muted
            parts.append(Label(self._caption(), CAPTION, colour, "center", wrap=True))
            parts += map(self._row, range(1, len(self._board) + 1)[first : first + rows])
        if rank is None and (owner := self._owner_if_in_doubt()):
            parts.append(
                Row(Label(t("players.played-by"), SMALL, theme.muted), owner.sized(None, 32, 1))
            )
        return Column(*parts, gap=4)

    def build_short(self) -> list[Widget | None]:
        """For the results in one row."""
        t, theme = self._context.t, self._context.canvas.theme
        if self._rank is None:
            owner = self._owner_if_in_doubt()
            return [owner and owner.sized(120, 36)]
        place = Label(t("play.place", rank=self._rank), STRONG, theme.gold)
        return [place, self._owner().sized(130, 36)]

    def commit_name(self) -> None:
        """Take the name that has been typed. Another player's name means that it was their game."""
        store = self._context.store
        if not (name := self._name.take()):
            return
        if store.players.named(name, removed_too=True):
            player = store.players.add(name)
        else:
            player = store.rename_player(store.players.current, name)
        self._given_to(store.reassign(self.entry, player.shown(self._context.t), player.id))

    def _caption(self) -> str:
        if self._rank is None:
            return self._context.t("common.heroes")
        key = "ask-name" if self.asks_name else "new-best" if self._rank == 1 else "new-hero"
        return self._context.t(f"play.{key}", rank=self._rank)

    def _row(self, rank: int) -> Widget:
        theme, hero = self._context.canvas.theme, self._board[rank - 1]
        is_new = rank == self._rank
        name = self._owner() if is_new else Row(Label(hero.name, elide=True).sized(grow=1), pad=2)
        colour = theme.palette(hero.game)["accent"] if is_new else theme.text
        return Row(
            Label(str(rank), STRONG, theme.medal(rank), "right").sized(24),
            name.sized(height=34 if is_new else None, grow=1),
            Label(score_text(self._context, hero), STRONG if is_new else BODY, colour),
            gap=10,
        )

    def _owner_if_in_doubt(self) -> Widget | None:
        """Someone who plays alone is not asked, and nor are people who each have a seat."""
        return self._owner() if self._has_company and TOGETHER not in self.entry.unranked else None

    def _owner(self) -> Widget:
        context = self._context
        if self.asks_name:
            return self._name.build(self._submit_name).focus_first()
        return NameButton(
            context,
            self.entry.name,
            lambda: self._host.go(
                Push(WhoPlayed(context, self.entry, self._given_to, later=False))
            ),
        )

    def _submit_name(self) -> None:
        self.commit_name()
        self.asks_name = False
        self._host.refresh(refocus=True)

    def _given_to(self, entry: Entry) -> None:
        context, store = self._context, self._context.store
        self.entry, self.asks_name = entry, False
        self._board = store.results.board(entry.game, entry.level)
        self._has_company = len(store.players.all()) > 1
        self._autosave.reassigned(entry)
        if entry.player != store.players.current.id and (player := store.players.get(entry.player)):
            store.saving().hand_over(self._host.run, store.saving(player.id))
            context.switch_player(player)
            context.toasts.show(context.t("players.now-playing", name=entry.name))
        self._host.refresh(refocus=True)
