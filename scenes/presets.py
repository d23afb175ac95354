"""The set-up screen of a game that has none of its own: a button for each preset."""

from functools import partial

from engine.shell.context import Context
from engine.shell.scene import Home
from engine.store.settings import Setup
from engine.widgets import Button, Screen, Widget, dialog
from scenes.cabinet import AnyCabinet
from scenes.places import NewGame


class Presets(Screen):
    is_overlay = True

    def __init__(self, context: Context, cabinet: AnyCabinet, last: Setup) -> None:
        super().__init__(context)
        self.game, self._cabinet, self._last = cabinet.id, cabinet, last

    def build(self) -> Widget:
        t, game = self.context.t, self._cabinet.id
        presets = map(self._button, self.context.games[game].presets)
        return dialog(t(f"{game}.title"), *presets, Button(t("common.cancel"), self.back))

    def _button(self, preset: str) -> Widget:
        play = partial(self.go, Home(NewGame(self._cabinet.id, Setup(preset=preset))))
        text = self._cabinet.level_name(self.context.t, preset)
        return Button(
            text, play, "play", kind="primary" if preset == self._last.preset else "plain"
        )
