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
    scores: list[float]
    """For each game."""
    totals: list[float]
    """For each seed. Its games are alike but for the seats, so chance is judged by seeds."""
    wins: int
    interval: tuple[float, float] | None

    @property
    def mean(self) -> float:
        return statistics.fmean(self.scores)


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


class Scoring(NamedTuple):
    counts_wins: bool = False
    """For a game in which a bot either wins or does not: its score is then 1 or 0."""
    lowest_is_best: bool = False

    def score(self, result: Result) -> float:
        return int(result.outcome == "won") if self.counts_wins else result.score or 0

    def merit(self, score: float) -> float:
        return -score if self.lowest_is_best else score

    def winners(self, results: dict[int, Result]) -> list[int]:
        """Those who won, or else the one who did better than all the others."""
        if self.counts_wins:
            return [number for number, result in results.items() if result.outcome == "won"]
        merits = {n: (r.outcome == "won", self.merit(self.score(r))) for n, r in results.items()}
        best = [number for number, merit in merits.items() if merit == max(merits.values())]
        return best if len(best) == 1 else []


def standings(played: Sequence[tuple[int, dict[int, Result]]], scoring: Scoring) -> list[Standing]:
    """From each round's seed and everyone's result in it. The best comes first."""
    winners = [number for _, results in played for number in scoring.winners(results)]
    table = []
    for number in sorted(played[0][1]):
        scores = [scoring.score(results[number]) for _, results in played]
        totals: defaultdict[int, float] = defaultdict(float)
        for (seed, _), score in zip(played, scores, strict=True):
            totals[seed] += score
        wins = winners.count(number)
        interval = (
            significance.share_interval(wins, len(scores))
            if scoring.counts_wins
            else significance.mean_interval(scores)
        )
        table.append(Standing(number, scores, list(totals.values()), wins, interval))
    return sorted(table, key=lambda each: (-scoring.merit(each.mean), -each.wins))


def p_value(one: Standing, other: Standing) -> float:
    return significance.p_value([a - b for a, b in zip(one.totals, other.totals, strict=True)])
