"""Things to press."""

from collections.abc import Callable
from typing import Literal

from pygame import Rect

from engine.shell import sounds
from engine.shell.canvas import STRONG, Canvas, Style
from engine.shell.events import Input, Key
from engine.shell.theme import Colour, mix
from engine.widgets.base import Widget

HEIGHT = 42
_ICON = 20


class Button(Widget):
    def __init__(
        self,
        text: str,
        action: Callable[[], object],
        icon: str | None = None,
        *,
        kind: Literal["plain", "primary", "quiet", "danger"] = "plain",
        tip: str = "",
        enabled: bool = True,
        style: Style = STRONG,
        fill: Colour | None = None,
    ) -> None:
        """With no text, give a `tip`. A primary button is the screen's default."""
        super().__init__()
        self.text, self.tip, self.name = text, tip, text or tip
        self.interactive, self.solid = enabled, True
        self.is_default = kind == "primary" and enabled
        self._action, self._icon, self._kind, self._style = action, icon, kind, style
        self._fill = fill
        if not text:
            self.width = HEIGHT

    def natural_width(self, canvas: Canvas) -> int:
        return canvas.text_width(self.text, self._style) + self._icon_room(canvas) + canvas.px(30)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(HEIGHT)

    def handle(self, event: Input) -> bool:
        if activated := self.is_activated_by(event):
            self.ui.context.audio.play(sounds.PRESS)
            self._action()
        return activated

    def draw(self, canvas: Canvas) -> None:
        fill, ink = self._colours(canvas)
        is_held = self.ui.pressed is self and self.ui.hovered is self
        rect = self.rect.move(0, canvas.px(1) if is_held else 0)
        if self._kind != "quiet" or self.glow:
            canvas.box(rect, fill)
        is_edged = self._kind in ("plain", "danger") or canvas.theme.name == "contrast"
        if canvas.theme.outlines_controls and is_edged and self.interactive:
            canvas.outline(rect, canvas.theme.line)
        icon_room = self._icon_room(canvas)
        width = min(canvas.text_width(self.text, self._style), rect.w - icon_room - canvas.px(10))
        if self.text:
            left = rect.centerx - (icon_room + width) // 2
            canvas.text(self.text, Rect(left + icon_room, rect.y, width, rect.h), self._style, ink)
        if self._icon:
            x = left + canvas.px(_ICON / 2) if self.text else rect.centerx
            canvas.icon(self._icon, (x, rect.centery), _ICON, ink)
        self.draw_focus(canvas)

    def _icon_room(self, canvas: Canvas) -> int:
        return canvas.px(_ICON + 7) if self._icon else 0

    def _colours(self, canvas: Canvas) -> tuple[Colour, Colour]:
        theme = canvas.theme
        if not self.interactive:
            return mix(theme.panel, theme.raised, 0.4), mix(theme.muted, theme.panel, 0.15)
        if self._kind == "primary":
            return mix(self._fill or self.ui.fill, theme.text, 0.15 * self.glow), theme.on_fill
        if self._kind == "quiet":
            return mix(theme.panel, theme.raised, self.glow), mix(
                theme.muted, theme.text, self.glow
            )
        ink = theme.danger if self._kind == "danger" else theme.text
        return mix(theme.raised, theme.text, 0.08 * self.glow), ink


class Tile(Widget):
    """A button that shows other widgets: a picture of a mode, a map, a colour."""

    interactive = solid = True

    def __init__(
        self,
        content: Widget,
        action: Callable[[], object],
        *,
        chosen: bool = False,
        tip: str = "",
        raised: bool = False,
    ) -> None:
        """A `raised` one looks like a button, for where it stands on a panel."""
        super().__init__()
        self.children = [content]
        self.tip = tip
        self._action, self._chosen, self._raised = action, chosen, raised

    def natural_width(self, canvas: Canvas) -> int:
        return self.children[0].wanted_width(canvas)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return self.children[0].wanted_height(canvas, width)

    def place(self, canvas: Canvas, rect: Rect) -> None:
        self.rect = rect
        self.children[0].place(canvas, rect)

    def handle(self, event: Input) -> bool:
        if not self.is_activated_by(event) or (self._chosen and isinstance(event, Key)):
            return False  # so Enter on the chosen tile accepts the screen
        self.ui.context.audio.play(sounds.PRESS)
        self._action()
        return True

    def draw(self, canvas: Canvas) -> None:
        theme = canvas.theme
        if self._raised:
            canvas.box(self.rect, mix(theme.raised, theme.text, 0.08 * self.glow))
            if theme.outlines_controls:
                canvas.outline(self.rect, theme.line)
        else:
            lit = max(self.glow, self._chosen)
            canvas.panel(self.rect, mix(theme.panel, theme.raised, lit), 12)
        super().draw(canvas)
        if self._chosen:
            canvas.outline(self.rect, self.ui.accent, 12, 2.5)
            badge = Rect(0, 0, canvas.px(18), canvas.px(18))
            badge.topright = self.rect.topright
            canvas.box(badge, self.ui.fill, 9)
            canvas.icon("check", badge.center, 13, theme.on_fill)
        self.draw_focus(canvas, 12)
