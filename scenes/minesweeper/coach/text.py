"""The coach's findings in the player's language. The command line uses this too: no pygame."""

from collections.abc import Iterable

from engine.language import Translator
from games.minesweeper.board import Position
from games.minesweeper.coach import Hint
from games.minesweeper.deductions import Step
from games.minesweeper.grid import Cell, first_of, members
from games.minesweeper.review import Guess
from scenes.minesweeper.text import joined, percent


def on_screen(t: Translator, position: Position, hint: Hint) -> list[str]:
    """A sentence for each step, which points at what is lit on the board."""
    cell = t("coach.number.lit-cell")
    if not hint.steps:
        return [_guess(t, hint, cell)]

    def sentence(step: Step) -> str:
        shapes = zip(("circled", "boxed"), step.numbers, strict=False)
        names = [t(f"coach.number.{s}", number=position.numbers[at]) for s, at in shapes]
        return _step(t, step, names, t("coach.number.all-circled"), cell)

    return [sentence(step) for step in hint.steps]


def by_coordinates(t: Translator, position: Position, hint: Hint) -> str:
    """The whole hint for a terminal, which names every cell."""

    def places(cells: Iterable[Cell]) -> str:
        return " ".join("{},{}".format(*position.grid.place(cell)) for cell in cells)

    def cell_name(cell: Cell) -> str:
        return t("coach.number.placed-cell", place=places([cell]))

    words = [] if hint.steps else [_guess(t, hint, cell_name(hint.cell))]
    for step in hint.steps:
        names = [
            t("coach.number.placed", number=position.numbers[at], place=places([at]))
            for at in step.numbers
        ]
        numbers = t("coach.number.all-placed", places=places(step.numbers))
        words.append(_step(t, step, names, numbers, cell_name(first_of(step.mines | step.safe))))
        if step.rule != "suppose":
            key = "coach.hint.mines-at" if step.mines else "coach.hint.safe-at"
            words.append(t(key, places=places(members(step.mines | step.safe))))
    return joined(t, *words)


def verdict(t: Translator, guess: Guess) -> str:
    is_blunder = guess.chance == 1 and guess.verdict != "wrong-flag"
    key = f"coach.verdict.{'certain' if is_blunder else guess.verdict}"
    text = t(key, chance=f"{percent(guess.chance)}%", best=f"{percent(guess.best_chance)}%")
    return text if guess.is_exact else joined(t, text, t("coach.verdict.estimated"))


def _guess(t: Translator, hint: Hint, cell: str) -> str:
    key = "coach.hint.guess" if hint.is_exact else "coach.hint.guess-estimate"
    text = t(key, cell=cell, chance=f"{percent(hint.chance)}%")
    if percent(hint.lowest) < percent(hint.chance):
        return joined(t, text, t("coach.hint.bolder", lowest=f"{percent(hint.lowest)}%"))
    return text


def _step(t: Translator, step: Step, names: list[str], numbers: str, cell: str) -> str:
    pair = dict(zip(("first", "second"), names, strict=False))
    text = t(f"coach.step.{step.rule}", count=step.amount, numbers=numbers, cell=cell, **pair)
    # A digit is spaced from Chinese words, but not from punctuation.
    return (text[0].upper() + text[1:]).replace(" ，", "，")
