"""Minesweeper's settings."""

from engine.shell.context import Context
from scenes.cabinet import Preference


class Switch(Preference):
    def is_on(self, context: Context) -> bool:
        return context.preference(self.key, bool(self.default))

    def flip(self, context: Context) -> None:
        context.prefer(self.key, not self.is_on(context))


LEFT_CHORD = Switch("minesweeper.left-chord", True)
QUESTION_MARKS = Switch("minesweeper.question-marks", False)
SWAPPED = Switch("minesweeper.swap", False)
FLAG_AROUND = Switch("minesweeper.flag-around", False)
LONG_PRESS = Switch("minesweeper.long-press", False)
COMPACT = Switch("minesweeper.compact", False)
COUNTERS = Preference("minesweeper.counters", "off", ("off", "fair", "all"))
SKIN = Preference("minesweeper.skin", "modern", ("modern", "classic"))
CELL_SIZE = Preference("minesweeper.cell-size", "fit", ("16", "24", "32", "48", "fit"))
PREFERENCES = (
    *(LEFT_CHORD, FLAG_AROUND, LONG_PRESS, QUESTION_MARKS, SWAPPED),
    *(COUNTERS, SKIN, CELL_SIZE, COMPACT),
)


def is_classic(context: Context) -> bool:
    return context.preference(SKIN.key, "") == "classic"


def cell_size(context: Context) -> int | None:
    """The most pixels that the player wants a cell to take. None is as many as fit."""
    chosen = context.preference(CELL_SIZE.key, "fit")
    return int(chosen) if chosen in CELL_SIZE.choices[:-1] else None


def step_cell_size(context: Context, now: int, direction: int, *, may_fit: bool = True) -> None:
    """Choose the next size above or below the one that is on the screen."""
    sizes = CELL_SIZE.choices[:-1]
    if direction > 0:
        now = cell_size(context) or now
        chosen = next((size for size in sizes if int(size) > now), "fit" if may_fit else sizes[-1])
    else:
        chosen = next((size for size in reversed(sizes) if int(size) < now), sizes[0])
    context.prefer(CELL_SIZE.key, chosen)
