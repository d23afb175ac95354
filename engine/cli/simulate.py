"""`sim` and `verify`: games played with no window."""

import time
from argparse import Namespace
from collections import Counter
from collections.abc import Sequence
from typing import Any

from engine import performance
from engine.bots.botfile import BotFile
from engine.bots.headless import play_out
from engine.bots.process import Limits, SeatedBot, seat_bots
from engine.cli.arguments import chosen_options
from engine.cli.output import fault_printer, print_json, print_rows, with_progress, write_replay
from engine.cli.records import note_look, why_unranked
from engine.files.opener import open_replay
from engine.problem import ArcadeError
from engine.recording import Header, encode
from engine.replay import Playback
from engine.run import AnyRun, Position, Run
from engine.session import AnySession, Session
from games.catalog import GAMES
from games.rng import MAX_SEED


def sim(arguments: Namespace) -> int:
    game = GAMES[arguments.game]
    options = chosen_options(game, arguments)
    if arguments.ticks is None and game.ending(options) is not None:
        raise ArcadeError("endless")
    performance.keep_freed_memory()
    first_seed = 0 if arguments.seed is None else arguments.seed
    preset, rows = arguments.preset or game.presets[0], []
    files, print_fault = [BotFile.read(path) for path in arguments.bot], fault_printer(arguments)
    limits = Limits(arguments.time_limit, arguments.memory_limit)
    for number in with_progress(range(arguments.games), "game"):
        run = Run(game, options, (first_seed + number) & MAX_SEED, humans=0)
        session = Session(run)
        bots = seat_bots(SeatedBot, session, dict(enumerate(files)), print_fault, limits)
        costs = _play(session, arguments.ticks, bots)
        if bots and all(bot.has_forfeited and not bot.has_started for bot in bots):
            return 2  # there is no bot to simulate, and standard error has said why
        if arguments.record:
            write_replay(arguments.record, f"{game.id}-{preset}-{run.seed}", encode(run.replay()))
        report = _report(run, run, details=arguments.json) | costs
        if bots:
            report["forfeits"] = tuple(str(bot.file.path) for bot in bots if bot.has_forfeited)
        if arguments.json:
            print_json(report)
        else:
            rows.append(report)
    if rows:
        print_rows(rows, as_json=False)
    return 0


def verify(arguments: Namespace) -> None:
    recording = open_replay(arguments.file, GAMES)
    playback = Playback(recording, GAMES)
    note_look(arguments, arguments.file, recording)
    shown = playback.length if arguments.ticks is None else min(arguments.ticks, playback.length)
    for tick in with_progress(range(0, shown, playback.digest_interval), "digest"):
        playback.play_to(tick)
    playback.play_to(shown)
    report = _report(playback, recording.header, details=arguments.json)
    playback.verify()
    report["unranked"] = why_unranked(arguments, arguments.file, recording)
    print_rows([report], as_json=arguments.json)


def _play(session: AnySession, ticks: int | None, bots: Sequence[SeatedBot]) -> dict[str, object]:
    run, started = session.run, time.process_time()
    totals = Counter(dict.fromkeys(run.game.gauges(run.state), 0))
    for _ in play_out(session, ticks, bots):
        if totals:
            totals.update(run.game.gauges(run.state))
    for bot in bots:
        bot.close()
    seconds = time.process_time() - started + sum(bot.think_seconds for bot in bots)
    spent = {"tick_ms": seconds * 1000, **totals}
    return {name: round(total / run.tick, 4) if run.tick else None for name, total in spent.items()}


def _report(
    position: Position[Any, Any], origin: AnyRun | Header, *, details: bool
) -> dict[str, object]:
    result = position.result(position.viewer)
    return {
        "game": position.game.id,
        "seed": position.seed,
        "outcome": result.outcome,
        "ticks": position.tick,
        "score": result.score,
        "digest": position.digest(),
        "board": position.level,
        "unranked": origin.unranked,
        "daily": origin.daily and origin.daily.isoformat(),
        **({"name": position.occupant(position.viewer).name} if isinstance(origin, Header) else {}),
        **result.figures,
        **(result.details if details else {}),
    }
