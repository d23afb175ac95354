"""Draws the balls, with their names, timers, and cues for who can eat whom."""

from collections.abc import Iterator, Sequence

import numpy as np

from engine.shell import fonts, images
from engine.shell.canvas import Canvas
from games.arena.measures import UNIT, merge_ticks, outsizes, radius, virus_radius
from games.arena.options import TICK_RATE
from games.arena.world import World
from scenes.arena.camera import Lens, ball_places, eased
from scenes.arena.looks import Look
from scenes.arena.render import ground, shapes

_GROWTH_SECONDS = 0.08
_LABEL_REACH = 60  # world units: how far a name or a cue may reach beyond a rim
_SMALLEST_NAMED = 7  # pixels of radius


def draw_body(canvas: Canvas, pixel: complex, size: float, look: Look) -> None:
    colours = canvas.theme.palette("arena")
    shapes.rimmed(canvas.surface, pixel, size, colours[look.colour], colours["outline"])
    if look.skin and size > 5 and (picture := shapes.skin(look.skin, 1.7 * size)):
        shapes.stamp(canvas.surface, picture, pixel)


def draw_name(canvas: Canvas, pixel: complex, size: float, look: Look, mass: str = "") -> None:
    """In the ball, a word to a line. Where that is too tight or would hide a skin, at its foot."""
    colours, least = canvas.theme.palette("arena"), canvas.px(11 if look.name.isascii() else 13)
    words = [look.name] if look.skin else look.name.split(maxsplit=1)
    widest = max(60, *(fonts.width(word, canvas.font_px(20, bold=True)) for word in words))
    fitting = min(1.45 * size * 20 / widest, canvas.px(34))
    height = max(shapes.stepped(fitting, 1.15), least)
    if fitting < 0.85 * least:
        words, mass, pixel = [look.name], "", pixel + 1j * (size + 0.6 * height)
    elif look.skin:
        pixel += 0.72j * size
    else:
        pixel -= 0.5j * height * (len(words) - 1 + 0.7 * bool(mass))
    for text in filter(None, [*words, mass]):
        font = canvas.font_px(max(height * 2 // 3, least) if text is mass else height, bold=True)
        label = fonts.render(text, font, colours["name"], colours["halo"])
        shapes.stamp(canvas.surface, label, pixel)
        pixel += 1j * height


class BallPainter:
    def __init__(self, *, with_names: bool = True) -> None:
        self._with_names = with_names
        self._radii: dict[int, float] = {}
        self._seconds = 0.0
        self.drawn: dict[int, tuple[complex, float, int]] = {}
        """Each ball on the screen by its id, bottom first: its pixel, its size and its owner."""

    def advance(self, seconds: float) -> None:
        self._seconds += seconds

    def draw(
        self,
        canvas: Canvas,
        lens: Lens,
        world: World,
        looks: Sequence[Look],
        viewer: int | None,
        blend: float,
    ) -> None:
        """Lightest first, with the viruses over those that can hide under them."""
        balls, places = world.balls, ball_places(world, blend)
        radii = radius(balls.mass)
        rows = np.flatnonzero(lens.shows(places, radii + _LABEL_REACH))
        rows = rows[radii[rows].argsort(kind="stable")]
        growth, self._seconds = eased(self._seconds, _GROWTH_SECONDS), 0
        earlier, self._radii, self.drawn = self._radii, {}, {}
        for row, ball, true in zip(
            rows, balls.id[rows].tolist(), radii[rows].tolist(), strict=True
        ):
            self._radii[ball] = true + (earlier.get(ball, true) - true) * (1 - growth)
            pixel = lens.pixel(complex(places[row]))
            self.drawn[ball] = pixel, self._radii[ball] * lens.scale, int(balls.owner[row])

        drawn = list(zip(rows.tolist(), self.drawn.values(), strict=True))
        largest = {owner: row for row, (_, _, owner) in drawn}
        cues, shields = _Cues(world, viewer), world.shield_ticks()

        def draw_ball(row: int, pixel: complex, size: float, owner: int) -> None:
            draw_body(canvas, pixel, size, looks[owner])
            if shields[owner]:
                part = shields[owner] / (world.tuning.shield_seconds * TICK_RATE)
                _draw_ring(canvas, pixel, size + canvas.px(5), "mate", part)
            elif owner == viewer and (wait := balls.merges_at[row] - world.tick) > 0:
                part = wait / merge_ticks(world.tuning, balls.mass[row])
                _draw_ring(canvas, pixel, size - canvas.px(1.5), "name", part)
            if self._with_names and size >= _SMALLEST_NAMED:
                if largest[owner] == row or size > canvas.px(45):
                    mass = f"{balls.mass[row] // UNIT:,}" if size > canvas.px(36) else ""
                    draw_name(canvas, pixel, size, looks[owner], mass)
                badges = ["shield"] if shields[owner] else [*cues.of(owner, radii[row])]
                _draw_badges(canvas, pixel, size, badges)

        hiders = np.count_nonzero(radii[rows] <= virus_radius(world.tuning))
        for ball_row, shown in drawn[:hiders]:
            draw_ball(ball_row, *shown)
        ground.draw_viruses(canvas, lens, world, blend)
        for ball_row, shown in drawn[hiders:]:
            draw_ball(ball_row, *shown)


class _Cues:
    """What other balls are to the viewer. Each has a shape as well as a colour."""

    def __init__(self, world: World, viewer: int | None) -> None:
        self._team, self._viewer = world.team, viewer
        self._own = sorted(radius(world.balls.mass[world.balls.owner == viewer]).tolist())

    def of(self, owner: int, size: float) -> Iterator[str]:
        if not self._own or owner == self._viewer:
            return
        if self._team[owner] == self._team[self._viewer]:
            yield "mate"
            return
        if outsizes(size, self._own[0]):
            yield "threat"
        if outsizes(self._own[-1], size):
            yield "prey"


def _draw_badges(canvas: Canvas, pixel: complex, size: float, badges: Sequence[str]) -> None:
    colours = canvas.theme.palette("arena")
    for place, badge in enumerate(badges):
        side = canvas.px(18 if badge == "threat" else 12)
        spot = pixel + (place - (len(badges) - 1) / 2) * canvas.px(19)
        spot -= 1j * (size + side / 2 + canvas.px(8 if badge == "shield" else 2))
        colour = colours["mate" if badge == "shield" else badge]
        shapes.stamp(canvas.surface, images.icon(f"arena/{badge}", side, colour), spot)


def _draw_ring(canvas: Canvas, pixel: complex, size: float, colour: str, part: float) -> None:
    ink = canvas.theme.palette("arena")[colour]
    shapes.arc(canvas.surface, pixel, max(size, 1), ink, canvas.px(2), min(part, 1))
