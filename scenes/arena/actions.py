"""The arena's keys."""

from engine.shell.keymap import Action

SPLIT = Action("arena.action.split", ("space", "pad-a", "pad-rt"))
EJECT = Action("arena.action.eject", ("w", "pad-x", "pad-lt"))
MOVES = {
    Action("arena.action.up", ("up", "pad-up")): -1j,
    Action("arena.action.down", ("down", "pad-down")): 1j,
    Action("arena.action.left", ("left", "pad-left")): -1 + 0j,
    Action("arena.action.right", ("right", "pad-right")): 1 + 0j,
}
ZOOM_IN = Action("arena.action.zoom-in", ("equals", "pad-rb"))
ZOOM_OUT = Action("arena.action.zoom-out", ("minus", "pad-lb"))
WATCH_NEXT = Action("arena.action.watch-next", ("e", "pad-y"))
WATCH_PREVIOUS = Action("arena.action.watch-previous", ("q",))
WATCH_LEADER = Action("arena.action.watch-leader", ("l",))
WHOLE_MAP = Action("arena.action.whole-map", ("m",))

WATCHING = (WATCH_NEXT, WATCH_PREVIOUS, WATCH_LEADER, WHOLE_MAP)
ALL = (SPLIT, EJECT, *MOVES, ZOOM_IN, ZOOM_OUT, *WATCHING)
