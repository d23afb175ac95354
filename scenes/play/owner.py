"""Whose a result is: a first name is asked for, and a wrong one can be corrected."""

from engine.shell.scene import Push
from engine.store.entry import TOGETHER, Entry
from engine.widgets import Widget
from scenes.play.autosave import Autosave
from scenes.play.standing import Standing
from scenes.players.name import NameButton, NameField
from scenes.players.picker import WhoPlayed
from scenes.stage import AnyHost


class Owner:
    def __init__(self, host: AnyHost, autosave: Autosave, entry: Entry) -> None:
        self._host, self._context, self._autosave = host, host.context, autosave
        self._name = NameField(self._context)
        self._take(entry)
        self.asks_name = self.standing.rank is not None and self._context.settings.name is None

    def build(self) -> Widget | None:
        """Off the hero board nobody who plays alone is asked, nor people who each have a seat."""
        context, entry = self._context, self.standing.entry
        if self.asks_name:
            return self._name.build(self._submit_name).focus_first()
        if not (self.standing.rank or self._has_company) or TOGETHER in entry.unranked:
            return None

        def ask() -> None:
            self._host.go(Push(WhoPlayed(context, entry, self._given_to, later=False)))

        return NameButton(context, entry.name, ask)

    def commit_name(self) -> None:
        """Take the name that has been typed. Another player's name means that it was their game."""
        store = self._context.store
        if not (name := self._name.take()):
            return
        if store.players.named(name, removed_too=True):
            player = store.players.add(name)
        else:
            player = store.rename_player(store.players.current, name)
        shown = player.shown(self._context.t)
        self._given_to(store.reassign(self.standing.entry, shown, player.id))

    def _take(self, entry: Entry) -> None:
        self.standing = Standing(self._context.store, self._host.run, entry)
        self._has_company = len(self._context.store.players.all()) > 1

    def _submit_name(self) -> None:
        self.commit_name()
        self.asks_name = False
        self._host.refresh(refocus=True)

    def _given_to(self, entry: Entry) -> None:
        context, store = self._context, self._context.store
        self._autosave.reassigned(entry)
        if entry.player != store.players.current.id and (player := store.players.get(entry.player)):
            store.saving().hand_over(self._host.run, store.saving(player.id))
            context.switch_player(player)
            context.toasts.show(context.t("players.now-playing", name=entry.name))
        self._take(entry)
        self.asks_name = False
        self._host.refresh(refocus=True)
