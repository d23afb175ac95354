"""The pictures of the modes: tiny games, drawn by the same painter as real ones."""

from collections.abc import Sequence
from typing import NamedTuple

from games.snake import rules
from games.snake.grid import DIRECTIONS
from games.snake.layout import HEADS, trace
from games.snake.options import RULE_NAMES, Colour, Mode, Options
from games.snake.state import Food, Kind, Snake, State

_KINDS = {"*": Kind.APPLE, "P": Kind.APPLE, "!": Kind.POISON, "$": Kind.BONUS}


class _Vignette(NamedTuple):
    rows: str
    """A digit is a snake's tail, `#` a rock, and the rest is food."""
    snakes: Sequence[str]
    """The steps from each tail to its head."""


_VIGNETTES: dict[Mode, _Vignette] = {
    "classic": _Vignette("....... .....*. ....... 0......", [">>^^>"]),
    "wrap": _Vignette("....... ...0... ....... ....*..", [">>>>>v"]),
    "walls": _Vignette("....#.. ......* ....... 0....#.", ["^^>>v>"]),
    "portal": _Vignette("....... .P..... .....P. 0......", [">>^>"]),
    "poison": _Vignette("...!... .....*. 0...... ....!..", [">^>>"]),
    "rush": _Vignette("....... .....$. ....... 0...*..", ["^^>>>"]),
    "peaceful": _Vignette("....... .....*. ....... 0......", ["^^>>vv>>"]),
    "campaign": _Vignette("..#.... ..#.#$. ....#.. 0...#..", ["^>>>^^>"]),
    "versus": _Vignette("0...... ...*... ....... ......1", ["vv>>", "^^^<<"]),
}


def vignette(mode: Mode, colour: Colour) -> State:
    rows, walks = _VIGNETTES[mode].rows.split(), _VIGNETTES[mode].snakes
    options = Options(
        mode="versus" if mode == "versus" else "classic",
        width=len(rows[0]),
        height=len(rows),
        start_length=1,
        rules=tuple(name for name in RULE_NAMES if name == mode),
        bots=len(walks) - 1,
        colour="rainbow" if mode == "peaceful" else colour,
    )
    state, signs = rules.start(options, seed=0), "".join(rows)
    state.rocks = {cell for cell, sign in enumerate(signs) if sign == "#"}
    twins = {signs.find("P"): signs.rfind("P"), signs.rfind("P"): signs.find("P")}
    state.foods = {
        cell: Food(_KINDS[sign], -100, twins.get(cell))
        for cell, sign in enumerate(signs)
        if sign in _KINDS
    }
    for seat, walk in enumerate(walks):
        cells = [signs.index(str(seat))]
        for step in walk:
            cells.insert(0, state.grid.neighbours[cells[0]][HEADS.index(step)])
        facing = DIRECTIONS[HEADS.index(walk[-1])]
        state.snakes[seat] = Snake.lying(seat, trace(state.grid, cells, facing))
    return state
