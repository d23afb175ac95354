"""What the set-up screen and the editor both ask for."""

from collections.abc import Callable, Sequence, Set
from functools import partial

from engine.shell import sounds
from engine.shell.canvas import CAPTION, STRONG, Style
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.scene import Push
from engine.widgets import (
    Button,
    Column,
    Label,
    Row,
    Screen,
    Space,
    Still,
    Tile,
    Widget,
    dialog,
    rows_of,
)
from games.snake.options import RuleName
from scenes.snake import text
from scenes.snake.render.fruits import chosen_fruit
from scenes.snake.sketches import sketch

_TINY = Style(12)
_ACROSS = 3


def line(context: Context, label: str, control: Widget) -> Widget:
    caption = Label(context.t(f"snake.{label}"), CAPTION, context.canvas.theme.muted)
    return Row(caption.sized(50), control.sized(height=34, grow=1), gap=4)


def numbers(values: range) -> dict[int, str]:
    return {number: str(number) for number in values}


def rules_button(
    screen: Screen,
    offered: Sequence[RuleName],
    chosen: Set[RuleName],
    change: Callable[[frozenset[RuleName]], object],
) -> Widget:
    """Names the rules that are mixed in, and opens the dialog that chooses them."""
    t, names = screen.context.t, [name for name in offered if name in chosen]
    label = (
        text.rule_names(t, names) if len(names) <= 2 else t("snake.rule-count", count=len(names))
    )
    button = Button(
        label or t("snake.mix-in"),
        lambda: screen.go(Push(_MixRules(screen.context, offered, frozenset(names), change))),
        "pencil" if names else "plus",
        tip=text.rule_names(t, names) if len(names) > 2 else "",
        style=CAPTION,
    )
    button.name = "rules"  # so that it keeps the focus when its text changes
    return line(screen.context, "more-rules", button)


class _MixRules(Screen):
    is_overlay = True
    game = "snake"

    def __init__(
        self,
        context: Context,
        offered: Sequence[RuleName],
        chosen: frozenset[RuleName],
        change: Callable[[frozenset[RuleName]], object],
    ) -> None:
        super().__init__(context)
        self._offered, self._chosen, self._change = offered, chosen, change

    def build(self) -> Widget:
        t = self.context.t
        rows = [
            Row(*map(self._tile, row), *[Space()] * (_ACROSS - len(row)), gap=8)
            for row in rows_of(_ACROSS, self._offered)
        ]
        none = Button(
            t("snake.no-rules"), partial(self._choose, frozenset()), enabled=bool(self._chosen)
        )
        done = Button(t("common.done"), self.back, kind="primary")
        buttons = Row(none.sized(grow=1), done.sized(grow=1))
        return dialog(t("snake.mix-in"), Column(*rows, gap=8), buttons, width=760)

    def _tile(self, name: RuleName) -> Widget:
        t, muted = self.context.t, self.context.canvas.theme.muted
        about = Label(t(f"snake.about.{name}"), _TINY, muted, wrap=True)
        words = Column(Label(t(f"snake.level.{name}"), STRONG), about.sized(grow=1), gap=0)
        picture = Still(sketch(name, "green", chosen_fruit(self.context)))
        content = Row(picture.sized(80), words.sized(grow=1), gap=8, pad=7).sized(height=88)
        switch = partial(self._choose, self._chosen ^ {name})
        tile = _Switch(content, switch, chosen=name in self._chosen)
        return tile.focus_first(name == self._offered[0]).sized(grow=1)

    def _choose(self, chosen: frozenset[RuleName]) -> None:
        self._chosen = chosen
        self._change(chosen)


class _Switch(Tile):
    """A tile that a key turns off again, where a plain one would let the key accept the screen."""

    def __init__(self, content: Widget, switch: Callable[[], object], *, chosen: bool) -> None:
        super().__init__(content, switch, chosen=chosen)
        self._switch = switch

    def handle(self, event: Input) -> bool:
        if activated := self.is_activated_by(event):
            self.ui.context.audio.play(sounds.PRESS)
            self._switch()
        return activated
