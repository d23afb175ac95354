"""A hosted room on the disk: its set-up for the next room, and all of it in case the host dies."""

import contextlib
import time
from pathlib import Path

from engine.net.address import PORT
from engine.net.keys import Keys, new_key
from engine.net.members import Member, Roster, Score
from engine.net.messages import Count, Cup, RoomSetup, Rounds
from engine.net.plan import Plan
from engine.net.room import Room, Schedule
from engine.problem import ArcadeError
from engine.recording import Id
from engine.store import files
from games.protocol import Model, Occupant

_EVENING_SECONDS = 6 * 3600
"""A room that has been down for longer is not brought back."""
_CHECK_SECONDS, _REFRESH_SECONDS = 1, 600
_LOCK_SECONDS = 1


class _Member(Model):
    id: Count
    occupant: Occupant
    token: Id
    person: Count
    is_owner: bool
    may_invite: bool
    score: Score


class _Evening(Model):
    keys: Keys
    port: Count
    members: tuple[_Member, ...]
    cup: Cup | None


class _Saved(Model):
    setup: RoomSetup
    offers_cup: bool
    rounds: Rounds
    evening: _Evening | None
    """None once the host has closed the room, unless that was in the middle of a cup."""


class RoomFile:
    """A disk that fails never stops a room. The file holds keys, so no backup takes it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text, self._checked_at, self._written_at = "", 0.0, 0.0
        self._is_ours = False
        """False while the same player hosts a room in another window."""
        with contextlib.suppress(OSError):
            self._lock = files.lock(path, _LOCK_SECONDS)
            self._lock.acquire()
            self._is_ours = True

    def open_room(self, setup: RoomSetup) -> tuple[Room, int]:
        """The room, and the port that it should have. `setup` is for the first room ever."""
        room = Room(Plan.of(setup), Keys(owner=new_key()), Schedule())
        room.offers_cup = True
        try:
            saved = _Saved.model_validate_json(self._path.read_bytes())
            age = time.time() - self._path.stat().st_mtime
        except (OSError, ValueError):
            return room, PORT
        room.offers_cup, room.rounds = saved.offers_cup, saved.rounds
        with contextlib.suppress(ArcadeError):  # its map may have gone
            room.plan = Plan.of(saved.setup)
        if not (self._is_ours and age < _EVENING_SECONDS and (evening := saved.evening)):
            return room, PORT
        room.keys, room.cup = evening.keys, evening.cup
        room.members = Roster([Member(**dict(member)) for member in evening.members])
        return room, evening.port

    def keep_up(self, room: Room, port: int) -> None:
        if room.now - self._checked_at >= _CHECK_SECONDS or not self._text:
            self._checked_at = room.now
            self.save(room, port)

    def save(self, room: Room, port: int, *, is_closed: bool = False) -> None:
        known = (_Member.model_validate(one, from_attributes=True) for one in room.members.known)
        evening = _Evening(keys=room.keys, port=port, members=tuple(known), cup=room.cup)
        is_over = is_closed and not (room.cup and not room.cup.is_over)
        text = _Saved(
            setup=room.plan.setup,
            offers_cup=room.offers_cup,
            rounds=room.rounds,
            evening=None if is_over else evening,
        ).model_dump_json()
        is_due = text != self._text or room.now - self._written_at >= _REFRESH_SECONDS
        self._text = text
        if is_due and self._is_ours:
            self._written_at = room.now
            with contextlib.suppress(OSError):
                files.write(self._path, text.encode())
                self._path.chmod(0o600)
