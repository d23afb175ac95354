"""`match`: bots against each other, on all cores."""

import multiprocessing
import os
import signal
from argparse import Namespace
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from itertools import pairwise
from pathlib import Path

from engine.bots import tournament
from engine.bots.botfile import BotFile
from engine.bots.tournament import Entrant, Fixture, FixtureResult, Standing
from engine.cli.arguments import chosen_options, translator
from engine.cli.output import fault_printer, print_rows, with_progress, write_replay
from engine.language import Translator
from engine.problem import ArcadeError
from games.catalog import GAMES
from games.protocol import AnyGame, Model, Result

BUILT_IN = "built-in"
_SIGNIFICANT = 0.05


def run_match(arguments: Namespace) -> None:
    game = GAMES[arguments.game]
    names = [arguments.bot, *arguments.rivals]
    entrants = [_entrant(game, name) for name in names]
    options, seats = _options(game, arguments), len(entrants)
    together = game.seats(options) > 1
    if together and game.seats(options) < seats:
        raise ArcadeError("bots.too-many", count=seats, seats=game.seats(options))
    rounds = tournament.rounds(entrants, arguments.games, arguments.seed or 0, together=together)
    places = [(n, seed, table) for n, (seed, tables) in enumerate(rounds) for table in tables]
    fixtures = [
        Fixture(game.id, options, seed, table, arguments.ticks, bool(arguments.record))
        for _, seed, table in places
    ]
    results: list[dict[int, Result]] = [{} for _ in rounds]
    report, playing = fault_printer(arguments), _play_all(fixtures)
    for (number, seed, table), played in zip(with_progress(places, "game"), playing, strict=True):
        results[number] |= played.results
        for fault in played.faults:
            report(fault)
        if played.replay:
            order = "-".join(f"bot{entrant + 1}" for entrant in table)
            write_replay(arguments.record, f"{game.id}-{seed}-{order}", played.replay)
    mode = game.mode_of(options)
    score = mode.bot_score or mode.score
    seeds = [seed for seed, _ in rounds]
    _print(tournament.standings(list(zip(seeds, results, strict=True)), score), names, arguments)


def _entrant(game: AnyGame, word: str) -> Entrant:
    if word.lower() in (*game.bot_levels, BUILT_IN):
        return None if word.lower() == BUILT_IN else word.lower()
    if not os.path.lexists(word):
        raise ArcadeError("bots.unknown", bot=word, levels=", ".join([*game.bot_levels, BUILT_IN]))
    return BotFile(Path(word)).path  # a slip of the pen shows before any game is played


def _options(game: AnyGame, arguments: Namespace) -> Model:
    """With no preset named, those of the first that takes the values and comes to an end."""
    refusals = []
    for preset in [arguments.preset] if arguments.preset else [None, *game.presets[1:]]:
        try:
            options: Model = chosen_options(game, Namespace(**vars(arguments) | {"preset": preset}))
        except ArcadeError as error:
            refusals.append(error)
            continue
        if arguments.ticks is not None or game.ending(options) is None:
            return options
        refusals.append(ArcadeError("endless"))
    raise refusals[0]


def _play_all(fixtures: Sequence[Fixture]) -> Iterator[FixtureResult]:
    pool = ProcessPoolExecutor(
        min(os.cpu_count() or 1, len(fixtures), 61),  # Windows allows no more
        multiprocessing.get_context("spawn"),
        signal.signal,  # so that Ctrl+C ends a worker without a traceback
        (signal.SIGINT, signal.SIG_DFL),
    )
    try:
        yield from pool.map(tournament.play, fixtures)
    except BrokenProcessPool as error:
        raise ArcadeError("bots.died") from error
    finally:
        pool.shutdown(wait=False, cancel_futures=True)


def _print(table: Sequence[Standing], names: Sequence[str], arguments: Namespace) -> None:
    t = translator(arguments)
    chances = [tournament.p_value(one, other) for one, other in pairwise(table)]
    rows = [
        {
            "bot": names[each.entrant],
            "games": each.games,
            "wins": each.wins,
            "mean_score": each.mean,
        }
        | (
            {"interval": each.interval, "p_value": chance}
            if arguments.json
            else {"95% interval": each.interval and "{:.3f} to {:.3f}".format(*each.interval)}
        )
        for each, chance in zip(table, [*chances, None], strict=True)
    ]
    print_rows(rows, as_json=arguments.json)
    verdicts = [
        _verdict(t, names[one.entrant], names[other.entrant], chance)
        for (one, other), chance in zip(pairwise(table), chances, strict=True)
    ]
    if not arguments.json:
        print("", *verdicts, sep="\n")


def _verdict(t: Translator, better: str, worse: str, chance: float) -> str:
    key = "bots.better" if chance < _SIGNIFICANT else "bots.could-be-chance"
    odds = "p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
    return t(key, better=better, worse=worse, odds=odds)
