"""The settings: those of the machine, and each player's own.

The first player's are in `settings.json` with the machine's, and the others' in their folders.
"""

from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, TypeAlias, TypeVar

from pydantic import Field

from engine.recording import Id
from engine.store import files
from engine.store.editable import EditableFile, Values
from engine.store.paths import FIRST_PLAYER, PlayerId, other_players, player_folder
from engine.store.writer import Writer
from games.protocol import Model
from games.setups import Setup as Setup
from games.text import Name

FILE_NAME = "settings.json"

_OLD_REPLAY_LIMIT = 200
"""What formats 1 and 2 stored for everyone who had not chosen."""
_IDENTITY = ("name", "colour", "face", "removed", "joined", "ids", "former_names")
"""Deleting a file resets the settings, but not who the player is."""

Side = Annotated[int, Field(ge=200, le=16_384)]
PlayerColour: TypeAlias = Literal[
    "blue", "orange", "green", "pink", "yellow", "violet", "teal", "red"
]


class Profile(Model):
    """The settings that belong to one player."""

    format: Literal[1, 2, 3] = 3
    name: Name | None = None
    colour: PlayerColour = "blue"
    face: Name | None = None
    """An emoji for the player's badge. Without one, it shows the name's first letter."""
    removed: bool = False
    joined: int = Field(default=0, ge=0)
    """Players are listed by it, so that a newcomer takes nobody's number key."""
    ids: tuple[Id, ...] = ()
    """The player's ids besides their folder's name: in other data folders, and before merging."""
    former_names: tuple[Name, ...] = ()
    language: Literal["system", "en", "zh-Hans", "zh-Hant"] = "system"
    theme: Literal["dark", "light", "contrast"] = "dark"
    colour_blind: bool = False
    text_size: int = Field(default=100, ge=100, le=130)
    reduced_motion: bool = False
    bindings: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The actions that were rebound."""
    setups: dict[str, Setup] = Field(default_factory=dict)
    preferences: dict[str, bool | int | str] = Field(default_factory=dict)
    """The games' own settings, as `game.key`."""


P = TypeVar("P", bound=Profile)


class Settings(Profile):
    """One player's settings together with the machine's."""

    last_player: PlayerId = FIRST_PLAYER
    """Who a new window opens for."""
    frame_limit: Annotated[int, Field(ge=20, le=500)] | None = None
    """None follows the display."""
    volume: int = Field(default=70, ge=0, le=100)
    muted: bool = False
    window_size: tuple[Side, Side] | None = None
    maximised: bool = False
    fullscreen: bool = False
    replay_limit: Annotated[int, Field(ge=1, le=10**9)] | None = None
    """None keeps them all."""
    key_labels: dict[str, Annotated[str, Field(min_length=1, max_length=1)]] = Field(
        default_factory=dict
    )
    """What is printed on the keys that have turned out to differ from a US keyboard's."""


class SettingsFile:
    """The settings in force at this window. A change goes to the file that it belongs in."""

    def __init__(
        self,
        folder: Path,
        writer: Writer,
        notify: files.Notify,
        name_on_results: Callable[[str], str | None],
    ) -> None:
        self._folder, self._writer, self._notify = folder, writer, notify
        self._name_on_results = name_on_results
        self.machine = self._open(FIRST_PLAYER, Settings)
        self._profiles: dict[str, EditableFile[Profile]] = {FIRST_PLAYER: self.machine}
        self.player = FIRST_PLAYER
        """The id of the player whose settings are in force."""
        self._combined: tuple[Settings, Profile, Settings] | None = None

    @property
    def now(self) -> Settings:
        machine, own = self.machine.now, self._profiles[self.player].now
        if own is machine:
            return machine
        if not (self._combined and self._combined[0] is machine and self._combined[1] is own):
            self._combined = (machine, own, machine.model_copy(update=dict(own)))
        return self._combined[2]

    def profile(self, player: str) -> EditableFile[Profile]:
        if player not in self._profiles:
            self._profiles[player] = self._open(player, Profile)
        return self._profiles[player]

    def profiles(self) -> dict[str, Profile]:
        """Everyone's by id, including those that another window has added or that are removed."""
        ids = dict.fromkeys([*self._profiles, *other_players(self._folder)])
        found = {player: self.profile(player).now for player in ids}
        merged = {other for profile in found.values() for other in profile.ids}
        return {player: profile for player, profile in found.items() if player not in merged}

    def change(self, **values: Any) -> None:
        for file in dict.fromkeys(map(self._file_for, values)):
            change_file(file, {key: values[key] for key in values if self._file_for(key) is file})

    def put(self, table: str, key: str, value: object) -> None:
        """Change one entry of a table, such as `bindings`."""
        self._file_for(table).apply((table, key), lambda now: {table: now[table] | {key: value}})

    def reset(self, table: str, key: str) -> None:
        """Drop an entry that only the screens could tell was bad, and say so."""

        def without(now: Values) -> Values:
            return {table: {name: one for name, one in now[table].items() if name != key}}

        self._file_for(table).apply((table, key), without)
        self._file_for(table).complain(f"{table}.{key}")

    def _open(self, player: str, model: type[P]) -> EditableFile[P]:
        path = player_folder(self._folder, player) / FILE_NAME

        def recover(copy: Values) -> Values:
            if copy:
                return {key: copy[key] for key in _IDENTITY}
            return {"name": self._name_on_results(player)} if path.parent.exists() else {}

        return EditableFile(
            path, model, self._writer, self._notify, upgrade=_upgrade, recover=recover
        )

    def _file_for(self, name: str) -> EditableFile[Profile]:
        return self._profiles[self.player] if name in Profile.model_fields else self.machine


def _upgrade(old: Values) -> Values:
    return old | {"replay_limit": None} if old.get("replay_limit") == _OLD_REPLAY_LIMIT else old


def filled_in(ours: Values, theirs: Profile) -> Values:
    """One person's two sets of settings as one: theirs, wherever ours is still the default."""
    other, defaults = dict(theirs), dict(Profile())
    keys = defaults.keys() - {"format", "name", "removed", "ids", "former_names"}
    filled = {key: other[key] if ours[key] == defaults[key] else ours[key] for key in keys}
    return filled | {key: other[key] | ours[key] for key in ("setups", "preferences")}


def change_file(file: EditableFile[Profile], values: Values) -> None:
    file.apply(tuple(values), lambda now: values)
