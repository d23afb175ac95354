"""What a cup's screens share."""

from pygame import Rect

from engine.language import Translator
from engine.net import cup
from engine.shell.canvas import CAPTION, Canvas
from engine.shell.context import Context
from engine.shell.theme import Colour
from engine.ticker import SECOND
from engine.widgets import Widget


def round_name(t: Translator, name: str) -> str:
    """A stored one may be from a release that had others."""
    return t(f"cup.{name}") if t.has(f"cup.{name}") else name


def game_colour(context: Context, name: str) -> Colour:
    return context.canvas.theme.palette(cup.game_of(name))["accent"]


class Disc(Widget):
    """A number on a disc, or in a ring."""

    def __init__(self, text: str, colour: Colour, size: float, *, is_filled: bool = True) -> None:
        super().__init__()
        self.width = self.height = self._size = size
        self._text, self._colour, self._is_filled = text, colour, is_filled

    def draw(self, canvas: Canvas) -> None:
        side = canvas.px(self._size)
        disc = Rect(0, 0, side, side).move_to(center=self.rect.center)
        if self._is_filled:
            canvas.box(disc, self._colour, self._size / 2)
        else:
            canvas.outline(disc, self._colour, self._size / 2, 2)
        ink = canvas.theme.ground if self._is_filled else canvas.theme.text
        canvas.text(self._text, disc, CAPTION, ink, "center")


class Entrance:
    """The clock of a view's opening motion."""

    def __init__(self, context: Context) -> None:
        self.seconds = 60.0 if context.settings.reduced_motion else 0.0

    def update(self, elapsed: int) -> None:
        self.seconds += elapsed / SECOND

    def eased(self, start: float, length: float) -> float:
        """From 0 to 1."""
        return 1 - (1 - min(max((self.seconds - start) / length, 0), 1)) ** 3
