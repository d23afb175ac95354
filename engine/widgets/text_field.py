"""One line of text, typed directly, composed with an input method, or pasted."""

from collections.abc import Callable
from typing import Self

from pygame import Rect

from engine.shell import desktop, fonts
from engine.shell.canvas import BODY, Canvas
from engine.shell.events import Click, Input, Key, Typed
from engine.shell.scene import Push
from engine.shell.theme import mix
from engine.widgets.base import Widget
from engine.widgets.keyboard import Keyboard
from games.text import NAME_LENGTH, characters, printable


class TextField(Widget):
    interactive = solid = True

    def __init__(
        self,
        text: str,
        change: Callable[[str], object],
        *,
        submit: Callable[[], object] | None = None,
        placeholder: str = "",
        limit: int = NAME_LENGTH,
    ) -> None:
        """It holds `limit` characters. Without `submit`, Enter goes to the default button."""
        super().__init__()
        self.text = text
        self._change, self._submit = change, submit
        self._placeholder, self._limit = placeholder, limit
        self._caret = len(characters(text))
        self._all_selected = True  # so that typing replaces a suggested text
        self._was_clicked = False
        self._composing = ""

    def natural_width(self, canvas: Canvas) -> int:
        return canvas.px(220)

    def natural_height(self, canvas: Canvas, width: int) -> int:
        return canvas.px(40)

    def adopt(self, earlier: Self) -> None:
        super().adopt(earlier)
        if earlier.text == self.text and earlier.has_focus:
            self._caret, self._all_selected = earlier._caret, earlier._all_selected
            self._composing, self._was_clicked = earlier._composing, earlier._was_clicked

    @property
    def typing_at(self) -> Rect:
        return self.rect

    def handle(self, event: Input) -> bool:
        match event:
            case Typed(text, composing=True):
                self._composing = printable(text)
            case Typed(text):
                self._composing = ""
                self._insert(text)
            case Click(down=True) if self._all_selected and not self._was_clicked:
                self._was_clicked = True  # the first click only picks the field
            case Click(down=True):
                self._all_selected, self._caret = False, self._caret_at(event.pos[0])
            case Key(name="pad-a", pressed=True):
                context, replaces = self.ui.context, self._all_selected
                self.ui.go(Push(Keyboard(context, self.text, self._replace, replaces=replaces)))
            case Key(down=True, pad=None):
                return bool(self._composing) or self._edit(event)
            case _:
                return False
        return True

    def draw(self, canvas: Canvas) -> None:
        theme, font = canvas.theme, canvas.font(BODY)
        canvas.box(self.rect, theme.ground, 8)
        edge = self.ui.accent if self.has_focus else mix(theme.line, theme.muted, self.glow)
        canvas.outline(self.rect, edge, 8, 2 if self.has_focus else 1)
        room = self.rect.inflate(-canvas.px(18), -canvas.px(4))
        if not (self.text or self._composing):
            canvas.text(self._placeholder, room.move(canvas.px(3), 0), colour=theme.muted)
        if not self.has_focus:
            room.width -= canvas.px(18)
            canvas.text(self.text, room, elide=True)
            canvas.icon("pencil", (room.right + canvas.px(10), room.centery), 15, theme.muted)
            return
        before, after = self._halves()
        start, caret = fonts.width(before, font), fonts.width(before + self._composing, font)
        line = fonts.render(before + self._composing + after, font, theme.text)
        at = line.get_rect(midleft=(room.left - self._scrolled(canvas), room.centery))
        with canvas.clipped(room.inflate(canvas.px(4), 0)):
            if self._all_selected and self.text and not self._composing:
                canvas.box(at, mix(theme.ground, self.ui.accent, 0.3), 3)
            canvas.blit(line, at.topleft)
            underline = Rect(at.x + start, at.bottom - canvas.px(2), caret - start, canvas.px(2))
            canvas.box(underline, self.ui.accent, 0)
            canvas.box(Rect(at.x + caret, at.y, canvas.px(2), at.height), self.ui.accent, 0)

    def _edit(self, key: Key) -> bool:
        typed = characters(self.text)
        moves = {"left": self._caret - 1, "right": self._caret + 1, "home": 0, "end": len(typed)}
        name = key.name.removeprefix("ctrl+")
        if key.shortcut == "v" or (name == "insert" and key.shift):
            self._insert(desktop.clipboard_text()[:1000].strip())
        elif key.shortcut == "a":
            self._all_selected, self._caret = True, len(typed)
        elif name in moves:
            self._all_selected, self._caret = False, max(0, min(moves[name], len(typed)))
        elif name in ("backspace", "delete"):
            before, after = map(characters, self._halves())
            if self._all_selected:
                before, after = [], []
            elif name == "backspace":
                del before[-1:]
            else:
                del after[:1]
            self._set("".join(before), "".join(after))
        elif key.name == "return" and key.pressed and self._submit:
            self._submit()
        else:  # a key that types counts as used, though its text comes as another event
            return key.name == "space" or (key.intent is None and not _is_function_key(key))
        return True

    def _insert(self, text: str) -> None:
        before, after = ("", "") if self._all_selected else self._halves()
        kept = characters(printable(before + text))[: self._limit - len(characters(after))]
        self._set("".join(kept), after)

    def _replace(self, text: str) -> None:
        self._set(text, "")
        if self._submit:
            self._submit()

    def _set(self, before: str, after: str) -> None:
        self.text, self._caret, self._all_selected = before + after, len(characters(before)), False
        self._change(self.text)

    def _halves(self) -> tuple[str, str]:
        typed = characters(self.text)
        return "".join(typed[: self._caret]), "".join(typed[self._caret :])

    def _scrolled(self, canvas: Canvas) -> int:
        caret = canvas.text_width(self._halves()[0] + self._composing)
        return max(caret - self.rect.width + canvas.px(20), 0)

    def _caret_at(self, x: int) -> int:
        canvas, typed = self.ui.context.canvas, characters(self.text)
        x -= self.rect.left + canvas.px(9) - self._scrolled(canvas)
        gaps = range(len(typed) + 1)
        return min(gaps, key=lambda gap: abs(canvas.text_width("".join(typed[:gap])) - x))


def _is_function_key(key: Key) -> bool:
    return key.name[0] == "f" and key.name[1:].isdigit()
