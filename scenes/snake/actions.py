"""Snake's keys. Alone, a player has every set of them; several players have one each."""

import re
from collections.abc import Mapping, Sequence
from types import MappingProxyType

from engine.shell.context import Context
from engine.shell.keymap import Action
from games.snake.grid import DOWN, LEFT, RIGHT, UP, Direction
from scenes.cabinet import Control

_WAYS = (UP, LEFT, DOWN, RIGHT)
_TIMED, _PUZZLE = "timed", "puzzle"


def _steering(suffix: str, *sets: Sequence[str]) -> Mapping[Action, Direction]:
    keys = zip(_WAYS, zip(*sets, strict=True), strict=True)
    return MappingProxyType(
        {Action(f"snake.action.{way.name.lower()}{suffix}", names): way for way, names in keys}
    )


STEERING = (
    _steering("", ("up", "left", "down", "right"), ("pad-up", "pad-left", "pad-down", "pad-right")),
    _steering("-2", "wasd"),
    _steering("-3", "ijkl"),
    _steering("-4", ("kp8", "kp4", "kp5", "kp6")),
)
SPRINT = (
    Action("snake.action.sprint", ("rshift", "slash", "pad-a", "pad-rt"), _TIMED),
    Action("snake.action.sprint-2", ("lshift", "q"), _TIMED),
    Action("snake.action.sprint-3", ("h",), _TIMED),
    Action("snake.action.sprint-4", ("kp7",), _TIMED),
)
START = Action("snake.action.start", ("space", "pad-b"), _TIMED)
SLOWER = Action("snake.action.slower", ("minus", "kp_minus", "pad-lb"), _TIMED)
FASTER = Action("snake.action.faster", ("equals", "kp_plus", "pad-rb"), _TIMED)
AUTO_SPEED = Action("snake.action.auto-speed", ("0", "kp0"), _TIMED)
AUTOPILOT = Action("snake.action.autopilot", ("tab", "pad-y"), _TIMED)
PATH = Action("snake.action.path", ("v", "pad-x"), _TIMED)
FAST_FORWARD = Action("snake.action.fast-forward", ("f", "pad-lt"), _TIMED)
RETRY = Action("snake.action.retry", ("r",))
UNDO = Action("snake.action.undo", ("z", "backspace", "pad-b"), _PUZZLE)
HINT = Action("snake.action.hint", ("h", "pad-y"), _PUZZLE)
SHOWS_PATH = "snake.path"
"""The preference that PATH switches."""

TIMED = (
    *(action for ways, sprint in zip(STEERING, SPRINT, strict=True) for action in (*ways, sprint)),
    *(START, SLOWER, FASTER, AUTO_SPEED, AUTOPILOT, PATH, FAST_FORWARD, RETRY),
)
PUZZLE = (UNDO, HINT, RETRY)
ACTIONS = (*TIMED, UNDO, HINT)


def pad_players(people: int) -> list[int]:
    """Who has the first gamepad, the second and so on. Those with the awkward keys come first."""
    return [*range(2, people), *range(min(people, 2))]


def steering_label(context: Context, player: int) -> str:
    labels = [context.keys.label(action) for action in STEERING[player]]
    if all(re.fullmatch(r"Num \d", label) for label in labels):
        return "Num " + "".join(label[-1] for label in labels)
    return ("" if all(len(label) == 1 for label in labels) else " ").join(labels)


def solo_controls(context: Context) -> list[Control]:
    keys, t = context.keys, context.t
    players = (0,) if keys.on_gamepad else (0, 1)
    sprints = " / ".join(keys.label(SPRINT[player]) for player in players)
    return [
        Control(" / ".join(steering_label(context, each) for each in players), t("snake.steer")),
        Control("Shift" if sprints == "R Shift / L Shift" else sprints, t("snake.sprint")),
        Control.of(context, START),
        Control.of(context, AUTOPILOT),
        Control(f"{keys.label(SLOWER)} / {keys.label(FASTER)}", t("snake.option.speed")),
    ]


def puzzle_controls(context: Context) -> list[Control]:
    move = Control(solo_controls(context)[0].keys, context.t("snake.puzzling.move"))
    return [move, *(Control.of(context, action) for action in PUZZLE)]


def player_controls(context: Context, names: Sequence[str]) -> list[Control]:
    """Each player's steering and sprint, or their gamepad while one is in use."""
    pads, controls = pad_players(len(names)), []
    for player, name in enumerate(names):
        keys = f"{steering_label(context, player)} · {context.keys.label(SPRINT[player])}"
        if context.keys.on_gamepad:
            pad = context.t("snake.pad", number=pads.index(player) + 1)
            keys = f"{pad} / {steering_label(context, player)}" if player else pad
        controls.append(Control(keys, name))
    return controls
