"""A cup: short rounds from every game, with points by place among people."""

import random
from collections.abc import Iterable, Mapping, Sequence
from functools import cache
from itertools import chain, islice, zip_longest
from statistics import fmean
from typing import TypeVar

from engine.net.members import Member, Roster
from engine.net.messages import MOST_MEMBERS, Cup, Placing
from engine.net.plan import Plan
from engine.run import new_id
from games.catalog import TOGETHER
from games.together import Round

T = TypeVar("T")

LENGTHS, USUAL_LENGTH = (3, 5, 8), 5
POINTS = (10, 7, 5, 3, 2, 1)
"""By place. The last is for all further places too."""


def all_rounds() -> list[str]:
    """The games take turns, each with its simplest first."""
    return _in_turns(_by_game()[::-1])


def draw(count: int, kept: Sequence[str] = ()) -> tuple[str, ...]:
    """`kept`, cut or filled up to `count` rounds."""
    return tuple(islice(chain(kept, (name for name in all_rounds() if name not in kept)), count))


def draw_at_random(count: int) -> tuple[str, ...]:
    games = [random.sample(rounds, len(rounds)) for rounds in _by_game()]
    return tuple(_in_turns(random.sample(games, len(games)))[:count])


def _by_game() -> list[list[str]]:
    return [[f"{game}.{name}" for name in TOGETHER[game].rounds] for game in TOGETHER]


def _in_turns(games: Sequence[Sequence[str]]) -> list[str]:
    return [name for name in chain(*zip_longest(*games)) if name]


def game_of(name: str) -> str:
    return name.partition(".")[0]


def round_of(name: str) -> Round:
    return TOGETHER[game_of(name)].rounds[name.partition(".")[2]]


@cache
def plan_of(name: str) -> Plan:
    game, (setup, seconds, _) = game_of(name), round_of(name)
    plan = Plan.make(game, setup.preset, setup.values)
    return plan._replace(options=TOGETHER[game].within(seconds, plan.options))


def places_by(standings: Mapping[T, tuple[int, ...]]) -> dict[T, int]:
    """The highest first. Equals share a place."""
    ranked = sorted(standings.values(), reverse=True)
    places = {who: ranked.index(standing) + 1 for who, standing in standings.items()}
    return dict(sorted(places.items(), key=lambda item: item[1]))


def points_for(places: Sequence[int]) -> list[int]:
    """Equals share the points of the places that they fill."""

    def shared(place: int) -> int:
        filled = range(place, place + places.count(place))
        return int(fmean(POINTS[min(each, len(POINTS)) - 1] for each in filled) + 0.5)

    return [shared(place) for place in places]


def begin(rounds: tuple[str, ...], members: Roster) -> Cup:
    for member in members.known:
        member.score.points, member.is_ready = {}, False
    return Cup(id=new_id(), rounds=rounds)


def after_round(cup: Cup, places: Mapping[Member, int], benched: Iterable[Member]) -> Cup:
    """Gives out its points. Someone who had to sit it out gets their average."""
    points = points_for(list(places.values()))
    for member, earned in zip(places, points, strict=True):
        member.score.points[cup.played] = earned
    for member in benched:
        member.score.points[cup.played] = round(fmean(points))
    return cup.model_copy(update={"played": cup.played + 1})


def cut_short(cup: Cup) -> Cup | None:
    return cup.model_copy(update={"rounds": cup.rounds[: cup.played]}) if cup.played else None


def with_standings(cup: Cup, members: Roster) -> Cup:
    """Of all who have points, even if they have left, and of those who have yet to earn some.

    A tie goes to whoever has won more rounds.
    """
    waiting = set() if cup.is_over else {*members.players}
    entrants = [one for one in members.known if one.score.points or one in waiting]
    points = {one: [*one.score.points.values()] for one in sorted(entrants, key=lambda one: one.id)}
    places = places_by({one: (sum(own), own.count(POINTS[0])) for one, own in points.items()})
    standings = (
        Placing(
            member=one.id,
            occupant=one.occupant,
            place=place,
            points=tuple(map(one.score.points.get, range(cup.played))),
        )
        for one, place in islice(places.items(), MOST_MEMBERS)
    )
    return cup.model_copy(update={"standings": tuple(standings)})
