"""Minesweeper's own commands: `mines generate`, `mines analyse` and `export`."""

from argparse import Namespace
from pathlib import Path

from engine.cli.arguments import chosen_options, translator
from engine.cli.output import print_json, with_progress, write_file
from engine.cli.records import note_look
from engine.files.opener import open_replay
from engine.problem import ArcadeError, cause
from engine.replay import Playback
from engine.run import fresh_seed
from engine.store import files
from games.catalog import GAMES
from games.minesweeper import generator
from games.minesweeper.board import BoardPosition
from games.minesweeper.entry import GAME
from games.minesweeper.formats import boardfiles, mbf, notation
from games.minesweeper.grid import has
from games.minesweeper.solver.coach import hint
from games.minesweeper.solver.odds import odds
from games.minesweeper.solver.puzzle import Puzzle
from games.rng import MAX_SEED
from scenes.minesweeper import text
from scenes.minesweeper.coach.text import by_coordinates
from scenes.minesweeper.export import as_evf


def generate(arguments: Namespace) -> None:
    options = chosen_options(GAME, arguments)
    grid = options.grid()
    if (first := grid.cell(*arguments.first)) is None:
        place = "{},{}".format(*arguments.first)
        raise ArcadeError("outside-board", place=place, width=grid.width, height=grid.height)
    seed = fresh_seed() if arguments.seed is None else arguments.seed
    for number in with_progress(range(arguments.count), "board"):
        try:
            mines = generator.generate(
                options, first, generator.dealing_rng((seed + number) & MAX_SEED)
            )
        except ValueError as error:
            reason = text.no_board(translator(arguments), error)
            raise ArcadeError("no-board", reason=reason) from error
        print("\n" * bool(number) + boardfiles.board_text(grid, mines), end="")


def analyse(arguments: Namespace) -> None:
    t = translator(arguments)
    try:
        position = boardfiles.read_position(_read(arguments.file), arguments.mines)
    except ValueError as error:
        raise ArcadeError("bad-board", path=arguments.file, cause=cause(error)) from error
    grid, found, advice = position.grid, odds(Puzzle.of(position)), hint(position)
    chances = found.chances(grid.size)
    reason = by_coordinates(t, position, advice) if advice else t("coach.hint.cleared")
    if not arguments.json:
        print(_table(position, chances), reason, sep="\n\n")
        if not found.is_exact:
            print(t("coach.status.estimates"))
        return
    print_json(
        {
            "probabilities": [
                chances[at : at + grid.width] for at in range(0, grid.size, grid.width)
            ],
            "exact": found.is_exact,
            "hint": advice
            and {
                "cell": grid.place(advice.cell),
                "kind": "safe" if advice.steps else "guess",
                "reason": reason,
            },
        }
    )


def export(arguments: Namespace) -> None:
    out: Path = arguments.out
    if (suffix := out.suffix.lower()) not in (".evf", ".mbf", ".txt"):
        raise ArcadeError("export-kind", path=out)
    recording = open_replay(arguments.file, GAMES)
    playback = Playback(recording, GAMES)
    if playback.game is not GAME:
        raise ArcadeError("export-game", game=playback.game.id)
    if out.exists() and out.samefile(arguments.file):
        raise ArcadeError("export-onto-itself", path=out)
    if suffix == ".evf" and playback.options.is_race:
        raise ArcadeError("minesweeper.problem.export-race")
    playback.verify()
    board = playback.state.board
    if not (playback.state.moves if suffix == ".evf" else board.mines):
        raise ArcadeError("export-empty")
    note_look(arguments, arguments.file, recording)
    if suffix == ".evf":
        data = as_evf(playback, playback.occupant(playback.viewer).name)
    elif suffix == ".mbf":
        data = mbf.board_mbf(board.grid, board.mines)
    else:
        data = boardfiles.board_text(board.grid, board.mines).encode()
    write_file(out, data)


def _read(path: Path) -> bytes:
    with files.failing_as("unreadable", path):
        return files.read(path, notation.MAX_BYTES)


def _table(position: BoardPosition, chances: list[float]) -> str:
    """An open cell shows its number, and a covered one its chance of a mine."""
    width = position.grid.width
    cells = [
        f"{text.percent(chance):3}%" if has(position.covered, cell) else f"{number:3} "
        for cell, (chance, number) in enumerate(zip(chances, position.numbers, strict=True))
    ]
    return "\n".join(
        " ".join(cells[at : at + width]).rstrip() for at in range(0, len(cells), width)
    )
