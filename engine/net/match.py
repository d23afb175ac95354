"""A match as its host runs it: it seats people, plays the bots, and orders all commands."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Any

from engine.log import Row
from engine.net import packets
from engine.net.cup import places_by
from engine.net.members import Member, Roster
from engine.net.messages import Ended, Placing, Report, RoomSetup, Seated
from engine.net.timeline import Timeline
from engine.recording import encode
from engine.run import AnyRun
from engine.session import Session, Source
from engine.shell.job import Job
from engine.store import entry
from games.catalog import TOGETHER
from games.protocol import BOT, Event, Occupant, Order, Seat


class Match(Session[Any, Any]):
    def __init__(
        self, run: AnyRun, number: int, members: Roster, setup: RoomSetup, cup_round: str | None
    ) -> None:
        """`members` is the room's own roster, and follows its comings and goings."""
        super().__init__(run, Job)
        self.number, self._members = number % 256, members
        self._together = TOGETHER[run.game.id]
        self._timeline = Timeline(run, self._together.rollback_ticks)
        self._latest: dict[Seat, int] = {}
        """The tick of each seat's last command, which the next must not come before."""
        self._teams = self._together.teams(run.options)
        self.setup, self._round = setup, cup_round
        self._stand_ins: set[Seat] = set()
        self._settled: set[Seat] = set()
        """The seats of those who had their result when they dropped out."""
        run.unranked = (entry.TOGETHER,)
        for member in members:
            member.seat, member.is_in_step, member.sits_out = None, False, False
        # Those who have chosen a team go first, so that nobody else fills it.
        chosen = members.next_up(min(self._together.most_people, run.game.seats(run.options)))
        for member in sorted(chosen, key=lambda member: (member.team is None, member.id)):
            self._seat(member)
        for order in self._together.opening(run.options, self._taken_seats):
            self.send(*order)

    @property
    def is_finished(self) -> bool:
        return self.run.is_over or self.run.is_too_long

    def join(self, member: Member) -> None:
        """A member has come, or come back. One who gets no seat watches."""
        member.is_in_step = False
        if member.sits_out:
            return
        fresh_start = None if self._round else self._together.newcomer(self.run.options)
        if member.seat is not None:
            self.hand_over(member.seat, member.occupant)
        elif fresh_start and not member.watches and (seat := self._seat(member)) is not None:
            self.send(seat, fresh_start)

    def stand_in(self, member: Member) -> None:
        """A bot keeps the seat of a member whose connection has gone."""
        member.is_in_step = False
        member.waiting.clear()
        if member.seat is not None:
            self._settled.discard(member.seat)
            if self.run.game.has_result(self.run.state, member.seat):
                self._settled.add(member.seat)
            self.hand_over(member.seat, _autopilot(member))

    def vacate(self, member: Member) -> None:
        if member.seat is not None:
            self.hand_over(member.seat, BOT)
        member.seat, member.is_in_step = None, False

    def hand_over(self, seat: Seat, occupant: Occupant, source: Source | None = None) -> None:
        super().hand_over(seat, occupant, source)
        if occupant.kind == "autopilot":
            self._stand_ins.add(seat)
        elif seat in self._stand_ins:
            self._stand_ins.remove(seat)
            if command := self._together.taking_back:
                self.send(seat, command)
        self._tell(Seated(seat=seat, occupant=occupant).model_dump_json())

    def step(self) -> Sequence[Event]:
        """Announce the next tick."""
        run, timeline = self.run, self._timeline
        rows = list(self._peoples_orders())
        late = [row for row in rows if row[0]]
        timeline.plan(late)
        state = timeline.forecast(timeline.head)[0] if timeline.window else run.state
        orders, self._orders = [*self._orders, *(order for age, order in rows if not age)], []
        if self.dealer:
            orders = [*self.dealer.deal(state, orders, run.elapsed_ms)]
        on_time = [(0, order) for order in _like_with_like([*orders, *self._bots_orders(state)])]
        events = timeline.announce(on_time)
        digest = None if timeline.head % run.game.rules.tick_rate else run.digest()
        self._tell(packets.pack_tick(packets.Tick([*late, *on_time], digest)))
        return events

    @property
    def out_of_step(self) -> list[Member]:
        """Those who are waiting for a snapshot."""
        here = (each for each in self._members if each.peer and not each.sits_out)
        return [each for each in here if not each.is_in_step]

    def send_snapshots(self, members: Sequence[Member]) -> None:
        save, timeline = encode(self.run.position()), self._timeline
        for member in members:
            head = packets.pack_snapshot(
                self.number, member.seat, timeline.head, timeline.unconfirmed()
            )
            member.send(head + save)
            member.is_in_step = True

    def finish(self) -> None:
        """Tell everyone that it has ended."""
        self.send_snapshots(self.out_of_step)
        self._tell(Ended(digest=self.run.digest()).model_dump_json())
        self.close()

    def places(self) -> dict[Member, int]:
        """Among people, the best first. A stand-in earns no place."""
        return places_by(self._standings())

    def report(self) -> Report:
        placings = tuple(
            Placing(member=member.id, occupant=member.occupant, place=place)
            for member, place in self.places().items()
        )
        return Report(
            id=self.run.id,
            setup=self.setup,
            seed=self.run.seed,
            placings=placings,
            round=self._round,
        )

    def winners(self) -> list[Member]:
        """Those whom the game itself puts first, so a bot's win is nobody's."""
        seats = range(self.run.game.seats(self.run.options))
        best = max(self._together.standing(self.run.state, seat) for seat in seats)
        return [member for member, standing in self._standings().items() if standing == best]

    def _standings(self) -> dict[Member, tuple[int, ...]]:
        return {
            member: self._together.standing(self.run.state, member.seat)
            for member in self._members
            if member.seat is not None and member.seat not in self._stand_ins - self._settled
        }

    @property
    def _taken_seats(self) -> list[Seat]:
        return [member.seat for member in self._members if member.seat is not None]

    def _seat(self, member: Member) -> Seat | None:
        """Give a member a bot's seat: in the team that they chose, or else as the game likes."""
        taken, teams = self._taken_seats, self._teams
        free: list[Seat] = sorted({*range(self.run.game.seats(self.run.options))} - {*taken})
        if teams:
            people = Counter(teams[seat] for seat in taken)
            sign = -1 if self._together.keeps_friends_together(self.setup.preset) else 1
            free.sort(key=lambda seat: (teams[seat] != member.team, sign * people[teams[seat]]))
        if not free or len(taken) >= self._together.most_people:
            return None
        member.seat = seat = free[0]
        member.waiting.clear()
        self.hand_over(member.seat, member.occupant if member.peer else _autopilot(member))
        return seat

    def _bots_orders(self, state: object) -> list[Order]:
        wanted = self.run.ask_bots(state)
        orders = [order for order in wanted if order[0] not in self._stand_ins]
        for seat in self._stand_ins:
            own = [command for whose, command in wanted if whose == seat]
            orders += [(seat, command) for command in self._together.stand_in(state, seat, own)]
        return orders

    def _peoples_orders(self) -> Iterator[Row]:
        """Each with how many ticks late it is played. One that is too late counts now."""
        head, window = self._timeline.head, self._timeline.window
        for member in self._members:
            seat, waiting = member.seat, member.waiting
            if seat is None or not waiting or head < waiting[0].tick <= head + window:
                continue
            for sent in self._together.take(waiting, seat, head):
                earliest = max(self.run.tick, self._latest.get(seat, 0))
                self._latest[seat] = tick = min(max(sent.tick, earliest), head)
                yield head - tick, (seat, sent.command)

    def _tell(self, data: str | bytes) -> None:
        for member in self._members:
            if member.is_in_step:
                member.send(data)


def _autopilot(member: Member) -> Occupant:
    return member.occupant.model_copy(update={"kind": "autopilot"})


def _like_with_like(orders: Sequence[Order]) -> list[Order]:
    """Every seat's first command, then every second one, sorted by kind, which packs small."""
    given: Counter[Seat] = Counter()
    keyed = []
    for seat, command in orders:
        given[seat] += 1
        keyed.append((given[seat], command[0], seat, command))
    return [(seat, command) for _, _, seat, command in sorted(keyed)]
