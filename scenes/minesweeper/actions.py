"""Minesweeper's key bindings."""

from types import MappingProxyType

from engine.shell.keymap import Action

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
SHARE = Action("minesweeper.action.share", ("c",))
COMPACT = Action("minesweeper.action.compact", ("z",))
LEVELS = tuple(Action(f"minesweeper.action.level-{number}", (number,)) for number in "123")
ZOOM_IN = Action("minesweeper.action.zoom-in", ("equals", "kp_plus", "pad-rt"))
ZOOM_OUT = Action("minesweeper.action.zoom-out", ("minus", "kp_minus", "pad-lt"))

STEPS = MappingProxyType({UP: (0, -1), LEFT: (-1, 0), DOWN: (0, 1), RIGHT: (1, 0)})
ACTIONS = (
    *(*STEPS, OPEN, FLAG, HINT, ODDS, SWAP, UNDO, RETRY, SHARE),
    *(ZOOM_IN, ZOOM_OUT, COMPACT, *LEVELS),
)
