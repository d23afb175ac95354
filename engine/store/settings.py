"""The player's settings: a JSON file that may be edited by hand."""

import json
from collections.abc import Callable
from pathlib import Path
from typing import Annotated, Any, Literal, get_origin

from pydantic import Field, ValidationError

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.writer import Writer
from games.protocol import Model, Name
from games.text import decode_text

FORMAT = 1
MAX_BYTES = 1 << 20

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
    replay_limit: Annotated[int, Field(ge=1, le=10**9)] | None = 200
    """None keeps them all."""
    bindings: dict[str, tuple[str, ...]] = Field(default_factory=dict)
    """The actions that were rebound."""
    setups: dict[str, Setup] = Field(default_factory=dict)
    preferences: dict[str, bool | int | str] = Field(default_factory=dict)
    """The games' own settings, as `game.key`."""


class SettingsFile:
    def __init__(self, path: Path, writer: Writer, notify: files.Notify) -> None:
        self._path = path
        self._writer = writer
        self._notify = notify
        try:
            self.now = self._read()
        except ArcadeError as error:
            self.now = Settings()
            notify(error)
        except OSError as error:
            self.now = Settings()
            notify(ArcadeError("unreadable", path=path, cause=cause(error)))

    def change(self, **values: Any) -> None:
        self._apply(tuple(values), lambda settings: values)

    def put(self, table: str, key: str, value: object) -> None:
        """Change one entry of `bindings`, `setups` or `preferences`."""
        self._apply((table, key), lambda now: {table: getattr(now, table) | {key: value}})

    def _apply(self, key: tuple[str, ...], changes: Callable[[Settings], dict[str, Any]]) -> None:
        def changed(settings: Settings) -> Settings:
            return Settings.model_validate(dict(settings) | changes(settings))

        def write() -> None:
            with files.lock(self._path):  # another window may have changed something else
                text = changed(self._read()).model_dump_json(indent=2) + "\n"
                files.write_with_copy(self._path, text.encode())

        before, self.now = self.now, changed(self.now)
        if self.now != before:
            self._writer.submit(("settings", key), write)

    def _read(self) -> Settings:
        try:
            return files.read_or_restore(self._path, self._load, self._notify) or Settings()
        except ArcadeError as error:
            raise ArcadeError("newer-data", path=self._path) from error

    def _load(self, path: Path) -> Settings:
        try:
            stored = json.loads(decode_text(files.read(path, MAX_BYTES)))
        except (ValueError, RecursionError) as error:
            raise ArcadeError("damaged", cause=cause(error)) from error
        if not isinstance(stored, dict):
            raise ArcadeError("damaged", cause="the settings are not a JSON object")
        stored = {name.strip().lower(): value for name, value in stored.items()}
        if isinstance(version := stored.get("format"), int) and version > FORMAT:
            raise ArcadeError("newer")
        stored = {name: _in_our_case(name, value) for name, value in stored.items()}
        while True:
            try:
                return Settings.model_validate(stored)
            except ValidationError as error:
                self._notify(ArcadeError("bad-setting", name=_drop(stored, error), path=path))


def _in_our_case(name: str, value: object) -> object:
    kind = field.annotation if (field := Settings.model_fields.get(name)) else None
    if get_origin(kind) is Literal and isinstance(value, str):
        choices = {str(choice).lower(): choice for choice in getattr(kind, "__args__", ())}
        return choices.get(value.strip().lower(), value)
    return value


def _drop(stored: dict[str, Any], error: ValidationError) -> str:
    """Remove the first bad value, and nothing more. Returns its name."""
    field, *inside = error.errors()[0]["loc"] or (next(iter(stored)),)
    table = stored.get(str(field))
    if inside and isinstance(table, dict) and inside[0] in table:
        del table[inside[0]]
        return f"{field}.{inside[0]}"
    name = str(field) if field in stored else next(iter(stored))
    del stored[name]
    return name
