"""The pictures of the modes: tiny games, drawn by the same painter as real ones."""

from collections.abc import Sequence
from typing import NamedTuple

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from games.snake import rules
from games.snake.grid import DIRECTIONS, RIGHT, UP
from games.snake.layout import HEADS, Body
from games.snake.options import RULE_NAMES, Colour, ModeName, Options, Tuning
from games.snake.state import Crate, Food, Kind, Phase, Snake, State
from scenes.cabinet import Sketch
from scenes.snake.render import sprites
from scenes.snake.render.body import skin_of
from scenes.snake.render.extras import Extras
from scenes.snake.render.painter import Painter

_KINDS = {"*": Kind.APPLE, "!": Kind.POISON, "$": Kind.BONUS}


class _Scene(NamedTuple):
    rows: str
    """A digit is a tail, `#` a rock, `B` a box, `K` its key, `C` a crate and `M` its mark."""
    snakes: Sequence[str]
    """The steps from each tail to its head. `@` is a jump through a portal, to the `@`."""


_SCENES: dict[ModeName, _Scene] = {
    "classic": _Scene("....... .....*. ....... 0......", [">>^^>"]),
    "wrap": _Scene("....... ...0... ....... ....*..", [">>>>>v"]),
    "walls": _Scene("....#.. ......* ....... 0....#.", ["^^>>v>"]),
    "portal": _Scene("....... ...@..* ....... 0......", [">>@>"]),
    "poison": _Scene("...!... .....*. 0...... ....!..", [">^>>"]),
    "rush": _Scene("....... .....$. ....... 0...*..", ["^^>>>"]),
    "peaceful": _Scene("....... .....*. ....... 0......", ["^^>>vv>>"]),
    "keys": _Scene("....... ...K... .....B. 0......", ["^^>"]),
    "lights": _Scene("....... ......* ....... 0......", ["^>>"]),
    "cheese": _Scene("....... ......* ....... 0......", ["^^>>vv>>^^"]),
    "twin": _Scene("....... .0..... ....... ......*", ["v>>^>>"]),
    "crates": _Scene("....... ...C..M ....... 0......", ["^^>>"]),
    "winged": _Scene("....... .....*. ....... 0......", [">>^>"]),
    "versus": _Scene("0...... ...*... ....... ......1", ["vv>>", "^^^<<"]),
}


def sketch(mode: ModeName, colour: Colour, fruit: str = "apple") -> Sketch:
    def draw(canvas: Canvas, area: Rect) -> None:
        state = _state(mode, colour)
        camera = Painter().draw(canvas, area, state, Extras(fruit=fruit))
        if mode == "twin":  # a head at each end
            skin = skin_of(colour, canvas.theme)
            head = sprites.head(camera.cell, skin[-1], UP, UP, "calm", canvas.theme)
            canvas.stamp(head, camera.centre(state.solo.body[-1]))

    return draw


def start_sketch(options: Options, fruit: str) -> Sketch:
    """The board as it will start."""

    def draw(canvas: Canvas, area: Rect) -> None:
        Painter().draw(canvas, area, rules.start(options, seed=1), Extras(fruit=fruit))

    return draw


def draw_colour(colour: str, canvas: Canvas, area: Rect) -> None:
    skin, radius = skin_of(colour, canvas.theme), canvas.px(6)
    for share in reversed(range(len(skin))):
        offset = canvas.px(5) * (1 - 2 * share / len(skin))
        canvas.stamp(
            images.disc(radius, skin[share]), (area.centerx + offset, area.centery - offset)
        )


def _state(mode: ModeName, colour: Colour) -> State:
    rows, walks = _SCENES[mode].rows.split(), _SCENES[mode].snakes
    options = Options(
        mode="versus" if mode == "versus" else "classic",
        width=len(rows[0]),
        height=len(rows),
        start_length=1,
        rules=tuple(name for name in RULE_NAMES if name == mode),
        bots=len(walks) - 1,
        colour="rainbow" if mode == "peaceful" else colour,
        tuning=Tuning(head_light=2, apple_light=1),
    )
    state, signs = rules.start(options, seed=0), "".join(rows)
    state.rocks = {cell for cell, sign in enumerate(signs) if sign == "#"}
    state.foods = {
        cell: Food(_KINDS[sign], born=-100) for cell, sign in enumerate(signs) if sign in _KINDS
    }
    state.boxes = {signs.index("B"): signs.index("K")} if "B" in signs else {}
    state.crates = {signs.index("C"): Crate(signs.index("M"), -100)} if "C" in signs else {}
    state.phase = Phase.PLAYING  # or the lights would be on
    for seat, walk in enumerate(walks):
        body = Body([signs.index(str(seat))], [RIGHT])
        for step in walk:
            way = body.headings[0] if step == "@" else DIRECTIONS[HEADS.index(step)]
            ahead = signs.index("@") if step == "@" else state.grid.neighbours[body.cells[0]][way]
            body.cells.insert(0, ahead)
            body.headings.insert(0, way)
        state.snakes[seat] = Snake.lying(seat, body)
    return state
