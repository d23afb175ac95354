"""What has been chosen on a form so far: a mode, and its options as text."""

import contextlib
from collections.abc import Mapping
from typing import Any

from engine.files.library import PlayerLibrary
from engine.options import options_for
from engine.problem import ArcadeError
from games.modes import Mode
from games.protocol import AnyGame, Model
from games.setups import OWN_BOARD, Setup


class Selection:
    def __init__(self, game: AnyGame, mode: Mode, library: PlayerLibrary | None = None) -> None:
        self.game, self.mode, self._library = game, mode, library
        self.typed: dict[str, str] = {}

    @property
    def values(self) -> dict[str, Any]:
        """An option that is half typed has its default."""
        chosen = {OWN_BOARD: self.typed[OWN_BOARD]} if OWN_BOARD in self.typed else {}
        for key, option in self.mode.by_key.items():
            with contextlib.suppress(KeyError, ValueError):
                chosen[key] = option.read(self.typed[key])
        return self.mode.complete(chosen)

    @property
    def is_renamed(self) -> bool:
        """Whether the mode's own name no longer fits, as with a level of another size."""
        return self.is_replaced("preset")

    def is_replaced(self, key: str) -> bool:
        return any(option.replaces == key for option in self.mode.changed(self.values))

    def setup(self) -> Setup:
        """For the game's own mode of this name, whose defaults may be other than a room's."""
        values = self.game.mode(self.mode.name).setup(self.values).values
        return Setup(preset=self.mode.name, values=values)

    def options(self) -> Model:
        """Raises ArcadeError, naming what is wrong."""
        setup = self.setup()
        options: Model = options_for(
            self.game, setup.preset, setup.values | self.typed, self._library
        )
        return options

    def pick(self, mode: Mode, earlier: Mapping[str, str] | None = None) -> None:
        """Shared options stay, but a mode with other hero boards goes back to `earlier`."""
        shared = {
            key
            for key, option in mode.by_key.items()
            if self.mode.by_key.get(key) is option and option.replaces != "preset"
        }
        is_alike = mode.board_options == self.mode.board_options
        kept = shared | ({OWN_BOARD} if mode.own_board == self.mode.own_board else set())
        self.typed = {key: text for key, text in self.typed.items() if key in kept}
        self.typed |= {} if is_alike else earlier or {}
        self.mode = mode

    def type(self, key: str, text: str) -> None:
        self.typed[key] = text

    def choose(self, key: str, text: str) -> None:
        """An earlier choice that no longer fits beside this one gives way."""
        replacing = {option.key for option in self.mode.options if option.replaces == key}
        replacing.update(self.mode.own_board if key == OWN_BOARD else ())
        wanted = {k: v for k, v in self.typed.items() if k not in replacing} | {key: text}
        if key == OWN_BOARD and not text:
            del wanted[key]
        for dropped in (None, *(other for other in wanted if other not in (key, OWN_BOARD))):
            self.typed = {k: v for k, v in wanted.items() if k != dropped}
            with contextlib.suppress(ArcadeError):
                self.options()
                return
        self.typed = wanted
