"""Bots against each other: one game of a match, and the standings after all of them."""

import signal
import statistics
from collections import defaultdict
from collections.abc import Mapping, Sequence
from itertools import combinations
from multiprocessing.sharedctypes import Synchronized
from typing import NamedTuple, TypeAlias

import psutil

from engine import performance, processes
from engine.bots import significance
from engine.bots.botfile import BotFile
from engine.bots.headless import play_out
from engine.bots.process import Limits, SeatedBot, seat_bots
from engine.bots.schedule import Table
from engine.problem import ArcadeError
from engine.recording import encode
from engine.run import Run
from engine.session import Session
from games.catalog import GAMES
from games.protocol import Model, Occupant, Result
from games.scores import Score

Entrant: TypeAlias = BotFile | str | None
"""A bot file, a level of the built-in bots, or those bots as the options have them."""


class Fixture(NamedTuple):
    """One game to be played, in a form that can be sent to another process."""

    game: str
    options: Model
    seed: int
    entrants: Sequence[Entrant]
    """In the order of their seats."""
    ticks: int | None
    limits: Limits
    is_recorded: bool


class Showing(NamedTuple):
    """How one entrant did in one game."""

    result: Result
    has_forfeited: bool = False
    faults: int = 0
    thoughts: int = 0
    think_seconds: float = 0


class Played(NamedTuple):
    showings: Sequence[Showing]
    """By seat."""
    faults: list[ArcadeError]
    replay: bytes | None


class Standing(NamedTuple):
    entrant: int
    showings: Sequence[Showing]
    wins: int
    mean: float | None
    """Of the games that had a score."""
    interval: tuple[float, float] | None
    worths: Sequence[float]
    """For each seed. Its games are alike but for the seats, so chance is judged by seeds."""


def begin_working(started: "Synchronized[int]") -> None:
    """For a process that plays fixtures. `started` counts those before it."""
    processes.on_ctrl_c(signal.SIG_DFL)  # which ends it without a traceback
    processes.end_with_parent()
    performance.keep_freed_memory()
    # It and its bots take turns, and waking one another across cores takes longer than a tick.
    if hasattr(process := psutil.Process(), "cpu_affinity"):  # not on macOS
        with started.get_lock():
            number, started.value = started.value, started.value + 1
        cores = process.cpu_affinity() or [0]
        process.cpu_affinity([cores[number % len(cores)]])


def play(fixture: Fixture) -> Played:
    run = Run(GAMES[fixture.game], fixture.options, fixture.seed, humans=0)
    session, faults, files = Session(run), list[ArcadeError](), dict[int, BotFile]()
    for seat, entrant in enumerate(fixture.entrants):
        if isinstance(entrant, BotFile):
            files[seat] = entrant
        else:
            session.hand_over(seat, Occupant(kind="bot", level=entrant))
    bots = seat_bots(SeatedBot, session, files, faults.append, fixture.limits)
    for _ in play_out(session, fixture.ticks, bots):
        pass
    showings = [Showing(run.result(seat)) for seat in range(len(fixture.entrants))]
    for seat, bot in zip(files, bots, strict=True):
        conduct = (bot.has_forfeited, bot.faults, bot.thoughts, bot.think_seconds)
        showings[seat] = Showing(showings[seat].result, *conduct)
        bot.close()
    return Played(showings, faults, encode(run.replay()) if fixture.is_recorded else None)


def score_of(showing: Showing, score: Score) -> int | None:
    """A forfeit scores nothing."""
    if showing.has_forfeited:
        return None if score.lowest_is_best else 0
    return score.of(showing.result)


def standings(
    played: Sequence[tuple[Table, Sequence[Showing]]], score: Score, options: Model
) -> list[Standing]:
    """The best comes first."""
    rounds = _rounds(played)
    # A game with no score, such as a crash in a race, is beyond any mean. Then places are compared.
    by_place = any(score_of(each, score) is None for _, met in rounds for each in met.values())

    def worth(showing: Showing) -> float:
        value = score_of(showing, score)
        return float("-inf") if value is None else -value if score.lowest_is_best else value

    def is_winner(number: int, met: Mapping[int, Showing]) -> bool:
        """It cleared its board, or else did better than all the others."""
        merits = {
            each: (not one.has_forfeited, one.result.outcome == "won", worth(one))
            for each, one in met.items()
        }
        own = merits.pop(number)
        return own[0] and (own[1] if score.unit == "wins" else own > max(merits.values()))

    table = []
    for number in sorted({number for _, met in rounds for number in met}):
        own = [(seed, met) for seed, met in rounds if number in met]
        worths, scores = defaultdict[int, float](float), defaultdict[int, list[int]](list)
        for seed, met in own:
            mine, others = worth(met[number]), map(worth, met.values())
            worths[seed] += sum((mine > w) - (mine < w) for w in others) if by_place else mine
            if (value := score_of(met[number], score)) is not None:
                scores[seed].append(value)
        every_score = [value for each in scores.values() for value in each]
        table.append(
            Standing(
                number,
                [met[number] for _, met in own],
                sum(is_winner(number, met) for _, met in own),
                statistics.fmean(every_score) if every_score else None,
                _interval([*map(statistics.fmean, scores.values())], score, options),
                [*worths.values()],
            )
        )
    return sorted(table, key=lambda each: (-sum(each.worths), -each.wins))


def chances(table: Sequence[Standing]) -> dict[tuple[int, int], float]:
    """For each two places in the table, the higher first: how likely their gap is by chance."""
    pairs = list(combinations(range(len(table)), 2))
    gaps = (zip(table[one].worths, table[other].worths, strict=True) for one, other in pairs)
    alone = [significance.p_value([a - b for a, b in each]) for each in gaps]
    return dict(zip(pairs, significance.allowing_for_all(alone), strict=True))


def _rounds(
    played: Sequence[tuple[Table, Sequence[Showing]]],
) -> list[tuple[int, dict[int, Showing]]]:
    """Those who are compared: who shared a game or, if each played alone, a seed."""
    rounds: dict[object, tuple[int, dict[int, Showing]]] = {}
    for number, (table, showings) in enumerate(played):
        key = ("seed", table.seed) if len(showings) == 1 else number
        rounds.setdefault(key, (table.seed, {}))[1].update(
            zip(table.entrants, showings, strict=True)
        )
    return list(rounds.values())


def _interval(by_seed: Sequence[float], score: Score, options: Model) -> tuple[float, float] | None:
    if score.unit == "wins":
        return significance.share_interval(sum(by_seed), len(by_seed))
    found, (least, most) = significance.mean_interval(by_seed), score.limits(options)
    return found and (max(found[0], least), min(found[1], most))
