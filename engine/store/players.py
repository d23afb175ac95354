"""The people who play on this machine, and which of them is at the window."""

import contextlib
from typing import NamedTuple, get_args

from engine.language import LANGUAGES, Translator
from engine.problem import ArcadeError
from engine.run import new_id
from engine.store.editable import Values
from engine.store.entry import Entry
from engine.store.paths import FIRST_PLAYER
from engine.store.settings import PlayerColour, Profile, SettingsFile, change_file, filled_in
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
        return names_for(self.name)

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
        """The first player, and then the others as they joined. There is always one."""
        profiles = self._settings.profiles()
        kept = [key for key, profile in profiles.items() if removed_too or not profile.removed]
        players = [_player(key, profiles[key]) for key in kept or [FIRST_PLAYER]]
        players.sort(key=lambda one: one.names[0].casefold())
        return sorted(players, key=lambda one: (one.id != FIRST_PLAYER, profiles[one.id].joined))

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
        joined = 1 + max(profile.joined for profile in self._settings.profiles().values())
        if removed := self.named(name, removed_too=True):
            return self.change(removed.id, removed=False, joined=joined)
        colour = min(COLOURS, key=[player.colour for player in self.all()].count)
        inherited = {key: getattr(self._settings.now, key) for key in _INHERITED}
        return self.change(new_id(), name=name, colour=colour, joined=joined, **inherited)

    def change(self, player_id: str, **values: object) -> Player:
        file = self._settings.profile(player_id)
        change_file(file, values)
        return _player(player_id, file.now)

    def rename(self, player: Player, name: str) -> list[str]:
        """Returns every name that they have had, also one that another window gave them."""
        self.identify()
        for place, one in enumerate(self.all()):  # those from format 2 are listed by name till now
            self.change(one.id, joined=place)
        file, before = self._settings.profile(player.id), self._stored(player.id)
        file.apply(object(), lambda now: _renamed(now, name, before), even_if_same=True)
        return list(file.now.former_names)

    def identify(self) -> None:
        """Every folder has a first player, so one with anything to keep needs an id as well."""
        if not self._settings.machine.now.ids:
            own = (new_id(),)
            self._settings.machine.apply("ids", lambda now: {"ids": now["ids"] or own})

    def merge(self, other: Player, kept: Player) -> Player:
        """Make two players one, with `kept`'s name and settings. Their files are yet to follow."""
        self.identify()
        # The first player's folder is the data folder itself, so it is always the one that stays.
        heir, gone = (other, kept) if other.id == FIRST_PLAYER else (kept, other)
        ours, theirs = (self._settings.profile(one.id).now for one in (kept, other))
        ids = (gone.id, *self._settings.profile(gone.id).now.ids)
        name = kept.name or other.name

        def join(now: Values) -> Values:
            identity = {"ids": tuple(dict.fromkeys([*now["ids"], *ids])), "removed": False}
            return filled_in(dict(ours), theirs) | _renamed(now, name, ours, theirs) | identity

        self._settings.profile(heir.id).apply(object(), join)
        heir = _player(heir.id, self._settings.profile(heir.id).now)
        if self._settings.player == gone.id:
            self.switch(heir)
        return heir

    def heirs(self) -> dict[str, str]:
        """Whom each other id stands for. It reads the files, which another window may change."""
        return {other: one for one in self._settings.profiles() for other in self._stored(one).ids}

    def up_to_date(self, entry: Entry) -> Entry:
        """A result under its player's present id and name, which its window may not know."""
        player = entry.player
        if not self._settings.profile(player).path.exists():
            player = self.heirs().get(player, player)
        profile = self._stored(player)
        name = profile.name if profile.name and entry.name in profile.former_names else entry.name
        return entry.model_copy(update={"player": player, "name": name})

    def remove(self, player: Player) -> None:
        """Take a player off the list. Their results and files stay, in case they come back."""
        self.change(player.id, removed=True)
        if player.id == self.current.id:
            self.switch(self.all()[0])

    def _stored(self, player: str) -> Profile:
        file = self._settings.profile(player)
        with contextlib.suppress(ArcadeError, OSError):  # the player was told when it was opened
            return file.stored()
        return file.now


def names_for(name: str | None) -> list[str]:
    return [name] if name else [Translator(each)("common.player") for each in LANGUAGES]


def _renamed(now: Values, name: str | None, *others: Profile) -> Values:
    former = [*now["former_names"], *names_for(now["name"])]
    former += [old for one in others for old in (*one.former_names, *names_for(one.name))]
    return {
        "name": name,
        "former_names": tuple(old for old in dict.fromkeys(former) if old != name),
    }


def _player(player_id: str, profile: Profile) -> Player:
    return Player(player_id, profile.name, profile.colour, profile.face)
