"""A JSON file that may be edited by hand, in which one bad value costs only itself."""

import contextlib
import json
from collections.abc import Callable, Hashable
from pathlib import Path
from typing import Any, Generic, Literal, TypeAlias, TypeVar, get_origin

from engine.problem import ArcadeError, cause
from engine.store import files
from engine.store.writer import Writer
from games.errors import InputError
from games.protocol import Model
from games.text import decode_text, printable

M = TypeVar("M", bound=Model, covariant=True)
Values: TypeAlias = dict[str, Any]

FORMAT = 3
MAX_BYTES = 1 << 20
_MOST_COMPLAINTS = 5


class EditableFile(Generic[M]):
    def __init__(
        self,
        path: Path,
        model: type[M],
        writer: Writer,
        notify: files.Notify,
        *,
        upgrade: Callable[[Values], Values],
        recover: Callable[[Values], Values],
    ) -> None:
        """`upgrade` brings the values of an older format up to date.

        `recover` says what outlives the loss of the file, given whatever its copy holds.
        """
        self.path = path
        self._model, self._upgrade, self._recover = model, upgrade, recover
        self._writer, self._notify = writer, notify
        self._had_bad_values = False
        self.now: M
        try:
            self.now = self.stored()
            if self._had_bad_values:  # or the player would be told again at every start
                self._write("reset", lambda now: {})
        except ArcadeError as error:
            self.now = model()
            notify(error)
        except OSError as error:
            self.now = model()
            notify(ArcadeError("unreadable", path=path, cause=cause(error)))

    def stored(self) -> M:
        """What the file holds now, which another window may have changed."""
        loaded = files.read_or_restore(self.path, self._load, self._notify)
        return loaded or self._model.model_validate(self._recover(self._in_copy()))

    def apply(
        self, key: Hashable, changes: Callable[[Values], Values], *, even_if_same: bool = False
    ) -> None:
        """Change `now` at once and the file soon. `changes` is asked about each of the two."""
        before = dict(self.now)
        self.now = self._model.model_validate(before | changes(before))
        if even_if_same or dict(self.now) != before:
            self._write(key, changes)

    def complain(self, name: str) -> None:
        self._notify(ArcadeError("bad-setting", name=printable(name[:60]), path=self.path))

    def _write(self, key: Hashable, changes: Callable[[Values], Values]) -> None:
        def write() -> None:
            with files.lock(self.path):  # another window may have changed something else
                stored = dict(self.stored())
                if stored["format"] < FORMAT:
                    files.keep_original(self.path, stored["format"])
                changed = self._model.model_validate(stored | changes(stored) | {"format": FORMAT})
                text = changed.model_dump_json(indent=2) + "\n"
                files.write_with_copy(self.path, text.encode())

        self._writer.submit((self.path, key), write, queue=self.path)

    def _in_copy(self) -> Values:
        with contextlib.suppress(OSError, ArcadeError):
            return dict(self._load(files.copy_of(self.path)))
        return {}

    def _load(self, path: Path) -> M:
        try:
            stored = json.loads(decode_text(files.read(path, MAX_BYTES)))
            if not isinstance(stored, dict):
                raise InputError("store.cause.settings")
        except (ValueError, RecursionError) as error:
            problem = ArcadeError("bad-settings", path=path, cause=cause(error))
            self._notify(problem)  # it names the line, for whoever made the slip
            raise problem from error
        stored = {name.strip().lower(): value for name, value in stored.items()}
        if isinstance(version := stored.get("format"), int) and version > FORMAT:
            raise ArcadeError("newer")
        stored = {name: self._in_our_case(name, value) for name, value in stored.items()}
        for name in self._drop_bad_values(stored)[:_MOST_COMPLAINTS]:
            self._had_bad_values = True
            self.complain(name)
        loaded = dict(self._model.model_validate(stored))
        is_old = "format" not in stored or loaded["format"] < FORMAT
        return self._model.model_validate(self._upgrade(loaded) if is_old else loaded)

    def _in_our_case(self, name: str, value: object) -> object:
        kind = field.annotation if (field := self._model.model_fields.get(name)) else None
        if get_origin(kind) is Literal and isinstance(value, str):
            choices = {str(choice).lower(): choice for choice in getattr(kind, "__args__", ())}
            return choices.get(value.strip().lower(), value)
        return value

    def _drop_bad_values(self, stored: Values) -> list[str]:
        """Remove each bad value; of a table, only the bad entry. Returns their names."""
        dropped = []
        for name, value in list(stored.items()):
            if isinstance(value, dict) and self._is_valid({name: {}}):
                bad = [key for key, one in value.items() if not self._is_valid({name: {key: one}})]
                for key in bad:
                    del value[key]
                dropped += [f"{name}.{key}" for key in bad]
            elif not self._is_valid({name: value}):
                del stored[name]
                dropped.append(name)
        return dropped

    def _is_valid(self, values: Values) -> bool:
        try:
            self._model.model_validate(values).model_dump_json()  # half a surrogate pair fails here
        except ValueError:
            return False
        return True
