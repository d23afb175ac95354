"""The coach's findings in the player's language. The command line uses this too: no pygame."""

from collections.abc import Iterable

from engine.language import Translator
from games.minesweeper.board import Position
from games.minesweeper.coach import Hint
from games.minesweeper.deductions import Step
from games.minesweeper.generator import NoRoomError
from games.minesweeper.grid import Cell, first_of, members
from games.minesweeper.review import Guess


def percent(chance: float) -> int:
    """0 and 100 are kept for certainties."""
    return round(100 * chance) if chance in (0, 1) else min(max(round(100 * chance), 1), 99)


def seconds(t: Translator, ms: int) -> str:
    return t("minesweeper.seconds", seconds=f"{ms / 1000:.3f}")


def on_screen(t: Translator, position: Position, hint: Hint) -> list[str]:
    """A sentence for each step, which points at what is lit on the board."""
    cell = t("minesweeper.number.lit-cell")
    if not hint.steps:
        return [_guess(t, hint, cell)]

    def sentence(step: Step) -> str:
        shapes = zip(("circled", "boxed"), step.numbers, strict=False)
        names = [t(f"minesweeper.number.{s}", number=position.numbers[at]) for s, at in shapes]
        return _step(t, step, names, t("minesweeper.number.all-circled"), cell)

    return [sentence(step) for step in hint.steps]


def by_coordinates(t: Translator, position: Position, hint: Hint) -> str:
    """The whole hint for a terminal, which names every cell."""

    def places(cells: Iterable[Cell]) -> str:
        return " ".join("{},{}".format(*position.grid.place(cell)) for cell in cells)

    def cell_name(cell: Cell) -> str:
        return t("minesweeper.number.placed-cell", place=places([cell]))

    words = [] if hint.steps else [_guess(t, hint, cell_name(hint.cell))]
    for step in hint.steps:
        names = [
            t("minesweeper.number.placed", number=position.numbers[at], place=places([at]))
            for at in step.numbers
        ]
        numbers = t("minesweeper.number.all-placed", places=places(step.numbers))
        words.append(_step(t, step, names, numbers, cell_name(first_of(step.mines | step.safe))))
        if step.rule != "suppose":
            key = "minesweeper.hint.mines-at" if step.mines else "minesweeper.hint.safe-at"
            words.append(t(key, places=places(members(step.mines | step.safe))))
    return joined(t, *words)


def verdict(t: Translator, guess: Guess) -> str:
    is_blunder = guess.chance == 1 and guess.verdict != "wrong-flag"
    key = f"minesweeper.verdict.{'certain' if is_blunder else guess.verdict}"
    text = t(key, chance=f"{percent(guess.chance)}%", best=f"{percent(guess.best_chance)}%")
    return text if guess.is_exact else joined(t, text, t("minesweeper.verdict.estimated"))


def cleared(t: Translator, ms: int, bbbv: int, clicks: int) -> str:
    figures = {"speed": speed(bbbv, ms), "efficiency": f"{bbbv / clicks:.0%}"}
    return t("minesweeper.theatre.cleared", time=seconds(t, ms), bbbv=bbbv, **figures)


def speed(bbbv: float, ms: float) -> str:
    return f"{1000 * bbbv / ms:.2f}" if ms else "—"


def size(t: Translator, width: int, height: int, mines: int) -> str:
    return t("minesweeper.setup.size", width=width, height=height, count=mines)


def no_board(t: Translator, error: ValueError) -> str:
    if isinstance(error, NoRoomError):
        return t("minesweeper.status.no-room", needed=error.needed, free=error.free)
    return t("minesweeper.status.not-found")


def joined(t: Translator, *sentences: str) -> str:
    return (" " if t.language == "en" else "").join(sentences)


def _guess(t: Translator, hint: Hint, cell: str) -> str:
    key = "minesweeper.hint.guess" if hint.is_exact else "minesweeper.hint.guess-estimate"
    text = t(key, cell=cell, chance=f"{percent(hint.chance)}%")
    if percent(hint.lowest) < percent(hint.chance):
        return joined(t, text, t("minesweeper.hint.bolder", lowest=f"{percent(hint.lowest)}%"))
    return text


def _step(t: Translator, step: Step, names: list[str], numbers: str, cell: str) -> str:
    pair = dict(zip(("first", "second"), names, strict=False))
    text = t(f"minesweeper.step.{step.rule}", count=step.amount, numbers=numbers, cell=cell, **pair)
    # A digit is spaced from Chinese words, but not from punctuation.
    return (text[0].upper() + text[1:]).replace(" ，", "，")
