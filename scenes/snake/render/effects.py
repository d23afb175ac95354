"""What is left of an event for a moment after it: points, crumbs, a bulge, a jolt."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from pygame import Vector2

from engine.shell import fonts, images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.protocol import Event
from games.snake.events import Ate, BonusAppeared, Crashed, CrateBroke, RockGrew, Unlocked
from games.snake.grid import DOWN, UP
from games.snake.state import Kind, Snake, State
from scenes.snake.camera import Camera
from scenes.snake.render.body import Bulge
from scenes.snake.render.fruits import CRUMBS

_LIFE = 0.8
_BURST = 0.4
_JOLT = 0.25
_MOST = 16
_BULGE_STEPS = 14


class _Meal(NamedTuple):
    event: Ate
    step: int


class Effects:
    def __init__(self) -> None:
        self._now = 0.0
        self._recent: list[tuple[float, Event]] = []
        self._meals: list[_Meal] = []

    @property
    def are_moving(self) -> bool:
        return bool(self._recent)

    def add(self, state: State, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Ate | Crashed | RockGrew | BonusAppeared | Unlocked | CrateBroke):
                self._recent = [*self._recent[-_MOST:], (self._now, event)]
            if isinstance(event, Ate):
                self._meals = [*self._meals[-_MOST:], _Meal(event, state.snakes[event.seat].steps)]

    def update(self, seconds: float) -> None:
        self._now += seconds
        self._recent = [(born, event) for born, event in self._recent if self._now - born < _LIFE]

    def bulges(self, snake: Snake) -> list[Bulge]:
        """A meal stays where it was eaten while the snake slides on, and is slowly digested."""
        return [
            (behind, min(1, 2 - 2 * behind / _BULGE_STEPS))
            for event, step in self._meals
            if event.seat == snake.seat
            and event.food.kind != Kind.POISON
            and 0 < (behind := snake.steps - step) < min(_BULGE_STEPS, len(snake.body))
            and snake.body[behind] == event.cell
        ]

    def mouthful(self, snake: Snake) -> Kind | None:
        """What the head is gliding onto. By the rules it is eaten already."""
        for event, step in self._meals:
            if (event.seat, step, event.cell) == (snake.seat, snake.steps, snake.head):
                return event.food.kind
        return None

    def jolt(self, cell: int) -> int:
        """How many pixels a crash has knocked the board sideways."""
        for born, event in self._recent:
            if isinstance(event, Crashed) and (age := self._now - born) < _JOLT:
                return round(cell * 0.14 * math.sin(age * 55) * (1 - age / _JOLT))
        return 0

    def draw(self, canvas: Canvas, camera: Camera, state: State, calm: bool, fruit: str) -> None:
        """`calm` leaves out everything that flies about."""
        colours = canvas.theme.palette("snake")
        for born, event in self._recent:
            age = self._now - born
            match event:
                case Ate(cell=cell, food=food):
                    if not calm:
                        is_fruit = food.kind == Kind.APPLE
                        name = CRUMBS.get(fruit, "apple") if is_fruit else food.kind.name.lower()
                        _burst(canvas, camera, cell, colours[name], age)
                    if state.options.has_points:
                        _points(canvas, camera, event, 0.6 if calm else age / _LIFE)
                case RockGrew(cell) if not calm:
                    _burst(canvas, camera, cell, colours["wall_top"], age)
                case CrateBroke(cell) if not calm:
                    _burst(canvas, camera, cell, colours["crate"], age)
                case BonusAppeared(cell=cell) | Unlocked(cell=cell) if not calm:
                    _burst(canvas, camera, cell, colours["bonus"], age)


def _burst(canvas: Canvas, camera: Camera, cell: int, colour: Colour, age: float) -> None:
    left = 1 - age / _BURST
    if (radius := round(camera.cell * 0.1 * left)) < 1:
        return
    for crumb in range(8):
        reach = camera.cell * (0.4 + (0.6 + 0.3 * (crumb % 2)) * (1 - left * left))
        spot = Vector2(reach, 0).rotate(45 * crumb + 17 * cell) + camera.centre(cell)
        canvas.stamp(images.disc(radius, colour), spot)


def _points(canvas: Canvas, camera: Camera, meal: Ate, age: float) -> None:
    """`age` runs from 0 to 1."""
    theme = canvas.theme
    text = f"{meal.points:+}".replace("-", "−") + (f" ×{meal.combo}" if meal.combo > 1 else "")
    colour = {Kind.POISON: theme.danger, Kind.BONUS: theme.gold}.get(meal.food.kind, theme.text)
    font = canvas.font_px(min(max(round(camera.cell * 0.62), canvas.px(13)), canvas.px(26)), True)
    image = images.outlined(fonts.render(text, font, colour), theme.ground, max(2, font.size // 10))
    image.set_alpha(round(255 * min(1, 3 * (1 - age))))
    # Beside the snake's lane, on the side with more room, so that the head does not run over it.
    place, middle = Vector2(camera.centre(meal.cell)), camera.inside.center
    axis = 0 if meal.heading in (UP, DOWN) else 1
    drift = image.size[axis] / 2 + camera.cell * (1 - 0.5 * (1 - age) ** 2)
    place[axis] += math.copysign(drift, middle[axis] - place[axis])
    canvas.blit(image, image.get_rect(center=place).clamp(camera.inside).topleft)
