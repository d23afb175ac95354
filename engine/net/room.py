"""A room: who is in it, what they play next, and the match that is on. It knows no socket."""

import contextlib
import time
from collections.abc import Callable

from engine.net import cup, messages, packets
from engine.net.catch_up import CatchUp
from engine.net.keys import Keys
from engine.net.match import Match
from engine.net.members import Member, Peer, Roster
from engine.net.messages import (
    BoardPart,
    Choose,
    ChooseCup,
    Cup,
    Dress,
    Hello,
    Lobby,
    News,
    Ping,
    Prefer,
    Recall,
    Remove,
    Report,
    Request,
    RoomSetup,
    Say,
)
from engine.net.notices import Notices
from engine.net.plan import Plan, Schedule, with_part
from engine.problem import ArcadeError
from engine.run import AnyRun, Run, fresh_seed
from engine.ticker import SECOND
from games.catalog import GAMES, TOGETHER
from games.rng import MAX_SEED

_LOADING_SECONDS = 1
"""From a match's snapshot to its first tick."""
_REST_SECONDS = 12
"""Between the matches of a room that starts them by itself."""
_STANDINGS_SECONDS = 10
"""Between the rounds of a cup at the least, unless the owner starts the next."""
_LOBBY_SECONDS = 0.1
_PING_SECONDS = 3


class Room:
    def __init__(
        self,
        plan: Plan,
        keys: Keys,
        schedule: Schedule,
        *,
        log: Callable[[str, str], None] = lambda what, name: None,
        keep: Callable[[AnyRun, str, float], None] = lambda run, preset, cpu_seconds: None,
    ) -> None:
        """`log` is told of arrivals, departures and starts; `keep` of each match that ends."""
        self.keys = keys
        self.members = Roster()
        self.match: Match | None = None
        self.offers_cup, self.rounds = False, cup.draw(cup.USUAL_LENGTH)
        self.cup: Cup | None = None
        """The one that is under way, or else the last. Its standings are the members' scores."""
        self._report: Report | None = None
        self.is_closed = False
        self.now = 0.0
        """Seconds since it opened."""
        self.plan, self.notices, self._keep = plan, Notices(log), keep
        self._schedule, self._runs_itself = schedule, keys.owner is None
        self._catch_up: CatchUp | None = None
        self._board = plan.board
        """The last that an owner has sent."""
        self._matches, self._cpu_at_start = 0, 0.0
        self._benched: list[Member] = []
        """Those for whom the match had no seat."""
        self._awaited = schedule.people if self._runs_itself else 0
        self._waits_until = 0.0
        self._has_changed, self._told_at = False, -1.0

    def admit(self, hello: Hello, peer: Peer, password: str) -> Member | None:
        """Let in someone who has proved a password, unless a removal has changed it meanwhile."""
        keys, shown = self.keys, {password, hello.key or password}
        member = next((each for each in self.members.known if each.token == password), None)
        is_invited = bool(shown & {keys.code, keys.invitation, keys.owner})
        if not (member or is_invited):
            peer.refuse("old-invitation")
            return None
        what: News = "returned"
        if not member or member not in self.members or (member.peer and not hello.is_reconnecting):
            if not self._make_room_for(hello):
                peer.refuse("full")
                return None
            member, what = self.members.add(hello.occupant, member), "joined"
            member.watches = hello.watches
        elif member.peer:
            member.peer.refuse("replaced")
        member.is_owner |= keys.owner in shown
        member.may_invite |= is_invited
        self._connect(member, peer, what)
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
            case Request(type="sit-out") if self.match:
                member.sits_out = True
                self.match.vacate(member)
            case Request(type="leave"):
                self._remove(member, "left")
            case Recall() as recall:
                member.recall = recall
            case Say(phrase=phrase) if self.now - member.spoke_at >= 1:
                member.spoke_at = self.now
                said = messages.Said(name=member.occupant.name or "", phrase=phrase)
                self.members.tell(said.model_dump_json())
            case Dress(occupant=wanted):
                member.occupant, self._has_changed = self.members.told_apart(wanted, member), True
            case BoardPart() as part if member.is_owner:
                self._board = with_part(self._board, part)
            case Prefer(team=team, watches=watches):
                member.team, member.watches, self._has_changed = team, watches, True
            case Request(type="ready" | "not-ready" as word):
                member.is_ready, self._has_changed = word == "ready" and not self.match, True
            case Request() | Choose() | ChooseCup() | Remove() as order if member.is_owner:
                self._obey_owner(order)

    def update(self, elapsed: int) -> None:
        self.now += elapsed / SECOND
        is_patient = not (self.match or self._runs_itself)
        self._give_up_on(messages.WAITING_SECONDS if is_patient else messages.SEAT_KEPT_SECONDS)
        if self.match and self._catch_up:
            self._play(self.match, self._catch_up, elapsed)
        elif self._may_start and self.now >= self._waits_until:
            self._start()
        if self._catch_up:
            self._catch_up.send_pages(self.now)
        crowding = max(len(self.members) / 10, 1)  # a long list goes out less often
        wait = _LOBBY_SECONDS * crowding if self._has_changed else _PING_SECONDS
        if (self._has_changed or not self.match) and self.now - self._told_at >= wait:
            self._tell_lobby(can_wait=True)

    def close(self) -> None:
        if self.match:
            self._finish(self.match)
        self.is_closed = True
        for member in self.members:
            if member.peer:
                member.peer.refuse("closed")

    @property
    def _round(self) -> str | None:
        """The cup's round that is on, or next."""
        return self.cup.rounds[self.cup.played] if self.cup and not self.cup.is_over else None

    @property
    def _may_start(self) -> bool:
        """Without the owner's word."""
        if not self._round:
            return self._runs_itself and not self._lacking
        return self.members.are_ready(since=self.now - messages.SEAT_KEPT_SECONDS)

    def _give_up_on(self, seconds_away: float) -> None:
        for member in list(self.members):
            if not member.peer and self.now - member.dropped_at > seconds_away:
                self._remove(member, "left")

    @property
    def _lacking(self) -> int:
        return max(self._awaited - sum(1 for member in self.members.players if member.peer), 0)

    def _make_room_for(self, hello: Hello) -> bool:
        """Nobody is turned away for the sake of a connection that has dropped."""
        most = self.plan.most_people
        playing = sum(1 for member in self.members.players if member.peer)
        if self._runs_itself and not hello.watches and playing >= most:
            return False  # an owner may yet choose a larger game, but a schedule never does
        away = [member for member in self.members if not member.peer]
        if len(self.members) >= messages.MOST_MEMBERS and away:
            self._remove(min(away, key=lambda member: member.dropped_at), "left")
        return len(self.members) < messages.MOST_MEMBERS

    def _announce(self, what: News, member: Member) -> None:
        hearers = self.members if self.match else None  # a lobby shows who comes and goes
        self.notices.announce(what, member, hearers, self.now)

    def _connect(self, member: Member, peer: Peer, what: News) -> None:
        member.peer, member.snapshot_at, self._has_changed = peer, -1, True
        member.send(messages.Welcome(member=member.id, token=member.token).model_dump_json())
        member.tell_access(self.keys)
        self._announce(what, member)
        if self._report:
            member.send(self._report.model_dump_json())
        if self.match:
            member.send(self._lobby().model_dump_json())
            self.match.join(member)

    def _remove(self, member: Member, what: News) -> None:
        self.members.leave(member)
        member.peer, self._has_changed = None, True
        self._announce(what, member)
        if self.match:
            self.match.vacate(member)
        if self._runs_itself and not self.members:
            self._awaited, self._waits_until = self._schedule.people, 0

    def _expel(self, person: int) -> None:
        """Any member might be their second connection, so only the owner learns the new keys."""
        for member in list(self.members):
            if member.person == person and not member.is_owner:
                if member.peer:
                    member.peer.refuse("removed")
                self._remove(member, "removed")
        self.members.forget(person)
        self.keys = self.keys.renewed()
        for member in self.members.known:
            member.may_invite = member.is_owner
            member.tell_access(self.keys)

    def _obey_owner(self, order: Request | Choose | ChooseCup | Remove) -> None:
        match order:
            case Request(type="start") if not self.match:
                self._start()
            case Request(type="start-cup") if not (self.match or self._round):
                self.cup = cup.begin(self.rounds, self.members)
                self._waits_until, self._has_changed = self.now, True
            case Request(type="end-cup") if self.cup and not self.match:
                self.cup, self._has_changed = cup.cut_short(self.cup), True
            case ChooseCup(rounds=rounds, is_chosen=is_chosen):
                self.rounds, self.offers_cup, self._has_changed = rounds, is_chosen, True
            case Request(type="stop") if self.match:
                run = self.match.run
                if ending := run.game.ending(run.options):
                    self.match.send(0, ending)
                else:  # a cup's round counts as it stands, so that the host can move things on
                    self._finish(self.match, counts=bool(self._round))
            case Choose(setup=setup):
                self._choose(setup)
            case Remove(member=chosen):
                for person in {one.person for one in self.members if one.id == chosen}:
                    self._expel(person)

    def _choose(self, setup: RoomSetup) -> None:
        with contextlib.suppress(ArcadeError):  # the lobby then shows the old one again
            self.plan, self.offers_cup = Plan.of(setup, self._board), False
        self._has_changed = True

    def _start(self) -> None:
        self._give_up_on(messages.SEAT_KEPT_SECONDS)
        plan = cup.plan_of(self._round) if self._round else self.plan
        game, together = GAMES[plan.setup.game], TOGETHER[plan.setup.game]
        if not (people := len(seated := self.members.next_up(plan.most_people))):
            return
        first_seed = self._schedule.seed
        seed = fresh_seed() if first_seed is None else (first_seed + self._matches) & MAX_SEED
        run = Run(game, together.with_seats_for(people, plan.options), seed, humans=0)
        self._awaited = min(self._awaited, 1)
        self._tell_lobby()
        self.match = Match(run, self._matches, self.members, plan.setup, self._round)
        self._catch_up = CatchUp(self.match, self.members)
        self._benched = [one for one in self.members.players if one.peer and one not in seated]
        for member in self.members:
            member.is_ready = False
            member.score.turns_missed += member in self._benched
        self.match.send_snapshots(self.match.out_of_step)
        self.match.begin()
        self.notices.log("started", f"{game.id} {plan.setup.preset}")
        self._matches, self._cpu_at_start = self._matches + 1, time.process_time()
        self._waits_until = self.now + _LOADING_SECONDS

    def _play(self, match: Match, catch_up: CatchUp, elapsed: int) -> None:
        last = self._schedule.ticks
        for _ in match.due_ticks(elapsed if self.now >= self._waits_until else 0):
            if match.run.tick != last:
                match.step()
                catch_up.send_a_snapshot(self.now)
        if match.is_finished or match.run.tick == last or not self.members:
            self._finish(match)
            if last is not None:
                self.close()

    def _finish(self, match: Match, *, counts: bool = False) -> None:
        match.finish()
        if (counts or match.run.is_over) and (places := match.places()):
            self._score(match, places)
        rest = _STANDINGS_SECONDS if self._round else _REST_SECONDS * bool(self.members)
        self.match, self._waits_until = None, self.now + rest
        self._tell_lobby()
        self._keep(match.run, match.setup.preset, time.process_time() - self._cpu_at_start)

    def _score(self, match: Match, places: dict[Member, int]) -> None:
        leaders = match.winners()
        for winner in leaders if match.run.is_over or len(leaders) == 1 else ():
            winner.score.wins += 1
        self._report = match.report()
        self.members.tell(self._report.model_dump_json())
        if self.cup and self._round:
            self.cup = cup.after_round(self.cup, places, self._benched)

    def _lobby(self) -> Lobby:
        plan, coming = self.plan, self._round or (self.offers_cup and self.rounds[0])
        most = TOGETHER[cup.game_of(coming)].most_people if coming else plan.most_people
        sitting_out = {*self.members.players} - {*self.members.next_up(most)}
        return Lobby(
            setup=plan.setup,
            teams=0 if coming else len({*TOGETHER[plan.setup.game].teams(plan.options)}),
            members=tuple(
                member.info(sits_out_next=member in sitting_out) for member in self.members
            ),
            has_owner=not self._runs_itself,
            awaited=self._lacking,
            is_playing=self.match is not None,
            offers_cup=self.offers_cup,
            rounds=self.rounds,
            cup=self.cup and cup.with_standings(self.cup, self.members),
        )

    def _tell_lobby(self, *, can_wait: bool = False) -> None:
        self._has_changed, self._told_at = False, self.now
        text = self._lobby().model_dump_json()
        for member in self.members:
            is_concerned = member.is_owner or not self.match  # who may want to remove a newcomer
            if (is_concerned and member.is_clear) or not can_wait:
                member.send(text)
