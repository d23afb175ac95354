"""The strip of main controls under a game. Each hint stays until the player has used it."""

from functools import cached_property, partial

from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, Move, Wheel
from engine.widgets import Button, KeyCap, Label, Row, Space, Still, Widget
from scenes import actions
from scenes.cabinet import AnyCabinet, Control

_MAIN_CONTROLS = 5


class _StillRow(Row):
    """Painted once, since a game such as the arena has its whole window drawn in every frame."""

    @cached_property
    def _still(self) -> Still:
        return Still(lambda canvas, _: Row.draw(self, canvas))

    def draw(self, canvas: Canvas) -> None:
        if canvas.audit is None:
            self._still.rect = self.rect
            self._still.draw(canvas)
        else:
            super().draw(canvas)


class Hints:
    def __init__(self, context: Context, cabinet: AnyCabinet) -> None:
        self._context, self._cabinet = context, cabinet
        self._used_key, self._hidden_key = f"{cabinet.id}.used", f"{cabinet.id}.played"
        self._known = frozenset(context.preference(self._used_key, "").split())
        """Before this game. The strip stays as it is during one, so that the board does."""
        self._used, self._held = set(self._known), set[str]()

    def note(self, event: Input) -> None:
        """Input that has reached the game."""
        match event:
            case Key(name, down=True):
                self._used.add(name)
            case Click(_, button, down=True):
                self._held.add(button)
                is_both = button == "middle" or self._held >= {"left", "right"}
                self._used.add("mouse-both" if is_both else f"mouse-{button}")
            case Click(_, button):
                self._held.discard(button)
            case Move() | Wheel():
                self._used.add(type(event).__name__.lower())

    def keep(self) -> None:
        if self._used != self._known:
            used = {*self._context.preference(self._used_key, "").split(), *self._used}
            self._context.prefer(self._used_key, " ".join(sorted(used)))

    def build(self) -> Widget | None:
        """As many as fit."""
        context, canvas = self._context, self._context.canvas
        main = [each for each in self._cabinet.controls(context) if each.keys][:_MAIN_CONTROLS]
        new = [each for each in main if each.inputs and self._known.isdisjoint(each.inputs)]
        if not new or context.preference(self._hidden_key, False):
            return None

        def hint(control: Control) -> Widget:
            return Row(KeyCap(control.keys), Label(control.does, SMALL, canvas.theme.muted), gap=7)

        put_away = partial(context.prefer, self._hidden_key, True)
        hide = Button("", put_away, "close", kind="quiet", tip=context.t("play.hide-hints"))
        hide.focusable = False
        more = actions.MENU if context.keys.on_gamepad else actions.HELP
        hints = [hint(Control.of(context, more)), hide.sized(30, 30)]
        for control in new:
            longer = [*hints[:-2], hint(control), *hints[-2:]]
            if Row(*longer, gap=16, pad=20).wanted_width(canvas) <= canvas.area.width:
                hints = longer
        return Row(Space(), _StillRow(*hints[:-1], gap=16), hide, Space(), gap=16).sized(height=38)
