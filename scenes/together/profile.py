"""One's own name, look, volume and keys, changed without leaving the room."""

from collections.abc import Mapping

from engine.net.messages import Dress
from engine.shell.canvas import SMALL
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.widgets import Button, Label, Row, Screen, Slider, Widget, dialog, labelled
from scenes import places
from scenes.cabinet import AnyCabinet
from scenes.players.badge import Badge
from scenes.players.name import NameField
from scenes.players.screen import look_rows
from scenes.together.visit import Visit, own_occupant


class ProfileDialog(Screen):
    is_overlay = True

    def __init__(
        self, context: Context, cabinets: Mapping[str, AnyCabinet], visit: Visit, game: str
    ) -> None:
        super().__init__(context)
        self.game, self._cabinets, self._guest = game, cabinets, visit.guest
        self._name, self._before = NameField(context), own_occupant(context, cabinets)

    def build(self) -> Widget:
        context, t, player = self.context, self.context.t, self.context.store.players.current
        volume = Slider(range(0, 101, 5), context.settings.volume, self._set_volume, "{}%".format)
        keys = Push(places.Settings(self.game))
        taken = Label(t("together.colour-taken"), SMALL, context.canvas.theme.gold, wrap=True)
        return dialog(
            t("together.profile"),
            Row(
                Badge(player, 44),
                self._name.build(self.back).sized(height=44, grow=1).focus_first(),
            ),
            *look_rows(context),
            labelled(t("settings.volume"), volume),
            taken if self._is_taken(player.colour) else None,
            Row(
                Button(t("play.change-keys"), lambda: self.go(keys), "settings").sized(grow=1),
                Button(t("common.done"), self.back, kind="primary").sized(grow=1),
            ),
            width=560,
        )

    def back(self) -> None:
        """Only this keeps the name, since a match may take the dialog away in mid-word."""
        self._name.commit()
        super().back()

    def close(self) -> None:
        now, me = own_occupant(self.context, self._cabinets), self._guest.me
        if me and now != self._before:
            name = me.occupant.name if now.name == self._before.name else now.name  # as by --name
            self._guest.tell(Dress(occupant=now.model_copy(update={"name": name, "player": None})))

    def _set_volume(self, volume: int) -> None:
        self.context.store.settings.change(volume=volume, muted=False)

    def _is_taken(self, colour: str) -> bool:
        members = self._guest.lobby.members if self._guest.lobby else ()
        others = (member for member in members if member != self._guest.me)
        return any(member.occupant.look.get("colour") == colour for member in others)
