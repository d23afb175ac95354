"""Minesweeper's keys and settings."""

from types import MappingProxyType

from engine.shell.context import Context
from engine.shell.keymap import Action
from scenes.cabinet import Preference

UP = Action("minesweeper.action.up", ("up", "w", "pad-up"))
DOWN = Action("minesweeper.action.down", ("down", "s", "pad-down"))
LEFT = Action("minesweeper.action.left", ("left", "a", "pad-left"))
RIGHT = Action("minesweeper.action.right", ("right", "d", "pad-right"))
OPEN = Action("minesweeper.action.open", ("space", "return", "pad-a"))
FLAG = Action("minesweeper.action.flag", ("f", "pad-x"))
HINT = Action("minesweeper.action.hint", ("h", "pad-y"))
ODDS = Action("minesweeper.action.odds", ("o", "pad-lb"))
SWAP = Action("minesweeper.action.swap", ("q",))
UNDO = Action("minesweeper.action.undo", ("u",))
RETRY = Action("minesweeper.action.retry", ("r",))
ZOOM_IN = Action("minesweeper.action.zoom-in", ("equals", "kp_plus", "pad-rt"))
ZOOM_OUT = Action("minesweeper.action.zoom-out", ("minus", "kp_minus", "pad-lt"))

STEPS = MappingProxyType({UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1), RIGHT: (1, 0)})
ACTIONS = (*STEPS, OPEN, FLAG, HINT, ODDS, SWAP, UNDO, RETRY, ZOOM_IN, ZOOM_OUT)

LEFT_CHORD = Preference("minesweeper.left-chord", True)
QUESTION_MARKS = Preference("minesweeper.question-marks", False)
SWAPPED = Preference("minesweeper.swap", False)
SKIN = Preference("minesweeper.skin", "modern", ("modern", "classic"))
CELL_SIZE = Preference("minesweeper.cell-size", "fit", ("16", "24", "32", "48", "fit"))
PREFERENCES = (LEFT_CHORD, QUESTION_MARKS, SWAPPED, SKIN, CELL_SIZE)


def is_on(context: Context, switch: Preference) -> bool:
    return context.preference(switch.key, bool(switch.default))


def cell_size(context: Context) -> int | None:
    """The most pixels that the player wants a cell to take. None is as many as fit."""
    chosen = context.preference(CELL_SIZE.key, "fit")
    return int(chosen) if chosen in CELL_SIZE.choices[:-1] else None


def step_cell_size(context: Context, now: int, direction: int) -> None:
    """Choose the next size above or below the one that is on the screen."""
    sizes = CELL_SIZE.choices[:-1]
    if direction > 0:
        now = cell_size(context) or now
        chosen = next((size for size in sizes if int(size) > now), "fit")
    else:
        chosen = next((size for size in reversed(sizes) if int(size) < now), sizes[0])
    context.prefer(CELL_SIZE.key, chosen)
