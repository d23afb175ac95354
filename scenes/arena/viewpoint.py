"""Whose eyes a game is seen through. The picture and the figures over it both follow this."""

from collections import deque
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from engine.run import Position
from engine.shell.context import Context
from games.arena.events import Died
from games.arena.options import Options
from games.arena.standings import ranking
from games.arena.world import NOBODY, World
from games.protocol import Event
from scenes.arena.camera import Lens
from scenes.arena.looks import Look, looks_of

_NEWS_KEPT = 40


class News(NamedTuple):
    tick: int
    death: Died


class Viewpoint:
    def __init__(
        self, context: Context, position: Position[Options, World], seat: int | None = None
    ) -> None:
        self.context, self.position = context, position
        self.seat = position.viewer if seat is None else seat
        self.own: int | None = self.seat
        """The seat that is marked as the viewer's. A spectator has none."""
        self.shows_name = False
        """Whether the figures say whose they are even when they are the viewer's."""
        self.stand_in: World | None = None
        """What to draw in place of the game as it stands."""
        self.chosen: int | None = self.seat
        """The seat to follow, or None for whoever leads."""
        self.shows_whole_map = False
        self.lens = Lens(Rect(0, 0, 1, 1), 0j, 1)
        """As of the last frame."""
        self.news: deque[News] = deque(maxlen=_NEWS_KEPT)
        self._leader: int | None = None
        """As of the last tick, since one who is eaten leads no more."""
        self._looks: tuple[object, list[Look]] = (None, [])

    @property
    def world(self) -> World:
        return self.stand_in or self.position.state

    @property
    def looks(self) -> list[Look]:
        t, occupants = self.context.t, self.position.occupants
        made_for = (t, dict(occupants), self.world.first_seat_is_bot)
        if self._looks[0] != made_for:
            self._looks = made_for, looks_of(t, self.world, occupants, self.position.viewer)
        return self._looks[1]

    @property
    def followed(self) -> int:
        """While the chosen player is dead, the one who ate it, and so on to the living."""
        world, seat = self.world, self.chosen
        for _ in range(3):
            if seat is None or seat == NOBODY:
                break
            if world.tally.alive[seat]:
                return seat
            seat = int(world.players.killer[seat])
        return int(ranking(world)[0])

    @property
    def people(self) -> set[int]:
        return {seat for seat, one in self.position.occupants.items() if one.is_person}

    def friends_of(self, seat: int) -> set[int]:
        """With the seat itself: its teammates, and every person in the game."""
        team = self.world.team
        return {*self.people, *(team == team[seat]).nonzero()[0].tolist()}

    def note_news(self, events: Sequence[Event]) -> None:
        """Keep the deaths that concern the viewer, a friend or the leader."""
        leader, self._leader = self._leader, int(self.world.tally.mass.argmax())
        for event in events:
            if isinstance(event, Died):
                known = {leader, self._leader, *self.friends_of(self.side)}
                if event.seat in known or event.killer in known:
                    self.news.append(News(self.world.tick, event))

    @property
    def own_team(self) -> int | None:
        return None if self.own is None else int(self.world.team[self.own])

    @property
    def side(self) -> int:
        """The seat whose signs and teammates are shown. The eaten may not spy on another team."""
        world, own = self.world, self.own
        if own is None or not world.options.teams or world.is_over:
            return self.followed
        return self.followed if world.tally.alive[own] else own

    def spectate(self) -> None:
        self.own = self.chosen = None

    def follow(self, seat: int | None) -> None:
        self.chosen, self.shows_whole_map = seat, False

    def follow_next(self, step: int) -> None:
        """Go down the ranking of the living, or up it."""
        living = [seat for seat in ranking(self.world).tolist() if self.world.tally.alive[seat]]
        self.follow(living[(living.index(self.followed) + step) % len(living)])
