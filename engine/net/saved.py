"""A hosted room on the disk: its set-up for the next room, and all of it in case the host dies."""

import contextlib
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from engine.net.address import PORT
from engine.net.keys import Keys, new_key
from engine.net.members import Member, Roster, Score
from engine.net.messages import Count, Cup, RoomSetup, Rounds
from engine.net.plan import Plan, Schedule
from engine.net.room import Room
from engine.problem import ArcadeError
from engine.recording import Id
from engine.store import files
from games.protocol import BoardFile, Model, Occupant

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
    playing: tuple[Count, ...]
    """The people whom the next round waits for."""
    cup: Cup | None


class _Saved(Model):
    setup: RoomSetup
    board: BoardFile | None
    offers_cup: bool
    rounds: Rounds
    evening: _Evening | None
    """None once the host has closed the room, unless that was in the middle of a cup."""


class RoomFile:
    """A disk that fails never stops a room. The file holds keys, so no backup takes it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._text, self._checks_at, self._refreshes_at = "", 0.0, 0.0
        self._writer = ThreadPoolExecutor(1)
        self._is_ours = False
        """False while the same player hosts a room in another window."""
        with contextlib.suppress(OSError):
            self._lock = files.lock(path, _LOCK_SECONDS)
            self._lock.acquire()
            self._is_ours = True

    def open_room(self, setup: RoomSetup) -> tuple[Room, int]:
        """The room, and the port that it should have. `setup` is for the first room ever."""
        plan, saved, age = Plan.of(setup), None, 0.0
        with contextlib.suppress(OSError, ValueError, ArcadeError):
            age = time.time() - self._path.stat().st_mtime
            saved = _Saved.model_validate_json(self._path.read_bytes())
            plan = Plan.of(saved.setup, saved.board)
        room = Room(plan, Keys(owner=new_key()), Schedule())
        room.offers_cup = saved is None or saved.offers_cup
        room.rounds = saved.rounds if saved else room.rounds
        if not (saved and (evening := saved.evening) and self._is_ours and age < _EVENING_SECONDS):
            return room, PORT
        room.keys, room.cup = evening.keys, evening.cup
        room.members = Roster(
            [Member(**dict(member)) for member in evening.members], evening.playing
        )
        return room, evening.port

    def keep_up(self, room: Room, port: int) -> None:
        """Save it if it has changed, and hold up no tick for the disk."""
        if room.now >= self._checks_at:
            self._checks_at, text = room.now + _CHECK_SECONDS, _as_text(room, port, is_closed=False)
            if text != self._text or room.now >= self._refreshes_at:
                self._text, self._refreshes_at = text, room.now + _REFRESH_SECONDS
                self._writer.submit(self._write, text)

    def save(self, room: Room, port: int, *, is_closed: bool = False) -> None:
        """It waits for the disk."""
        self._writer.submit(self._write, _as_text(room, port, is_closed=is_closed)).result()

    def close(self) -> None:
        self._writer.shutdown()
        if self._is_ours:
            self._lock.release()

    def _write(self, text: str) -> None:
        if self._is_ours:
            with contextlib.suppress(OSError), files.replacing(self._path) as file:
                with contextlib.suppress(OSError):  # a memory stick may have no such rights
                    Path(file.name).chmod(0o600)
                file.write(text.encode())


def _as_text(room: Room, port: int, *, is_closed: bool) -> str:
    known = (_Member.model_validate(one, from_attributes=True) for one in room.members.known)
    playing = sorted({one.person for one in room.members.players})
    evening = _Evening(
        keys=room.keys, port=port, members=tuple(known), playing=tuple(playing), cup=room.cup
    )
    is_over = is_closed and (room.cup is None or room.cup.is_over)
    return _Saved(
        setup=room.plan.setup,
        board=room.plan.board,
        offers_cup=room.offers_cup,
        rounds=room.rounds,
        evening=None if is_over else evening,
    ).model_dump_json()
