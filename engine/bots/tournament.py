"""Bots against each other: who sits where on which seed, one game of it, and the standings."""

import statistics
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple, TypeAlias

from engine import performance
from engine.bots import significance
from engine.bots.botfile import BotFile, seat_bot
from engine.bots.headless import play_out
from engine.problem import ArcadeError
from engine.recording import encode
from engine.run import Run
from engine.session import Session
from games.catalog import GAMES
from games.protocol import Model, Occupant, Result
from games.rng import MAX_SEED
from games.scores import Score

Entrant: TypeAlias = Path | str | None
"""A bot file, a level of the built-in bots, or those bots as the options have them."""


class Fixture(NamedTuple):
    """One game to be played, in a form that can be sent to another process."""

    game: str
    options: Model
    seed: int
    seats: dict[int, Entrant]
    """The entrants by their numbers, in the order of their seats."""
    ticks: int | None
    is_recorded: bool


class FixtureResult(NamedTuple):
    results: dict[int, Result]
    """By the entrants' numbers."""
    faults: list[ArcadeError]
    replay: bytes | None


class Standing(NamedTuple):
    entrant: int
    games: int
    scores: Sequence[float]
    """For each game that had one."""
    totals: list[float]
    """Its worth on each seed. Those games differ only in seats, so chance is judged by seeds."""
    wins: int
    interval: tuple[float, float] | None

    @property
    def mean(self) -> float | None:
        return statistics.fmean(self.scores) if self.scores else None


def rounds(
    entrants: Sequence[Entrant], games: int, first_seed: int, *, together: bool
) -> list[tuple[int, list[dict[int, Entrant]]]]:
    """A seed for each round, in which every entrant plays once, and who sits at each table.

    Together, they play a seed once from each seat. Alone, each has a table to itself.
    """
    count, schedule = len(entrants), []
    for number in range(games):
        if together:
            order = [(seat - number) % count for seat in range(count)]
            seed, tables = first_seed + number // count, [{n: entrants[n] for n in order}]
        else:
            seed, tables = first_seed + number, [{n: each} for n, each in enumerate(entrants)]
        schedule.append((seed & MAX_SEED, tables))
    return schedule


def play(fixture: Fixture) -> FixtureResult:
    """Raises ArcadeError if a bot file cannot start."""
    performance.keep_freed_memory()
    run = Run(GAMES[fixture.game], fixture.options, fixture.seed, humans=0)
    session, faults = Session(run), list[ArcadeError]()
    for seat, entrant in enumerate(fixture.seats.values()):
        if isinstance(entrant, Path):
            seat_bot(session, seat, BotFile(entrant), faults.append)
        else:
            session.hand_over(seat, Occupant(kind="bot", level=entrant))
    for _ in play_out(session, fixture.ticks):
        pass
    results = {number: run.result(seat) for seat, number in enumerate(fixture.seats)}
    return FixtureResult(results, faults, encode(run.replay()) if fixture.is_recorded else None)


def standings(played: Sequence[tuple[int, dict[int, Result]]], score: Score) -> list[Standing]:
    """From each round's seed and everyone's result in it. The best comes first."""
    counts_wins = score.unit == "wins"
    # A game that has no score, such as a crash in a race, is beyond any mean: places are compared.
    by_place = any(score.of(each) is None for _, results in played for each in results.values())

    def worth(number: int, results: dict[int, Result]) -> float:
        own, others = score.worth(results[number]), map(score.worth, results.values())
        return sum((own > other) - (own < other) for other in others) if by_place else own

    winners = [number for _, results in played for number in _winners(results, score)]
    table = []
    for number in sorted(played[0][1]):
        found = (score.of(results[number]) for _, results in played)
        scores = [value for value in found if value is not None]
        totals: defaultdict[int, float] = defaultdict(float)
        for seed, results in played:
            totals[seed] += worth(number, results)
        wins = winners.count(number)
        interval = (
            significance.share_interval(wins, len(played))
            if counts_wins
            else significance.mean_interval(scores)
        )
        table.append(Standing(number, len(played), scores, [*totals.values()], wins, interval))
    return sorted(table, key=lambda each: (-sum(each.totals), -each.wins))


def _winners(results: dict[int, Result], score: Score) -> list[int]:
    """Those who won, or else the one who did better than all the others."""
    if score.unit == "wins":
        return [number for number, result in results.items() if result.outcome == "won"]
    merits = {n: (each.outcome == "won", score.worth(each)) for n, each in results.items()}
    best = [number for number, merit in merits.items() if merit == max(merits.values())]
    return best if len(best) == 1 else []


def p_value(one: Standing, other: Standing) -> float:
    return significance.p_value([a - b for a, b in zip(one.totals, other.totals, strict=True)])
