"""A room: who is in it, what they play next, and the match that is on. It knows no socket."""

import contextlib
import secrets
import time
from collections.abc import Callable
from itertools import count
from typing import NamedTuple

from engine.net import messages, packets
from engine.net.match import Match
from engine.net.members import Member, Peer, distinct_look, distinct_name
from engine.net.messages import (
    Choose,
    Hello,
    Lobby,
    News,
    Ping,
    Prefer,
    Remove,
    Request,
    RoomSetup,
    Say,
)
from engine.net.plan import Plan, new_code, tidy_code
from engine.problem import ArcadeError
from engine.run import AnyRun, Run, fresh_seed
from engine.ticker import SECOND
from games.catalog import GAMES, TOGETHER
from games.protocol import Occupant
from games.rng import MAX_SEED

_LOADING_SECONDS = 1
"""From a match's snapshot to its first tick."""
_REST_SECONDS = 12
"""Between the matches of a room that starts them by itself."""
_LOBBY_SECONDS = 0.1
_PING_SECONDS = 3
_MOST_TOLD_NEWS = 12
_SNAPSHOT_SECONDS = 0.5
"""The least time between two snapshots for one member."""
_CLEAR_BYTES = 64 << 10
"""A member with more than this still to take gets no new snapshot yet."""


class Schedule(NamedTuple):
    """How a room without an owner runs itself."""

    people: int = 1
    """It starts once this many players are there."""
    ticks: int | None = None
    """It ends its first match here, and closes."""
    seed: int | None = None


class Room:
    def __init__(
        self,
        plan: Plan,
        code: str,
        run_by: str | Schedule,
        *,
        log: Callable[[str, str], None] = lambda what, name: None,
        keep: Callable[[AnyRun, float], None] = lambda run, cpu_seconds: None,
    ) -> None:
        """`run_by` is a schedule, or the key that the room's owner will show.

        `log` is told of arrivals, departures and starts, and `keep` of each match and its CPU time.
        """
        self.id = secrets.token_hex(8)
        self.code = code
        self.match: Match | None = None
        self.is_closed = False
        self.now = 0.0
        """Seconds since it opened."""
        self._plan, self._log, self._keep = plan, log, keep
        self._owner_key = run_by if isinstance(run_by, str) else None
        self._schedule = run_by if isinstance(run_by, Schedule) else None
        self._members: dict[int, Member] = {}
        self._wins_of_those_gone: dict[str, int] = {}
        self._ids = count(1)
        self._matches, self._cpu_at_start = 0, 0.0
        self._awaited = self._schedule.people if self._schedule else 0
        self._waits_until = 0.0
        self._has_changed, self._told_at = False, -1.0

    def knows(self, hello: Hello) -> bool:
        """Whether a newcomer has the code."""
        return messages.is_same_secret(tidy_code(hello.code), tidy_code(self.code))

    def admit(self, hello: Hello, peer: Peer, nonce: str = "") -> Member | None:
        """Let in someone who has the code: a newcomer, or one whose program was restarted."""
        if (
            member := hello.returning and self._holder(*hello.returning, nonce)
        ) and not member.peer:
            self._connect(member, peer, "returned")
            return member
        if len(self._members) >= messages.MOST_MEMBERS or self._lacks_a_seat(hello):
            peer.refuse("full")
            return None
        names = [member.occupant.name or "" for member in self._members.values()]
        name = distinct_name(hello.occupant.name or "Player", names)
        kind = "script" if hello.occupant.kind == "script" else "person"
        looks = [member.occupant.look for member in self._members.values()]
        look = distinct_look(hello.occupant.look, looks)
        occupant = Occupant.model_validate({"kind": kind, "name": name, "look": look})
        key = self._owner_key
        is_owner = key is not None and messages.is_same_secret(hello.owner_key, key)
        member = Member(next(self._ids), occupant, is_owner, hello.watches)
        member.wins = self._wins_of_those_gone.pop(name, 0)
        self._members[member.id] = member
        self._connect(member, peer, "joined")
        return member

    def readmit(self, member_id: int, proof: str, nonce: str, peer: Peer) -> Member | None:
        """Let a member back in. Any connection that it still has is a dead one."""
        if (member := self._holder(member_id, proof, nonce)) is None:
            peer.refuse("seat-lost")
            return None
        if member.peer:
            member.peer.refuse("seat-lost")
        self._connect(member, peer, "returned")
        return member

    def disconnect(self, member: Member, peer: Peer, *, for_good: bool) -> None:
        if member.peer is not peer:  # it has come back on another connection, or was removed
            return
        member.peer, member.dropped_at, self._has_changed = None, self.now, True
        if for_good:
            self._remove(member, "left")
            return
        self._announce("dropped", member)
        if self.match:
            self.match.stand_in(member)

    def hear(self, member: Member, data: str | bytes) -> None:
        """Raises ValueError for what no honest guest sends."""
        if isinstance(data, bytes):
            number, sent = packets.unpack_command(data)
            if self.match and number == self.match.number and member.seat is not None:
                if not TOGETHER[self.match.run.game.id].allows(sent.command):
                    raise ValueError("no player can give that command")
                member.waiting.append(sent)
            return
        match messages.FROM_GUEST.validate_json(data):
            case Ping(number=number, last_ms=last_ms):
                member.ping_ms = last_ms
                member.send(messages.Pong(number=number).model_dump_json())
            case Request(type="resync"):
                member.is_in_step = False
            case Say(phrase=phrase) if self.now - member.spoke_at >= 1:
                member.spoke_at = self.now
                said = messages.Said(name=member.occupant.name or "", phrase=phrase)
                self._tell_all(said.model_dump_json())
            case Prefer(team=team, watches=watches):
                member.team, member.watches, self._has_changed = team, watches, True
            case Request() | Choose() | Remove() as order if member.is_owner:
                self._obey_owner(order)

    def update(self, elapsed: int) -> None:
        self.now += elapsed / SECOND
        for member in list(self._members.values()):
            if not member.peer and self.now - member.dropped_at > messages.SEAT_KEPT_SECONDS:
                self._remove(member, "left")
        if self.match:
            self._play(self.match, elapsed)
        elif self._schedule and not self._lacking and self.now >= self._waits_until:
            self._start()
        wait = _LOBBY_SECONDS if self._has_changed else _PING_SECONDS
        if not self.match and self.now - self._told_at >= wait:
            self._tell_lobby()

    def close(self) -> None:
        if self.match:
            self._finish(self.match)
        self.is_closed = True
        for member in self._members.values():
            if member.peer:
                member.peer.refuse("closed")

    @property
    def _players(self) -> list[Member]:
        return [member for member in self._members.values() if not member.watches]

    @property
    def _lacking(self) -> int:
        return max(self._awaited - sum(1 for member in self._players if member.peer), 0)

    def _lacks_a_seat(self, hello: Hello) -> bool:
        """An owner may yet choose a larger game, but a schedule never does."""
        most = TOGETHER[self._plan.setup.game].most_people
        return bool(self._schedule) and not hello.watches and len(self._players) >= most

    def _holder(self, member_id: int, proof: str, nonce: str) -> Member | None:
        member = self._members.get(member_id)
        is_proved = member and messages.is_same_secret(proof, messages.proof(member.token, nonce))
        return member if is_proved else None

    def _announce(self, what: News, member: Member) -> None:
        """A lobby shows who comes and goes, and in a crowd it would be noise."""
        name = member.occupant.name or ""
        self._log(what, name)
        if self.match and len(self._members) <= _MOST_TOLD_NEWS:
            for other in self._members.values():
                if other is not member:
                    other.send(messages.Said(name=name, phrase=what).model_dump_json())

    def _connect(self, member: Member, peer: Peer, what: News) -> None:
        member.peer, member.snapshot_at, self._has_changed = peer, -1, True
        member.send(messages.Welcome(member=member.id, token=member.token).model_dump_json())
        self._announce(what, member)
        if self.match:
            member.send(self._lobby().model_dump_json())
            self.match.join(member)

    def _remove(self, member: Member, what: News) -> None:
        del self._members[member.id]
        member.peer, self._has_changed = None, True
        if member.wins:
            self._wins_of_those_gone[member.occupant.name or ""] = member.wins
        self._announce(what, member)
        if self.match:
            self.match.vacate(member)
        if self._schedule and not self._members:
            self._awaited, self._waits_until = self._schedule.people, 0

    def _obey_owner(self, order: Request | Choose | Remove) -> None:
        match order:
            case Request(type="start") if not self.match and self._players:
                self._start()
            case Request(type="stop") if self.match:
                run = self.match.run
                if ending := run.game.ending(run.options):
                    self.match.send(0, ending)
                else:
                    self._finish(self.match)
            case Choose(setup=setup):
                self._choose(setup)
            case Remove(member=member_id) if member := self._members.get(member_id):
                if member.peer:
                    member.peer.refuse("removed")
                self._remove(member, "removed")
                self.code = new_code()  # or they could walk straight back in

    def _choose(self, setup: RoomSetup) -> None:
        with contextlib.suppress(ArcadeError):  # the lobby then shows the old one again
            self._plan = Plan.of(setup)
        self._has_changed = True

    def _start(self) -> None:
        game, together = GAMES[self._plan.setup.game], TOGETHER[self._plan.setup.game]
        people = min(len(self._players), together.most_people)
        first_seed = self._schedule.seed if self._schedule else None
        seed = fresh_seed() if first_seed is None else (first_seed + self._matches) & MAX_SEED
        run = Run(game, together.with_seats_for(people, self._plan.options), seed, humans=0)
        self._awaited = min(self._awaited, 1)
        self._tell_lobby()
        self.match = Match(run, self._matches, self._members.values())
        self.match.send_snapshots([member for member in self._members.values() if member.peer])
        self.match.begin()
        self._log("started", f"{game.id} {self._plan.setup.preset}")
        self._matches, self._cpu_at_start = self._matches + 1, time.process_time()
        self._waits_until = self.now + _LOADING_SECONDS

    def _play(self, match: Match, elapsed: int) -> None:
        last = self._schedule.ticks if self._schedule else None
        for _ in match.due_ticks(elapsed if self.now >= self._waits_until else 0):
            if match.run.tick != last:
                match.step()
                self._send_a_snapshot(match)
        if match.is_finished or match.run.tick == last or not self._members:
            self._finish(match)
            if last is not None:
                self.close()

    def _send_a_snapshot(self, match: Match) -> None:
        """One in a tick, made afresh, for all who are waiting, so that a crowd stalls nobody."""
        due = [
            member
            for member in self._members.values()
            if not member.is_in_step
            and member.peer
            and member.peer.backlog < _CLEAR_BYTES
            and self.now - member.snapshot_at >= _SNAPSHOT_SECONDS
        ]
        for member in due:
            member.snapshot_at = self.now
        if due:
            match.send_snapshots(due)

    def _finish(self, match: Match) -> None:
        for winner in match.finish():
            winner.wins += 1
        self.match, self._waits_until = None, self.now + _REST_SECONDS * bool(self._members)
        self._tell_lobby()
        self._keep(match.run, time.process_time() - self._cpu_at_start)

    def _lobby(self) -> Lobby:
        plan = self._plan
        return Lobby(
            code=self.code,
            setup=plan.setup,
            teams=len({*TOGETHER[plan.setup.game].teams(plan.options)}),
            members=tuple(member.info() for member in self._members.values()),
            awaited=self._lacking,
        )

    def _tell_lobby(self) -> None:
        self._has_changed, self._told_at = False, self.now
        self._tell_all(self._lobby().model_dump_json())

    def _tell_all(self, text: str) -> None:
        for member in self._members.values():
            member.send(text)
