"""The keys that mean the same in every game."""

from engine.shell.keymap import Action

MENU = Action("play.action.menu", ("escape", "pad-start"))
PAUSE = Action("play.action.pause", ("p",))
RESTART = Action("play.action.restart", ("f2", "pad-back"))
HELP = Action("play.action.help", ("f1",))
MUTE = Action("play.action.mute", ("f8",))

EVERY_GAME = (MENU, PAUSE, RESTART, HELP, MUTE)

PHRASES = tuple(
    Action(f"together.phrase.{phrase}", (key,))
    for phrase, key in zip(("hello", "oops", "good-game", "again"), "4567", strict=True)
)
"""What can be said in a room."""
