"""What a scene adds to a state's own picture."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from games.protocol import Seat
from games.snake.grid import Cell
from games.snake.state import STEP, Snake, State
from scenes.snake.render.corrections import Corrections
from scenes.snake.render.effects import Effects


@dataclass
class Extras:
    colours: Sequence[str] = ()
    """By seat, if the first seat is not the one with the chosen colour."""
    fruit: str = "apple"
    blend: float = 0
    """Ticks that have passed since the state was reached."""
    calm: bool = True
    effects: Effects = field(default_factory=Effects)
    corrections: Corrections = field(default_factory=Corrections)
    steered: Mapping[Seat, Snake] = field(default_factory=dict)
    """Snakes as they will be aimed once the keys that were just pressed reach the rules."""
    path: Sequence[Cell] = ()
    """From the head of a snake to where its autopilot is going."""
    ghost: State | None = None


def glide(state: State, snake: Snake, blend: float) -> float:
    """How far a snake has come through its last step, from 0 to 1."""
    return min(1, (snake.progress + blend * state.pace(snake)) / STEP)
