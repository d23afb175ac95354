"""What is written on a ball."""

from collections.abc import Sequence
from functools import lru_cache

from pygame import Rect

from engine.shell import fonts
from engine.shell.canvas import Canvas
from scenes.arena.looks import Look
from scenes.arena.render import shapes

_MEASURING_FONT = fonts.Font(20, True, False)


def draw_label(
    canvas: Canvas, pixel: complex, size: float, look: Look, mass: str, feet: list[Rect]
) -> None:
    """The name, a word to a line, and under it the mass. Both keep off the middle of a skin.

    A name that does not fit goes at the ball's foot, or a line lower if another is there. `feet`
    collects their areas.
    """
    lines = _layout(look.name, bool(look.skin), round(size), bool(mass), canvas.scale)
    for text, height, down in lines:
        centre = pixel + 1j * down
        if down > size:
            area = Rect(0, 0, fonts.width(text, canvas.font_px(height, bold=True)), height)
            area.center = (round(centre.real), round(centre.imag))
            if (other := area.collidelist(feet)) >= 0:
                area.top = feet[other].bottom
                centre = complex(centre.real, area.centery)
            feet.append(area)
        _write(canvas, text or mass, height, centre)


def is_named_at_foot(canvas: Canvas, size: float, look: Look) -> bool:
    """Whether the name may hang below a ball of this size."""
    lines = _layout(look.name, bool(look.skin), round(size), True, canvas.scale)
    return any(down > size for _, _, down in lines)


@lru_cache(1024)
def _layout(
    name: str, has_skin: bool, size: int, has_mass: bool, scale: float
) -> Sequence[tuple[str, int, float]]:
    """Each line's text, its height, and how far down it is. The line with no text is the mass."""
    least = round(scale * (11 if name.isascii() else 13))
    words, lines = name.split(maxsplit=0 if has_skin else 1), []
    widest = max(60, 0, *(fonts.width(word, _MEASURING_FONT) for word in words))
    fitting = min(29 * size / widest, 38 * scale)
    height = max(shapes.stepped(fitting, 1.15), least)
    figures = min(max(shapes.stepped(0.3 * size, 1.15), round(11 * scale)), round(30 * scale))
    if not has_mass:
        figures = 0
    if fitting < 0.9 * least or height * len(words) + figures > 1.5 * size:
        if words:
            lines.append((name, least, size + 0.6 * least))
        words = []
    if has_skin:
        name_at, mass_at = -0.62 * size, 0.62 * size
    else:
        name_at = -(height * (len(words) - 1) + figures) / 2
        mass_at = name_at + height * (len(words) - 0.5) + figures / 2
    lines += [(word, height, name_at + line * height) for line, word in enumerate(words)]
    return [*lines, ("", figures, mass_at)] if figures else lines


def _write(canvas: Canvas, text: str, height: int, pixel: complex) -> None:
    colours, font = canvas.theme.palette("arena"), canvas.font_px(height, bold=True)
    shapes.stamp(canvas.surface, fonts.render(text, font, colours["name"], colours["halo"]), pixel)
