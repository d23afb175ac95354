"""The board that is drawn on. The pointer, the arrows and the D-pad all move one cursor."""

from collections.abc import Mapping

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.events import Click, Input, Key, Move, Point
from engine.widgets import Widget
from games.rng import Rng
from games.snake.draft import Draft, Place
from games.snake.food import place_things
from games.snake.grid import DIRECTIONS
from games.snake.layout import trace
from games.snake.options import Options
from games.snake.state import Kind, Snake, State
from games.snake.things import CRATE, KEY, PORTAL, TOADSTOOL, read_things, unpaired
from scenes.snake.camera import Camera
from scenes.snake.editor.editing import Editing
from scenes.snake.render import sprites
from scenes.snake.render.extras import Extras
from scenes.snake.render.painter import Painter

_WAYS = {way.name.lower(): way.offset for way in DIRECTIONS}
DRAWS = ("space", "return", "pad-a")
ERASES = ("delete", "backspace", "pad-x")


class EditorBoard(Widget):
    grow = 1
    interactive = True

    def __init__(self, editing: Editing, fruit: str) -> None:
        super().__init__()
        self._fruit = fruit
        self._editing, self._painter = editing, Painter()
        self.faults: Mapping[str, set[Place]] = {}

    @property
    def camera(self) -> Camera:
        return Camera.fitting(self._editing.draft.grid, self.rect.inflate(-8, -8))

    def point(self, event: Move | Click) -> bool:
        """Either button. Returns whether anything has changed."""
        editing, place = self._editing, self._place_at(event.pos)
        before = (editing.cursor, editing.draft)
        is_inside = self.camera.inside.collidepoint(event.pos)
        if is_inside or editing.is_drawing:
            editing.move(place)
        if isinstance(event, Click) and not event.down:
            editing.release()
        elif isinstance(event, Click) and is_inside:
            editing.press(erase=event.button == "right")
        return before != (editing.cursor, editing.draft)

    def handle(self, event: Input) -> bool:
        editing = self._editing
        if not isinstance(event, Key):
            return False
        if event.name in (*DRAWS, *ERASES):
            if event.pressed:
                editing.press(erase=event.name in ERASES)
            elif not event.down:
                editing.release()
            return True
        if event.intent not in _WAYS:
            return False
        (x, y), (across, down) = editing.cursor, _WAYS[event.intent]
        editing.move((x + across, y + down))
        # At the edge, only a fresh press leads on to the controls beside the board.
        return editing.cursor != (x, y) or event.repeat or editing.is_drawing

    def draw(self, canvas: Canvas) -> None:
        editing, theme = self._editing, canvas.theme
        room, extras = self.rect.inflate(-8, -8), Extras(fruit=self._fruit)
        camera = self._painter.draw(canvas, room, _state(editing.draft), extras)

        def square(place: Place) -> Rect:
            return camera.square(camera.grid.cell(*place))

        for place, sign in unpaired(editing.draft.signs.items()).items():
            draw_sign(sign, self._fruit, canvas, square(place))
        ring = images.disc(max(2, camera.cell // 4), theme.danger, max(1, camera.cell // 10))
        for place in set[Place]().union(*self.faults.values()):
            canvas.stamp(ring, square(place).center)
        if self.has_focus or self.ui.hovered is self:
            for place in editing.brush:
                colour = theme.text if place == editing.cursor else theme.muted
                canvas.rounded(square(place), colour, camera.cell // 5, canvas.px(2))

    def _place_at(self, pos: Point) -> Place:
        camera = self.camera
        return (pos[0] - camera.left) // camera.cell, (pos[1] - camera.top) // camera.cell


def draw_sign(sign: str, fruit: str, canvas: Canvas, area: Rect) -> None:
    """A thing on its own, filling a square."""
    side, theme = min(area.size), canvas.theme
    if sign[0] in PORTAL:
        canvas.stamp(sprites.ring(1, side, theme.palette("snake")["portal"]), area.center)
    drawn = dict(
        zip(KEY + CRATE, (sprites.key, sprites.box, sprites.crate, sprites.mark), strict=True)
    )
    kind = Kind.POISON if sign == TOADSTOOL else Kind.APPLE
    own = drawn.get(sign[0])
    canvas.stamp(own(side, theme) if own else sprites.food(kind, side, theme, fruit), area.center)


def _state(draft: Draft) -> State:
    """Only to be painted. It has no random food, so a draft with no room for any can be shown."""
    grid = draft.grid
    body = trace(grid, [grid.cell(*place) for place in draft.body], draft.facing)
    rocks = {grid.cell(*place) for place in draft.walls}
    options = Options.model_construct(mode="puzzle" if draft.is_puzzle else "classic")
    state = State(options, grid, (), Rng(0), 1, [Snake.lying(0, body)], rocks=rocks)
    signs = [(grid.cell(*place), sign) for place, sign in draft.signs.items()]
    place_things(state, read_things(signs))
    return state
