"""The commands and their arguments. Each command names its function as `module:function`."""

from argparse import SUPPRESS, ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any, NoReturn

from engine import __version__
from engine.language import LANGUAGES, Translator, environment_locales, nearest_language
from engine.options import options_for
from games.catalog import GAMES
from games.protocol import Game, Options
from games.rng import MAX_SEED


class _Parser(ArgumentParser):
    def error(self, message: str) -> NoReturn:
        self.exit(2, f"{self.prog}: {message}\nTry `{self.prog} --help`.\n")


def parse(argv: Sequence[str] | None) -> Namespace:
    shared = ArgumentParser(add_help=False, argument_default=SUPPRESS)
    shared.add_argument("--data-dir", type=Path, metavar="DIR", help="where player data is kept")
    shared.add_argument("--lang", type=_language, choices=LANGUAGES, help="the language to use")
    about = "Minesweeper, Snake and a ball arena. With no command, opens the launcher."
    # Abbreviations are off: one that works today would break when an option is added.
    parser = _Parser("hero-arcade", description=about, parents=[shared], allow_abbrev=False)
    parser.add_argument("--version", action="version", version=f"hero-arcade {__version__}")
    parser.set_defaults(command="windowed:launcher")
    commands = parser.add_subparsers(metavar="COMMAND")

    def command(name: str, function: str, about: str, under: Any = commands) -> ArgumentParser:
        added: ArgumentParser = under.add_parser(
            name, help=about, description=about, parents=[shared], allow_abbrev=False
        )
        added.set_defaults(command=function)
        return added

    play = command("play", "windowed:play", "go straight into a game")
    _game(play)
    _options(play)
    play.add_argument("--resume", action="store_true", help="continue the game that is waiting")
    play.add_argument("--board", type=Path, metavar="FILE", help="a Minesweeper board: text or MBF")

    heroes = command("heroes", "records:heroes", "print the hero boards")
    _game(heroes, optional=True)
    _json(heroes)

    _json(command("saves", "records:saves", "list the saved games"))

    stats = command("stats", "stats:stats", "print the history of results")
    _game(stats, optional=True)
    form = stats.add_mutually_exclusive_group()
    form.add_argument("--json", action="store_true", help="print one JSON object per line")
    form.add_argument("--csv", action="store_true", help="print CSV for a spreadsheet")

    sim = command("sim", "simulate:sim", "let bots play, with no window")
    _game(sim)
    _options(sim)
    sim.add_argument("--games", type=_whole(1), default=1, metavar="N", help="how many to play")
    sim.add_argument("--ticks", type=_whole(0), metavar="N", help="stop each game after N ticks")
    sim.add_argument("--record", type=Path, metavar="DIR", help="write each game's replay there")
    _json(sim)

    verify = command("verify", "simulate:verify", "play a replay through and print its result")
    verify.add_argument("file", type=Path, metavar="FILE")
    verify.add_argument("--ticks", type=_whole(0), metavar="N", help="print the result at tick N")
    _json(verify)

    command("replay", "windowed:replay", "watch a replay").add_argument(
        "file", type=Path, metavar="FILE"
    )

    export = command("export", "mines:export", "convert a Minesweeper replay")
    export.add_argument("file", type=Path, metavar="FILE")
    export.add_argument("out", type=Path, metavar="OUT", help="ends in .evf, .mbf or .txt")

    mines = command("mines", "", "make and analyse Minesweeper boards")
    tools = mines.add_subparsers(metavar="COMMAND", required=True)
    generate = command("generate", "mines:generate", "print boards", tools)
    _options(generate)
    generate.add_argument("--first", type=_cell, required=True, metavar="X,Y", help="first click")
    generate.add_argument("--count", type=_whole(1), default=1, metavar="N", help="how many")
    analyse = command("analyse", "mines:analyse", "print a position's odds and a hint", tools)
    analyse.add_argument("file", type=Path, metavar="FILE")
    analyse.add_argument("--mines", type=_whole(0), required=True, metavar="N", help="all of them")
    _json(analyse)

    return parser.parse_args(argv, Namespace(data_dir=None, lang=None))


def chosen_options(game: Game[Options, Any, Any], arguments: Namespace) -> Options:
    """The options that `--preset` and `--set` ask for. Raises ArcadeError, naming the fault."""
    return options_for(game, arguments.preset or game.presets[0], dict(arguments.set))


def translator(arguments: Namespace) -> Translator:
    return Translator(arguments.lang or nearest_language(environment_locales()))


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
        "--set", type=_pair, action="append", default=[], metavar="KEY=VALUE", help="an option"
    )
    parser.add_argument("--seed", type=_whole(0, MAX_SEED), metavar="N", help="repeat a game")


def _json(parser: ArgumentParser) -> None:
    parser.add_argument("--json", action="store_true", help="print one JSON object per line")


def _language(text: str) -> str:
    return {name.lower(): name for name in LANGUAGES}.get(text.lower().replace("_", "-"), text)


def _whole(least: int, most: int = 2**31 - 1) -> Callable[[str], int]:
    def whole(text: str) -> int:
        if not (text.isdecimal() and len(text) <= 20 and least <= int(text) <= most):
            raise ArgumentTypeError(f"{text!r} is not a whole number from {least} to {most}")
        return int(text)

    return whole


def _pair(text: str) -> tuple[str, str]:
    key, equals, value = text.partition("=")
    if not (key.strip() and equals):
        raise ArgumentTypeError(f"{text!r} is not KEY=VALUE")
    return key.strip().lower(), value.strip()


def _cell(text: str) -> tuple[int, int]:
    x, comma, y = text.partition(",")
    if not comma:
        raise ArgumentTypeError(f"{text!r} is not X,Y")
    return _whole(0)(x.strip()), _whole(0)(y.strip())
