"""The pictures of the modes: tiny games, drawn by the same painter as real ones."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from engine.shell.canvas import Canvas
from games.snake import rules
from games.snake.grid import DIRECTIONS, RIGHT
from games.snake.layout import HEADS, Body
from games.snake.options import RULE_NAMES, Colour, Mode, Options
from games.snake.state import Food, Kind, Snake, State
from scenes.cabinet import Sketch
from scenes.snake.painter import Extras, Painter

_KINDS = {"*": Kind.APPLE, "!": Kind.POISON, "$": Kind.BONUS}


class _Vignette(NamedTuple):
    rows: str
    """A digit is a snake's tail, `#` a rock, and the rest is food."""
    snakes: Sequence[str]
    """The steps from each tail to its head. `@` is a jump through a portal, to the `@`."""


_VIGNETTES: dict[Mode, _Vignette] = {
    "classic": _Vignette("....... .....*. ....... 0......", [">>^^>"]),
    "wrap": _Vignette("....... ...0... ....... ....*..", [">>>>>v"]),
    "walls": _Vignette("....#.. ......* ....... 0....#.", ["^^>>v>"]),
    "portal": _Vignette("....... ...@..* ....... 0......", [">>@>"]),
    "poison": _Vignette("...!... .....*. 0...... ....!..", [">^>>"]),
    "rush": _Vignette("....... .....$. ....... 0...*..", ["^^>>>"]),
    "peaceful": _Vignette("....... .....*. ....... 0......", ["^^>>vv>>"]),
    "campaign": _Vignette("..#.... ..#.#$. ....#.. 0...#..", ["^>>>^^>"]),
    "versus": _Vignette("0...... ...*... ....... ......1", ["vv>>", "^^^<<"]),
}


def sketch(mode: Mode, colour: Colour) -> Sketch:
    state, painter = _vignette(mode, colour), Painter()

    def draw(canvas: Canvas, area: Rect) -> None:
        painter.draw(canvas, area, state, Extras())

    return draw


def _vignette(mode: Mode, colour: Colour) -> State:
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
    state.foods = {
        cell: Food(_KINDS[sign], born=-100) for cell, sign in enumerate(signs) if sign in _KINDS
    }
    for seat, walk in enumerate(walks):
        body = Body([signs.index(str(seat))], [RIGHT])
        for step in walk:
            way = body.headings[0] if step == "@" else DIRECTIONS[HEADS.index(step)]
            ahead = signs.index("@") if step == "@" else state.grid.neighbours[body.cells[0]][way]
            body.cells.insert(0, ahead)
            body.headings.insert(0, way)
        state.snakes[seat] = Snake.lying(seat, body)
    return state
