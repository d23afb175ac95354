"""The coach's findings in the player's language. The command line uses this too: no pygame."""

import re
from collections.abc import Iterable, Sequence

from engine.language import Translator
from games.minesweeper.board import BoardPosition
from games.minesweeper.grid import Cell, first_of, members
from games.minesweeper.solver.coach import Hint
from games.minesweeper.solver.deductions import CONTRADICTIONS, Deduction
from games.minesweeper.solver.guess import CLEARLY_RISKIER
from games.minesweeper.solver.review import Guess
from scenes.minesweeper.text import joined, percent


def on_screen(t: Translator, position: BoardPosition, hint: Hint) -> list[str]:
    """A sentence for each step, which points at what is lit on the board."""
    cell = t("coach.number.lit-cell")
    if not hint.steps:
        return [_guess(t, hint, cell)]

    def sentence(step: Deduction) -> str:
        names = [
            t(f"coach.number.{'boxed' if index else 'circled'}", number=position.numbers[at])
            for index, at in enumerate(step.numbers)
        ]
        group = "both-boxed" if step.rule.startswith("trio") else "all-circled"
        return _step(t, position, step, names, t(f"coach.number.{group}"), cell)

    return [sentence(step) for step in hint.steps]


def by_coordinates(t: Translator, position: BoardPosition, hint: Hint) -> str:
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
        group = t("coach.number.all-placed", places=places(step.numbers))
        if step.rule.startswith("trio"):
            group = t("coach.number.both", one=names[1], other=names[2])
        cell = cell_name(first_of(step.decided)) if step.decided else ""
        words.append(_step(t, position, step, names, group, cell))
        for key, cells in (("mines-at", step.mines), ("safe-at", step.safe)):
            if cells and step.rule != "suppose":
                words.append(t(f"coach.hint.{key}", places=places(members(cells))))
    return joined(t, *words)


def verdict(t: Translator, guess: Guess) -> str:
    is_certain = guess.chance == 1 and guess.verdict != "wrong-flag"
    key = f"coach.verdict.{'certain' if is_certain else guess.verdict}"
    key = key if guess.better is None else "coach.verdict.poor"
    text = t(key, chance=f"{percent(guess.chance)}%", best=f"{percent(guess.best_chance)}%")
    is_risky = guess.chance > guess.best_chance + CLEARLY_RISKIER
    if key == "coach.verdict.forced" and is_risky and guess.was_fatal and guess.is_exact:
        return joined(t, text, t("coach.verdict.bold"))
    return text if guess.is_exact else joined(t, text, t("coach.verdict.estimated"))


def amount(t: Translator, count: int, unit: str = "") -> str:
    """A small number in words, alone or of `mines` or `cells`."""
    words = t(key if t.has(key := f"coach.amount.{count}") else "coach.amount.other", count=count)
    return t(f"coach.amount.{unit}", count=count, amount=words) if unit else words


def _guess(t: Translator, hint: Hint, cell: str) -> str:
    key = "coach.hint.guess" if hint.is_exact else "coach.hint.guess-estimate"
    text = t(key, cell=cell, chance=f"{percent(hint.chance)}%")
    if percent(hint.lowest) < percent(hint.chance):
        return joined(t, text, t("coach.hint.bolder", lowest=f"{percent(hint.lowest)}%"))
    return text


def _step(
    t: Translator,
    position: BoardPosition,
    step: Deduction,
    names: Sequence[str],
    group: str,
    cell: str,
) -> str:
    """`names` are those of the step's numbers, and `group` names several of them at once."""
    if step.rule == "needs":
        text = _needs(t, position, step, names)
    elif step.rule in ("all-mines", "satisfied"):
        text = _single(t, position, step, names[0])
    elif step.rule.startswith(("pair", "trio")):
        text = _compared(t, step, names[0], names[1] if len(names) == 2 else group)
    elif step.rule.startswith("count-"):
        text = _count(t, step, names[0] if len(names) == 1 else group)
    elif step.rule == "known-mines":
        found, total = step.amount, position.mine_count
        key = {0: "known-none", total: "known-all"}.get(found, "known-mines")
        text = t(f"coach.step.{key}", found=found, total=total, left=total - found)
    elif step.rule in ("suppose", "counted"):
        text = t(f"coach.step.{step.rule}-{'mine' if step.mines else 'safe'}", cell=cell)
    else:
        text = t(f"coach.step.{step.rule}", first=names[0])
    if step.rule in CONTRADICTIONS:
        text = joined(t, text, t(f"coach.step.so-{'mine' if step.mines else 'safe'}"))
    elif step.depth > (step.rule == "suppose"):
        text = t("coach.step.then", sentence=text)
    # A digit is spaced from Chinese words, but not from punctuation.
    text = re.sub(" (?=[，。（])", "", text)
    return re.sub(r"(^|\. )[a-z]", lambda start: start[0].upper(), text)


def _needs(t: Translator, position: BoardPosition, step: Deduction, names: Sequence[str]) -> str:
    sentences = [
        t("coach.step.needs", first=name, has=amount(t, has, "mines"), amount=amount(t, need))
        for name, number, need in zip(names, step.numbers, step.needs, strict=True)
        if (has := position.numbers[number] - need)
    ]
    return joined(t, *sentences)


def _single(t: Translator, position: BoardPosition, step: Deduction, name: str) -> str:
    shown, around = position.numbers[step.numbers[0]], position.grid.around(step.numbers[0])
    if step.rule == "satisfied":
        key = "satisfied" if shown else "zero"
        return t(f"coach.step.{key}", first=name, mines=amount(t, shown, "mines"))
    has = shown - step.amount
    has_safe = (around & position.covered).bit_count() > shown
    key = "only-room" if has_safe else "last-mines" if has else "all-mines"
    words = {"first": name, "has": amount(t, has, "mines"), "amount": amount(t, step.amount)}
    return t(f"coach.step.{key}", count=step.amount, **words)


def _compared(t: Translator, step: Deduction, first: str, second: str) -> str:
    return t(
        f"coach.step.{step.rule}",
        count=step.decided.bit_count(),
        first=first,
        second=second,
        amount=amount(t, step.amount),
        mines=amount(t, step.amount, "mines"),
        need=amount(t, step.needs[0]),
        wants=amount(t, step.needs[1], "mines"),
        own=amount(t, step.needs[1] - step.amount, "cells"),
    )


def _count(t: Translator, step: Deduction, numbers: str) -> str:
    if not step.numbers or step.amount <= 0:
        return t(f"coach.step.{step.rule}-alone")
    total = amount(t, sum(step.needs), "mines")
    if len(step.needs) > 1:
        total = t("coach.amount.sum", mines=total, sum=" + ".join(map(str, step.needs)))
    left = {"amount": amount(t, step.amount), "mines": amount(t, step.amount, "mines")}
    return t(f"coach.step.{step.rule}", numbers=numbers, sum=total, **left)
