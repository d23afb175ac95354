"""`match`: bots against each other, on all cores."""

import os
import sys
from argparse import Namespace
from collections import deque
from collections.abc import Iterator, Sequence
from concurrent.futures import ProcessPoolExecutor
from itertools import count
from pathlib import Path

from engine.bots import tournament
from engine.bots.process import Limits
from engine.bots.schedule import schedule
from engine.bots.significance import SIGNIFICANT
from engine.bots.tournament import Fixture, Played, Showing, Standing
from engine.cli.arguments import chosen_options, translator
from engine.cli.entrants import contestants, short_names
from engine.cli.output import fault_printer, print_rows, with_progress, write_file, write_replay
from engine.language import Translator
from engine.problem import ArcadeError
from engine.processes import SPAWN, holding_ctrl_c
from engine.store.export import as_csv
from engine.store.replays import SUFFIX
from games.catalog import GAMES
from games.protocol import AnyGame, Model
from games.scores import Score

_RESULTS = "results.csv"
_MOST_NAMED = 4
"""In a replay's name, and in the verdict."""


def run_match(arguments: Namespace) -> None:
    game, t = GAMES[arguments.game], translator(arguments)

    def leave_out(path: Path) -> None:
        _say(t("bots.left-out", path=path))

    words = (arguments.bot, *arguments.rivals)
    entered = [each for word in words for each in contestants(game, word, leave_out)]
    if len(entered) < 2:
        raise ArcadeError("bots.too-few")
    names, options = [each.name for each in entered], _options(game, arguments)
    mode, limits = game.mode_of(options), Limits(arguments.time_limit, arguments.memory_limit)
    tables = schedule(len(names), game.seats(options), arguments.games, arguments.seed or 0)
    if arguments.games is None:
        each, seeds = sum(0 in table.entrants for table in tables), len({s for s, _ in tables})
        _say(t("bots.plan", total=len(tables), seeds=seeds, each=each, count=len(names)))
    fixtures = [
        Fixture(
            game.id,
            options,
            seed,
            [entered[number].entrant for number in seated],
            arguments.ticks,
            limits,
            bool(arguments.record),
        )
        for seed, seated in tables
    ]
    score, report = mode.bot_score or mode.score, fault_printer(arguments)
    games, rows = [], []
    short = short_names(entered)
    if arguments.record:
        _set_earlier_aside(arguments.record)
    try:
        for table, played in zip(with_progress(tables, "game"), _play_all(fixtures), strict=True):
            games.append((table, played.showings))
            for fault in played.faults:
                report(fault)
            if played.replay:
                who = "-".join(short[number] for number in table.entrants[:_MOST_NAMED])
                name = f"{game.id}-{table.seed}-{who}-{len(games)}"
                path = write_replay(arguments.record, name, played.replay)
                row = {"game": len(games), "seed": table.seed, "replay": path.name}
                seated = [names[number] for number in table.entrants]
                rows.append(row | _by_seat(seated, played.showings, score))
    finally:  # a match that is interrupted keeps the games that it has played
        if rows:
            write_file(arguments.record / _RESULTS, as_csv(rows, first=()))
    _print(tournament.standings(games, score, options), names, score, arguments)


def _set_earlier_aside(folder: Path) -> None:
    """Move the last match's results and replays into a folder of their own."""
    if not (results := folder / _RESULTS).is_file():
        return
    said = results.read_text("utf-8", "replace")
    earlier = next(path for n in count(1) if not (path := folder / f"earlier-{n}").exists())
    earlier.mkdir()
    for path in [results, *(each for each in folder.glob(f"*{SUFFIX}") if each.name in said)]:
        path.rename(earlier / path.name)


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


def _play_all(fixtures: Sequence[Fixture]) -> Iterator[Played]:
    workers = min(os.cpu_count() or 1, len(fixtures), 61)  # Windows allows no more
    pool = ProcessPoolExecutor(workers, SPAWN, tournament.begin_working, (SPAWN.Value("i"),))
    try:
        # Not `pool.map`: after Ctrl+C it cancels games behind the pool's back, which complains.
        with holding_ctrl_c():
            games = deque(pool.submit(tournament.play, fixture) for fixture in fixtures)
        while games:
            yield games.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _by_seat(names: Sequence[str], showings: Sequence[Showing], score: Score) -> dict[str, object]:
    row: dict[str, object] = {}
    for seat, (name, showing) in enumerate(zip(names, showings, strict=True), 1):
        row[f"bot_{seat}"], row[f"score_{seat}"] = name, tournament.score_of(showing, score)
        row[f"outcome_{seat}"] = "forfeit" if showing.has_forfeited else showing.result.outcome
        row[f"faults_{seat}"] = showing.faults
    return row


def _print(
    table: Sequence[Standing], names: Sequence[str], score: Score, arguments: Namespace
) -> None:
    chances, t = tournament.chances(table), translator(arguments)

    def written(value: float) -> str:
        is_time = score.unit == "ms"
        return (
            t("common.unit.seconds", seconds=f"{value / 1000:.3f}") if is_time else f"{value:.3f}"
        )

    def row(place: int, standing: Standing) -> dict[str, object]:
        showings, interval = standing.showings, standing.interval
        thoughts = sum(each.thoughts for each in showings)
        seconds = sum(each.think_seconds for each in showings)
        certainty = {"interval": interval, "p_value": chances.get((place, place + 1))}
        shown = {
            "mean_score": None if standing.mean is None else written(standing.mean),
            "95% interval": interval and " to ".join(map(written, interval)),
        }
        return {
            "bot": names[standing.entrant],
            "games": len(showings),
            "wins": standing.wins,
            "mean_score": standing.mean,
            **(certainty if arguments.json else shown),
            "beats": sum(one == place and p < SIGNIFICANT for (one, _), p in chances.items()),
            "forfeits": sum(each.has_forfeited for each in showings),
            "faults": sum(each.faults for each in showings),
            "think_ms": round(1000 * seconds / thoughts, 4) if thoughts else None,
        }

    print_rows([row(*each) for each in enumerate(table)], as_json=arguments.json)
    if not arguments.json:
        leads = [chances[0, place] for place in range(1, len(table))]
        in_order = [names[standing.entrant] for standing in table]
        is_tied = sum(table[0].worths) == sum(table[1].worths)
        has_played = any(not each.has_forfeited for one in table for each in one.showings)
        verdict = _verdict(t, in_order, leads, is_tied) if has_played else t("bots.all-out")
        print(f"\n{verdict}")


def _verdict(t: Translator, names: Sequence[str], leads: Sequence[float], is_tied: bool) -> str:
    best, *rest = names
    if (chance := max(leads)) < SIGNIFICANT:
        return t(
            "bots.best", best=best, odds="p < 0.001" if chance < 0.001 else f"p = {chance:.3f}"
        )
    level = [name for name, p in zip(rest, leads, strict=True) if p >= SIGNIFICANT]
    others = ", ".join(level) if len(level) <= _MOST_NAMED else t("bots.others", count=len(level))
    return t("bots.tied" if is_tied else "bots.level", best=best, others=others)


def _say(text: str) -> None:
    print(f"hero-arcade: {text}", file=sys.stderr, flush=True)
