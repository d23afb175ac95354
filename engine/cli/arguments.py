"""The commands and their arguments. Each command names its function as `module:function`."""

import os
import sys
from argparse import SUPPRESS, ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from engine import __version__
from engine.cli.parsing import Parser, UsageError, cell, language, pair, positive, translated, whole
from engine.files import opener
from engine.files.library import PlayerLibrary
from engine.language import LANGUAGES, Translator, nearest_language, system_locales
from engine.options import board_options, options_for
from engine.store.paths import data_folder
from games.catalog import GAMES
from games.protocol import Game, Options
from games.rng import MAX_SEED


def parse(argv: Sequence[str] | None) -> Namespace:
    """Exits with status 2 and a message for a bad argument."""
    words, arguments = list(sys.argv[1:] if argv is None else argv), Namespace(lang=None)
    defaults = Namespace(data_dir=None, lang=None, player=None, command="windowed:launcher")
    if not words:  # a double-click need not wait for every command's parser to be built
        return defaults
    # Abbreviations are off: one that works today would break when an option is added.
    shared = Parser("hero-arcade", add_help=False, argument_default=SUPPRESS, allow_abbrev=False)
    shared.add_argument("--data-dir", type=Path, metavar="DIR", help="where player data is kept")
    shared.add_argument("--player", metavar="NAME", help="whose games, settings and records to use")
    shared.add_argument("--lang", type=language, choices=LANGUAGES, help="the language to use")
    about = "Minesweeper, Snake and a ball arena. Opens the launcher, or a FILE that is named."
    parser = Parser("hero-arcade", description=about, parents=[shared], allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hero-arcade {__version__}")
    commands = parser.add_subparsers(metavar="COMMAND")
    _add_commands(commands, shared)
    try:
        _, rest = shared.parse_known_args(words, arguments)
        if rest and rest[0] not in commands.choices and _is_a_path(rest[0]):
            words.insert(0, "open")
        return parser.parse_args(words, defaults)
    except UsageError as error:
        (program, message), t = error.args, translator(arguments)
        advice = t("problem.try-help", program=program)
        parser.exit(2, f"{program}: {translated(t, message)}\n{advice}\n")


def _add_commands(commands: Any, shared: ArgumentParser) -> None:
    def command(name: str, function: str, about: str, under: Any = commands) -> ArgumentParser:
        added: ArgumentParser = under.add_parser(
            name, help=about, description=about, parents=[shared], allow_abbrev=False
        )
        added.set_defaults(command=function)
        return added

    _file(command("open", "windowed:open_file", "open a replay, save, board, level or map"))

    play = command("play", "windowed:play", "go straight into a game")
    _game(play)
    _options(play)
    play.add_argument("--resume", action="store_true", help="continue the game that is waiting")
    _board(play)
    _bots(play)
    play.add_argument("--watch", action="store_true", help="with --bot: take no seat yourself")

    heroes = command("heroes", "records:heroes", "print the hero boards")
    _game(heroes, optional=True)
    _json(heroes)

    for name, about in (
        ("modes", "list every preset, its --set keys and what it scores"),
        ("progress", "print the player's ladders, league rank and trophies"),
    ):
        listing = command(name, f"modes:{name}", about)
        _game(listing, optional=True)
        _json(listing)

    _json(command("saves", "records:saves", "list the saved games"))

    stats = command("stats", "stats:stats", "print the history of results")
    _game(stats, optional=True)
    form = stats.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object per line")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")

    backup = command("backup", "backup:backup", "write every player's records to one file")
    backup.add_argument("out", type=Path, metavar="OUT.zip")
    _file(command("restore", "backup:restore", "merge a backup or a data folder into this one"))

    sim = command("sim", "simulate:sim", "let bots play, with no window")
    _game(sim)
    _options(sim)
    _board(sim)
    _bots(sim)
    _series(sim, games=1)

    match = command("match", "match:run_match", "rank bots by playing them against each other")
    _game(match)
    _options(match)
    _board(match)
    match.add_argument("bot", metavar="BOT", help="a file, a folder, a level, or built-in")
    match.add_argument("rivals", nargs="*", metavar="BOT")
    _series(match, games=None)

    serve = command("serve", "rooms:serve", "run a room with no window")
    _game(serve)
    _options(serve)
    _board(serve)
    serve.add_argument("--listen", metavar="HOST:PORT", help="port 0 is any")
    serve.add_argument("--internet", action="store_true", help="ask the router to let friends in")
    serve.add_argument("--public", metavar="ADDRESS", help="where friends reach it, as by a proxy")
    serve.add_argument("--owned", action="store_true", help="an owner runs it from their window")
    serve.add_argument("--code", metavar="CODE", help="what joining takes; made up unless given")
    serve.add_argument("--people", type=whole(1), default=1, metavar="N", help="start with N")
    serve.add_argument("--ticks", type=whole(0), metavar="N", help="end the game there, and exit")
    serve.add_argument("--record", type=Path, metavar="DIR", help="write each game's replay there")
    _json(serve)

    join = command("join", "rooms:join", "join a room")
    join.add_argument("address", metavar="INVITATION", help="or HOST, HOST:PORT, ws:// or wss://")
    join.add_argument("--code", default="", metavar="CODE", help="the room's, with an address")
    join.add_argument("--name", metavar="NAME", help="what the others see")
    join.add_argument("--watch", action="store_true", help="take no seat")
    join.add_argument("--headless", action="store_true", help="let a bot play, with no window")
    join.add_argument("--bot", type=Path, metavar="FILE", help="your own bot, with --headless")
    _json(join)

    verify = command("verify", "simulate:verify", "play a replay through and print its result")
    _file(verify)
    verify.add_argument("--ticks", type=whole(0), metavar="N", help="print the result at tick N")
    _json(verify)

    _file(command("replay", "windowed:replay", "watch a replay"))

    brought = command("import", "importing:import_replays", "add other programs' replays")
    brought.add_argument("paths", nargs="*", type=Path, metavar="PATH", help="files or folders")
    brought.add_argument(
        "--name", action="append", default=[], help="only the games of this name; may be repeated"
    )
    brought.add_argument("--undo", action="store_true", help="take the last import out again")
    _json(brought)

    export = command("export", "mines:export", "convert a Minesweeper replay")
    _file(export)
    export.add_argument("out", type=Path, metavar="OUT", help="ends in .evf, .mbf or .txt")

    mines = command("mines", "", "make and analyse Minesweeper boards")
    tools = mines.add_subparsers(metavar="COMMAND", required=True)
    generate = command("generate", "mines:generate", "print boards", tools)
    _options(generate)
    generate.add_argument("--first", type=cell, required=True, metavar="X,Y", help="first click")
    generate.add_argument("--count", type=whole(1), default=1, metavar="N", help="how many")
    analyse = command("analyse", "mines:analyse", "print a position's odds and a hint", tools)
    _file(analyse)
    analyse.add_argument("--mines", type=whole(0), metavar="N", help="all, if the file lacks it")
    _json(analyse)


def chosen_options(game: Game[Options, Any, Any], arguments: Namespace) -> Options:
    """The options that `--preset`, `--set` and `--board` ask for. Raises ArcadeError."""
    library, values = PlayerLibrary(data_folder(arguments.data_dir)), dict(arguments.set)
    path: Path | None = getattr(arguments, "board", None)
    if path is None:
        return options_for(game, arguments.preset or game.presets[0], values, library)
    if not os.path.lexists(path):
        path = library.own_path(game.id, str(path)) or path
    return board_options(game, opener.board_for(game, path, GAMES), arguments.preset, values)


def translator(arguments: Namespace) -> Translator:
    return Translator(arguments.lang or nearest_language(system_locales()))


def _game(parser: ArgumentParser, optional: bool = False) -> None:
    parser.add_argument(
        "game",
        nargs="?" if optional else None,
        type=str.lower,
        choices=list(GAMES),
        metavar="GAME",
        help=", ".join(GAMES),
    )


def _options(parser: ArgumentParser) -> None:
    parser.add_argument("--preset", type=str.lower, metavar="NAME", help="a level or mode")
    parser.add_argument(
        "--set", type=pair, action="append", default=[], metavar="KEY=VALUE", help="an option"
    )
    parser.add_argument("--seed", type=whole(0, MAX_SEED), metavar="N", help="repeat a game")


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def _board(parser: ArgumentParser) -> None:
    about = "a Minesweeper board, a Snake level or an arena map"
    parser.add_argument("--board", type=Path, metavar="FILE", help=about)


def _bots(parser: ArgumentParser) -> None:
    about = "your own bots, which take the first seats"
    parser.add_argument(
        "--bot", type=Path, action="extend", nargs="+", default=[], metavar="FILE", help=about
    )


def _series(parser: ArgumentParser, games: int | None) -> None:
    about = f"how many each bot plays ({games or 'enough for a verdict'})"
    parser.add_argument("--games", type=whole(1), default=games, metavar="N", help=about)
    parser.add_argument("--ticks", type=whole(0), metavar="N", help="stop each game after N ticks")
    parser.add_argument("--record", type=Path, metavar="DIR", help="write each game's replay there")
    about = "for one decide of a bot file (10)"
    parser.add_argument("--time-limit", type=positive, default=10, metavar="SECONDS", help=about)
    about = "for one bot file (2048)"
    parser.add_argument("--memory-limit", type=whole(1), default=2048, metavar="MB", help=about)
    _json(parser)


def _file(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE")


def _is_a_path(word: str) -> bool:
    """Anything else is taken for a mistyped command, whose message lists the real ones."""
    return not word.startswith("-") and (os.path.lexists(word) or bool(set(word) & set("./\\")))
