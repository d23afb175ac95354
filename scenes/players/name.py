"""Widgets for a player's name."""

from collections.abc import Callable

from engine.shell.canvas import STRONG, Canvas
from engine.shell.context import Context
from engine.shell.theme import mix
from engine.widgets import Icon, Label, Row, Space, TextField, Tile
from games.text import printable


class NameButton(Tile):
    """The name on a result, which can be clicked to correct it."""

    def __init__(self, context: Context, name: str, action: Callable[[], object]) -> None:
        pencil = Icon("pencil", 15, context.canvas.theme.muted)
        content = Row(
            Space().sized(4),
            Label(name, STRONG, elide=True).sized(grow=1),
            pencil,
            Space().sized(4),
            gap=4,
        )
        super().__init__(content, action, tip=context.t("players.someone-else"))
        self.name = "owner"

    def draw(self, canvas: Canvas) -> None:
        canvas.box(self.rect, mix(canvas.theme.raised, canvas.theme.text, 0.08 * self.glow), 8)
        self.children[0].draw(canvas)
        self.draw_focus(canvas, 8)


class NameField:
    """The current player's name, which changes only once the typing is over."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._typed: str | None = None

    def build(self, submit: Callable[[], object] | None = None) -> TextField:
        name = self._context.store.players.current.name or ""
        text = name if self._typed is None else self._typed
        return TextField(
            text, self._type, submit=submit or self.commit, placeholder=self._context.t("play.name")
        )

    def take(self) -> str:
        """What has been typed since the last call, or nothing if that is blank."""
        typed, self._typed = self._typed or "", None
        return " ".join(printable(typed).split())

    def commit(self) -> None:
        """Call it also on leaving the screen. An empty field leaves the name as it was."""
        context, store, name = self._context, self._context.store, self.take()
        if name and name != store.players.current.name:
            try:
                store.rename_player(store.players.current, name)
            except ValueError:
                key = "name-taken" if store.players.named(name) else "name-kept"
                context.toasts.show(context.t(f"players.{key}", name=name), warning=True)

    def _type(self, text: str) -> None:
        self._typed = text
