"""Snake's keys. Alone, a player has both sets; two players have one each."""

from collections.abc import Mapping, Sequence
from types import MappingProxyType

from engine.shell.context import Context
from engine.shell.keymap import Action
from games.snake.grid import DOWN, LEFT, RIGHT, UP, Direction
from scenes.cabinet import Control

_LETTERS = {UP: "w", LEFT: "a", DOWN: "s", RIGHT: "d"}
_NAMES = {direction: direction.name.lower() for direction in _LETTERS}

STEERING: Sequence[Mapping[Action, Direction]] = (
    MappingProxyType(
        {Action(f"snake.action.{name}", (name, f"pad-{name}")): way for way, name in _NAMES.items()}
    ),
    MappingProxyType(
        {Action(f"snake.action.{name}-2", (_LETTERS[way],)): way for way, name in _NAMES.items()}
    ),
)
SPRINT = (
    Action("snake.action.sprint", ("rshift", "slash", "pad-a", "pad-rt")),
    Action("snake.action.sprint-2", ("lshift", "q")),
)
START = Action("snake.action.start", ("space", "pad-b"))
SLOWER = Action("snake.action.slower", ("minus", "kp_minus", "pad-lb"))
FASTER = Action("snake.action.faster", ("equals", "kp_plus", "pad-rb"))
AUTO_SPEED = Action("snake.action.auto-speed", ("0", "kp_0"))
AUTOPILOT = Action("snake.action.autopilot", ("tab", "pad-y"))
PATH = Action("snake.action.path", ("v", "pad-x"))
FAST_FORWARD = Action("snake.action.fast-forward", ("f", "pad-lt"))
SHOWS_PATH = "snake.path"
"""The preference that PATH switches."""

ACTIONS = (
    *STEERING[0],
    SPRINT[0],
    *STEERING[1],
    SPRINT[1],
    *(START, SLOWER, FASTER, AUTO_SPEED, AUTOPILOT, PATH, FAST_FORWARD),
)


def steering_label(context: Context, player: int) -> str:
    labels = [context.keys.label(action) for action in STEERING[player]]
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
        Control(f"{keys.label(SLOWER)} / {keys.label(FASTER)}", t("snake.speed")),
    ]


def duel_controls(context: Context) -> list[Control]:
    """Each player's steering and sprint."""
    t, label = context.t, context.keys.label
    both = [f"{steering_label(context, player)} · {label(SPRINT[player])}" for player in (0, 1)]
    if context.keys.on_gamepad:
        both[1] = t("snake.second-pad", keys=steering_label(context, 1))
    return [Control(keys, t("snake.player", number=number)) for number, keys in enumerate(both, 1)]
