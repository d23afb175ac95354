"""The player's settings: a JSON file that may be edited by hand."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

from pydantic import Field

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.writer import Writer
from games.protocol import Model
from games.text import Name, decode_text, printable

FORMAT = 1
MAX_BYTES = 1 << 20
REPLAY_LIMIT = 200
_MOST_COMPLAINTS = 5

Side = Annotated[int, Field(ge=200, le=16_384)]


class Setup(Model):
    """A game as it was last set up: the same as `--preset` and `--set`."""

    preset: str
    values: dict[str, str] = Field(default_factory=dict)


class Settings(Model):
    format: Literal[1] = 1
    language: Literal["system", "en", "zh-Hans", "zh-Hant"] = "system"
    name: Name | None = None
    theme: Literal["dark", "light", "contrast"] = "dark"
    colour_blind: bool = False
    text_size: int = Field(default=100, ge=100, le=130)
    reduced_motion: bool = False
    frame_limit: Annotated[int, Field(ge=20, le=500)] | None = None
    """None follows the display."""
    volume: int = Field(default=70, ge=0, le=100)
    muted: bool = False
    window_size: tuple[Side, Side] | None = None
    maximised: bool = False
    fullscreen: bool = False
    replay_limit: Annotated[int, Field(ge=1, le=10**9)] | None = REPLAY_LIMIT
    """None keeps them all."""
    bindings: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The actions that were rebound."""
    key_labels: dict[str, Annotated[str, Field(min_length=1, max_length=1)]] = Field(
        default_factory=dict
    )
    """What is printed on the keys that have turned out to differ from a US keyboard's."""
    setups: dict[str, Setup] = Field(default_factory=dict)
    preferences: dict[str, bool | int | str] = Field(default_factory=dict)
    """The games' own settings, as `game.key`."""


class SettingsFile:
    def __init__(
        self, path: Path, writer: Writer, notify: files.Notify, count_replays: Callable[[], int]
    ) -> None:
        self._path = path
        self._count_replays = count_replays
        self._writer = writer
        self._notify = notify
        self._had_bad_values = False
        try:
            self.now = self.stored()
            if self._had_bad_values:  # or the player would be told again at every start
                self._write(("reset",), lambda settings: settings)
        except ArcadeError as error:
            self.now = Settings()
            notify(error)
        except OSError as error:
            self.now = Settings()
            notify(ArcadeError("unreadable", path=path, cause=cause(error)))

    def stored(self) -> Settings:
        """What the file holds now, which another window may have changed."""
        return files.read_or_restore(self._path, self._load, self._notify) or self._filled({})

    def change(self, **values: Any) -> None:
        self._apply(tuple(values), lambda settings: values)

    def put(self, table: str, key: str, value: object) -> None:
        """Change one entry of a table, such as `bindings`."""
        self._apply((table, key), lambda now: {table: getattr(now, table) | {key: value}})

    def reset(self, table: str, key: str) -> None:
        """Drop an entry that only the screens could tell was bad, and say so."""

        def without(now: Settings) -> dict[str, Any]:
            return {table: {name: one for name, one in getattr(now, table).items() if name != key}}

        self._apply((table, key), without)
        self._complain(f"{table}.{key}")

    def _complain(self, name: str) -> None:
        self._notify(ArcadeError("bad-setting", name=printable(name[:60]), path=self._path))

    def _apply(self, key: tuple[str, ...], changes: Callable[[Settings], dict[str, Any]]) -> None:
        def changed(settings: Settings) -> Settings:
            return Settings.model_validate(dict(settings) | changes(settings))

        before, self.now = self.now, changed(self.now)
        if self.now != before:
            self._write(key, changed)

    def _write(self, key: tuple[str, ...], changed: Callable[[Settings], Settings]) -> None:
        def write() -> None:
            with files.lock(self._path):  # another window may have changed something else
                text = changed(self.stored()).model_dump_json(indent=2) + "\n"
                files.write_with_copy(self._path, text.encode())

        self._writer.submit(("settings", key), write, queue="settings")

    def _load(self, path: Path) -> Settings:
        try:
            stored = json.loads(decode_text(files.read(path, MAX_BYTES)))
            if not isinstance(stored, dict):
                raise ValueError("the settings are not a JSON object")
        except (ValueError, RecursionError) as error:
            problem = ArcadeError("bad-settings", path=path, cause=cause(error))
            self._notify(problem)  # it names the line, for whoever made the slip
            raise problem from error
        stored = {name.strip().lower(): value for name, value in stored.items()}
        if isinstance(version := stored.get("format"), int) and version > FORMAT:
            raise ArcadeError("newer")
        stored = {name: _in_our_case(name, value) for name, value in stored.items()}
        for name in _drop_bad_values(stored)[:_MOST_COMPLAINTS]:
            self._had_bad_values = True
            self._complain(name)
        return self._filled(stored)

    def _filled(self, stored: dict[str, Any]) -> Settings:
        """With defaults for what is missing, unless that would delete replays."""
        if "replay_limit" not in stored and self._count_replays() > REPLAY_LIMIT:
            stored["replay_limit"] = None
        return Settings.model_validate(stored)


def _in_our_case(name: str, value: object) -> object:
    kind = field.annotation if (field := Settings.model_fields.get(name)) else None
    if get_origin(kind) is Literal and isinstance(value, str):
        choices = {str(choice).lower(): choice for choice in getattr(kind, "__args__", ())}
        return choices.get(value.strip().lower(), value)
    return value


def _drop_bad_values(stored: dict[str, Any]) -> list[str]:
    """Remove each bad value, and nothing more: of a table, only the bad entry. Returns names."""
    dropped = []
    for name, value in list(stored.items()):
        if isinstance(value, dict) and _is_valid({name: {}}):
            stored[name] = {key: one for key, one in value.items() if _is_valid({name: {key: one}})}
            dropped += [f"{name}.{key}" for key in value if key not in stored[name]]
        elif not _is_valid({name: value}):
            del stored[name]
            dropped.append(name)
    return dropped


def _is_valid(values: dict[str, Any]) -> bool:
    try:
        Settings.model_validate(values).model_dump_json()  # half a surrogate pair fails only here
    except ValueError:
        return False
    return True
