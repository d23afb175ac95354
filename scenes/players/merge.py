"""Making one player of two who are the same person."""

from functools import partial

from engine.shell.canvas import SMALL
from engine.shell.scene import Replace
from engine.store.players import Player
from engine.widgets import Button, Confirm, Label, Screen, Widget, dialog
from scenes.players.picker import player_grid


class MergePlayers(Screen):
    """The current player keeps their name and settings, and takes in another."""

    is_overlay = True

    def build(self) -> Widget:
        context, t, players = self.context, self.context.t, self.context.store.players
        others = [one for one in players.all() if one.id != players.current.id]
        return dialog(
            t("players.merge-title", name=context.player),
            Label(t("players.merge-about"), SMALL, context.canvas.theme.muted, "center", wrap=True),
            player_grid(context, others, self._ask),
            Button(t("common.cancel"), self.back),
            width=460,
        )

    def _ask(self, other: Player) -> None:
        context, t = self.context, self.context.t
        names = {"name": context.player, "other": other.shown(t)}
        title, text, verb = (t(f"players.merge-{part}", **names) for part in ("ask", "text", "yes"))
        self.go(Replace(Confirm(context, title, text, verb, partial(self._merge, other))))

    def _merge(self, other: Player) -> None:
        context, store = self.context, self.context.store
        store.merge_players(other, store.players.current)
        context.toasts.show(
            context.t("players.merged", other=other.shown(context.t), name=context.player)
        )
