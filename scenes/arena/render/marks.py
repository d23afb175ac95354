"""What each rival is to the viewer, told by one mark for all of its pieces."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np
from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.theme import Colour
from games.arena.measures import outsizes, radius
from games.arena.world import World
from scenes.arena.camera import Lens
from scenes.arena.render import shapes
from scenes.arena.render.softness import Body

_SMALLEST_MARKED = 7  # pixels of radius; a threat is marked however small
LARGER_BY, _NEARER_BY = 3, 25  # world units: so that a name or a mark does not flit between twins
_THREAT_SIDE, _SIDE = 24, 14
_ROUND_THE_RIM = [1j ** (eighths / 2 - 1) for eighths in (0, 1, -1, 2, -2, 3, -3, 4)]


class Marks:
    """Each has a shape as well as a colour."""

    def __init__(self) -> None:
        self.named: dict[int, Body] = {}
        """Each owner's piece that bears its name."""
        self.threats: list[Body] = []
        """Every piece that can eat one of the viewer's."""
        self._warned: dict[int, Body] = {}
        self._own: Sequence[Body] = ()
        self._others: list[tuple[Body, str]] = []
        self._warnings: list[tuple[Surface, Rect]] = []

    def choose(
        self, bodies: Sequence[Body], world: World, viewer: int | None, shields: Sequence[int]
    ) -> None:
        pieces: defaultdict[int, list[Body]] = defaultdict(list)
        for body in bodies:
            if body.row is not None:
                pieces[body.owner].append(body)
        self.named = {
            owner: _best(its, self.named.get(owner), lambda body: body.radius, LARGER_BY)
            for owner, its in pieces.items()
        }
        radii, teams = radius(world.balls.mass), world.team.tolist()
        own = radii[world.balls.owner == viewer]
        is_deadly = outsizes(radii, own.min(initial=np.inf)).tolist()
        is_prey = outsizes(own.max(initial=0), radii).tolist()

        def nearness(body: Body) -> float:
            gaps = (abs(body.place - mine.place) for mine in self._own)
            return body.radius - min(gaps, default=0)

        self._own = () if viewer is None else pieces.get(viewer, ())
        warned, self._warned, self.threats, self._others = self._warned, {}, [], []
        for owner, named in self.named.items():
            if shields[owner]:
                self._others.append((named, "shield"))
            elif viewer is None or owner == viewer:
                continue
            elif teams[owner] == teams[viewer]:
                self._others.append((named, "mate"))
            elif deadly := [body for body in pieces[owner] if is_deadly[body.row or 0]]:
                self.threats += deadly
                self._warned[owner] = _best(deadly, warned.get(owner), nearness, _NEARER_BY)
            elif is_prey[named.row or 0]:
                self._others.append((named, "prey"))

    def draw(self, canvas: Canvas, lens: Lens) -> None:
        """Over all the balls. A warning keeps on the screen, off the others and off the viewer."""
        colours = canvas.theme.palette("arena")
        for body, mark in self._others:
            if (size := body.radius * lens.scale) >= _SMALLEST_MARKED:
                ink = colours["mate" if mark == "shield" else mark]
                picture = _picture(mark, canvas.px(_SIDE), ink, colours["halo"])
                lift = size + picture.height / 2 + canvas.px(7 if mark == "shield" else 1)
                shapes.stamp(canvas.surface, picture, lens.pixel(body.place) - 1j * lift)
        picture = _picture("threat", canvas.px(_THREAT_SIDE), colours["threat"], colours["halo"])
        own = [_box(lens.pixel(body.place), body.radius * lens.scale) for body in self._own]
        boxes: list[Rect] = []
        for _, body in sorted(self._warned.items()):
            pixel, lift = lens.pixel(body.place), body.radius * lens.scale + picture.height / 2
            boxes.append(_free_place(picture, pixel, lift, lens.area, [*boxes, *own]))
        self._warnings = [(picture, box) for box in boxes]
        self.draw_warnings(canvas, [lens.area])

    def draw_warnings(self, canvas: Canvas, areas: Sequence[Rect]) -> None:
        for picture, box in self._warnings:
            if box.collidelist(areas) >= 0:
                canvas.surface.blit(picture, box)


def _free_place(
    picture: Surface, ball: complex, reach: float, area: Rect, taken: Sequence[Rect]
) -> Rect:
    """Over a ball, or as near to that round its rim as there is room, or else on the screen."""
    for turn in _ROUND_THE_RIM:
        box = picture.get_rect(center=shapes.xy(ball + reach * turn))
        if area.contains(box) and box.collidelist(taken) < 0:
            return box
    inward = complex(*area.center) - ball
    spot = ball + inward * reach / max(abs(inward), reach)
    box = picture.get_rect(center=shapes.xy(spot)).clamp(area)
    step = box.width if box.centerx < area.centerx else -box.width
    while box.collidelist(taken) >= 0:
        box.x += step
    return box


def _box(centre: complex, size: float) -> Rect:
    return Rect(centre.real - size, centre.imag - size, 2 * size, 2 * size)


def _best(
    bodies: Sequence[Body], last: Body | None, merit: Callable[[Body], float], margin: float
) -> Body:
    """The last choice stands until another beats it by a margin."""
    if len(bodies) == 1:
        return bodies[0]
    kept = last and last.id
    return max(bodies, key=lambda body: merit(body) + margin * (body.id == kept))


@lru_cache(32)
def _picture(mark: str, side: int, ink: Colour, halo: Colour) -> Surface:
    """With a halo, so that it can be read on a ball of any colour."""
    icon = images.icon(f"arena/{mark}", side, ink)
    return shapes.in_runs(images.outlined(icon, halo, max(side // 11, 1)))
