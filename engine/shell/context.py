"""What every scene may use."""

from typing import TypeVar

import pygame
from pygame import Surface

from engine.files.library import PlayerLibrary
from engine.language import Translator
from engine.problem import ArcadeError
from engine.shell import sounds
from engine.shell.audio import Audio
from engine.shell.canvas import Canvas
from engine.shell.input import Devices
from engine.shell.keymap import Keymap
from engine.shell.theme import load_theme
from engine.shell.toasts import Toasts
from engine.store.players import Player
from engine.store.settings import Settings
from engine.store.store import Store
from games.protocol import Occupant

Value = TypeVar("Value", bool, int, str)


class Context:
    """`t` and `canvas` are replaced when the look changes, so ask for them at each use."""

    canvas: Canvas
    t: Translator

    def __init__(
        self,
        store: Store,
        system_language: str,
        forced_language: str | None = None,
    ) -> None:
        self.store = store
        self.games = store.games
        self.library = PlayerLibrary(store.folder)
        self.forced_language = forced_language
        """From `--lang`. It holds until a language is chosen in the settings."""
        self.keys = Keymap(store.settings)
        self.devices = Devices(self.keys.engrave)
        self.audio = Audio(store.settings)
        self.toasts = Toasts()
        self._system_language = system_language
        self._look: tuple[object, ...] = ()

    @property
    def settings(self) -> Settings:
        return self.store.settings.now

    @property
    def player(self) -> str:
        """The name that results are filed under."""
        return self.store.players.current.shown(self.t)

    def occupant(self, player: Player | None = None) -> Occupant:
        """A player as a seat knows them; by default, the current one."""
        player = player or self.store.players.current
        look: dict[str, str] = {"colour": player.colour}
        return Occupant(name=player.shown(self.t), look=look, player=player.id)

    def switch_player(self, player: Player) -> None:
        """From now on the settings, saves and bests are theirs."""
        self.store.players.switch(player)
        self.t = Translator(self._language, on_gamepad=self.keys.on_gamepad)  # before `fit` does

    def preference(self, key: str, default: Value) -> Value:
        """One of a game's own settings, such as `minesweeper.skin`."""
        stored = self.settings.preferences.get(key)
        return stored if isinstance(stored, type(default)) else default

    def prefer(self, key: str, value: bool | int | str) -> None:
        self.store.settings.put("preferences", key, value)

    def warn(self, error: ArcadeError) -> None:
        self.toasts.show(self.t.explain(error), warning=True)
        self.audio.play(sounds.NOTICE)

    def copy(self, text: str, told: str | None = None) -> None:
        """Put text on the clipboard, and say so, perhaps with the line `told`."""
        try:
            pygame.scrap.put_text(text)
            is_short = "\n" not in text and len(text) <= 100
            self.toasts.show(
                self.t(told or ("common.copied" if is_short else "common.copied-lines"), text=text)
            )
        except (pygame.error, UnicodeEncodeError):  # a file's name need not be text
            self.toasts.show(self.t("common.no-clipboard"), warning=True)

    def fit(self, surface: Surface) -> bool:
        """Follow the window and the settings. Returns whether screens must be laid out again."""
        now = self.settings
        language, theme = self._language, load_theme(now.theme, now.colour_blind)
        look = (surface, surface.size, language, theme, now.text_size, self.keys.on_gamepad)
        if look == self._look:
            return False
        self._look = look
        self.t = Translator(language, on_gamepad=self.keys.on_gamepad)
        self.keys.space_label = self.t("common.space")
        self.canvas = Canvas(surface, theme, now.text_size, language)
        return True

    @property
    def _language(self) -> str:
        chosen = self.settings.language
        return self.forced_language or (self._system_language if chosen == "system" else chosen)
