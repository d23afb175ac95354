"""The people who play on this machine, and which of them is at the window."""

from typing import NamedTuple, get_args

from engine.language import LANGUAGES, Translator
from engine.run import new_id
from engine.store.paths import FIRST_PLAYER
from engine.store.settings import PlayerColour, Profile, SettingsFile, change_file
from games.text import clean_name

COLOURS: tuple[PlayerColour, ...] = get_args(PlayerColour)

_INHERITED = ("language", "theme", "text_size")
"""A new player starts with these as they are on the screen."""


class Player(NamedTuple):
    id: str
    name: str | None
    """None until they give one. Someone who plays alone need never do so."""
    colour: PlayerColour
    face: str | None

    def shown(self, t: Translator) -> str:
        return self.name or t("common.player")

    @property
    def names(self) -> list[str]:
        """What their results may be filed under: without a name, it depends on the language."""
        return [self.name] if self.name else [self.shown(Translator(each)) for each in LANGUAGES]

    def is_called(self, name: str) -> bool:
        return name.casefold() in map(str.casefold, self.names)


class Players:
    def __init__(self, settings: SettingsFile) -> None:
        self._settings = settings
        last = settings.machine.now.last_player
        if last != FIRST_PLAYER or settings.machine.now.removed:
            self.use(self.get(last) or self.all()[0])

    @property
    def current(self) -> Player:
        return _player(self._settings.player, self._settings.now)

    def all(self, *, removed_too: bool = False) -> list[Player]:
        """The first player, and then the others by name. There is always one."""
        profiles = self._settings.profiles()
        kept = [key for key, profile in profiles.items() if removed_too or not profile.removed]
        players = [_player(key, profiles[key]) for key in kept or [FIRST_PLAYER]]
        return sorted(players, key=lambda one: (one.id != FIRST_PLAYER, one.names[0].casefold()))

    def names(self, t: Translator) -> dict[str, str]:
        """By id. A removed player has none."""
        return {player.id: player.shown(t) for player in self.all()}

    def get(self, player_id: str) -> Player | None:
        return next((player for player in self.all() if player.id == player_id), None)

    def named(self, name: str, *, removed_too: bool = False) -> Player | None:
        everyone = self.all(removed_too=removed_too)
        return next((player for player in everyone if player.is_called(name)), None)

    def use(self, player: Player) -> None:
        """Act for a player, in this process only."""
        self._settings.profile(player.id)
        self._settings.player = player.id

    def switch(self, player: Player) -> None:
        """As `use`, and the next window opens for them too."""
        self.use(player)
        self._settings.change(last_player=player.id)

    def add(self, name: str) -> Player:
        """The player of that name: one who is here, one who was removed, or else a new one."""
        name = clean_name(name)
        if present := self.named(name):
            return present
        if removed := self.named(name, removed_too=True):
            return self.change(removed.id, removed=False)
        taken = [player.colour for player in self.all()]
        inherited = {key: getattr(self._settings.now, key) for key in _INHERITED}
        return self.change(new_id(), name=name, colour=min(COLOURS, key=taken.count), **inherited)

    def change(self, player_id: str, **values: object) -> Player:
        file = self._settings.profile(player_id)
        change_file(file, values)
        return _player(player_id, file.now)

    def remove(self, player: Player) -> None:
        """Take a player off the list. Their results and files stay, in case they come back."""
        self.change(player.id, removed=True)
        if player.id == self.current.id:
            self.switch(self.all()[0])


def _player(player_id: str, profile: Profile) -> Player:
    return Player(player_id, profile.name, profile.colour, profile.face)
