"""What the results card is made of."""

from collections.abc import Callable, Sequence

from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas, Style
from engine.shell.theme import Theme
from engine.widgets import Button, Column, Icon, Label, ProgressBar, Row, Space, Widget, rows_of
from scenes.stage import Figure

_LEAD = Style(38, bold=True)
_BUTTON_HEIGHT, _BUTTON_GAP = 34, 6


def fitting(
    shown: Sequence[Widget | None],
    wanted: Sequence[Widget | None],
    size: Callable[[Widget], int],
    room: int,
) -> list[Widget]:
    """Those of `shown` that there is room for, which is given out in the order of `wanted`."""
    left_out = set()
    for part in dict.fromkeys(filter(None, wanted)):
        if size(part) <= room:
            room -= size(part)
        else:
            left_out.add(part)
    return [part for part in shown if part and part not in left_out]


def offer(text: str, action: Callable[[], object], icon: str, tip: str = "") -> Widget:
    """A button that is not the main one."""
    return Button(text, action, icon, tip=tip, style=CAPTION)


def button_grid(canvas: Canvas, buttons: Sequence[Widget], width: int) -> Widget | None:
    """Two abreast, where their words allow it."""
    rows: list[Widget] = []
    for pair in rows_of(2, [button.sized(height=_BUTTON_HEIGHT) for button in buttons]):
        needs = [button.wanted_width(canvas) - canvas.px(18) for button in pair]  # less padding
        spare = width - canvas.px(_BUTTON_GAP)
        if sum(needs) > spare:
            rows += pair
            continue
        for button, need in zip(pair, needs, strict=True):
            button.grow = 1 if 2 * max(needs) <= spare else need
        rows.append(Row(*pair, gap=_BUTTON_GAP))
    return Column(*rows, gap=_BUTTON_GAP) if rows else None


def lead(theme: Theme, figure: Figure, *, is_gold: bool, is_low: bool) -> Widget:
    value = Label(
        figure.value, STRONG if is_low else _LEAD, theme.gold if is_gold else None, "center"
    )
    label = Label(figure.label, SMALL, theme.muted, "center")
    return Row(Space(), label, value, Space(), gap=8) if is_low else Column(value, label, gap=-8)


def tile(theme: Theme, figure: Figure, style: Style) -> Widget:
    star = Icon("star-filled", 13, theme.gold) if figure.is_best else None
    value = Label(figure.value, style, theme.gold if figure.is_best else None)
    label = Label(figure.label, SMALL, theme.muted, "center", elide=True)
    column = Column(Row(Space(), star, value, Space(), gap=2), label, gap=-3)
    column.tip, column.interactive, column.focusable = figure.tip, bool(figure.tip), False
    return Column(Space(), column, Space(), gap=0)


def figure_grid(theme: Theme, figures: Sequence[Figure], style: Style = HEADING) -> Widget | None:
    rows = [
        Row(*(tile(theme, figure, style).sized(grow=1) for figure in row), gap=4)
        for row in rows_of(2 if len(figures) == 4 else 3, figures)
    ]
    return Column(*rows, gap=2) if rows else None


def line(theme: Theme, icon: str, figure: Figure) -> Widget:
    """Somebody's best."""
    mark = Icon(icon, 16, theme.gold if icon == "trophy" else theme.muted)
    name = Label(figure.label, SMALL, theme.muted, elide=True)
    return Row(mark, name.sized(grow=1), Label(figure.value, CAPTION), gap=6)


def trophy(theme: Theme, name: str, how: str) -> Widget:
    words = Column(
        Label(name, CAPTION, theme.gold, wrap=True),
        Label(how, SMALL, theme.muted, wrap=True),
        gap=-2,
    )
    return Row(Icon("trophy", 26, theme.gold), words.sized(grow=1), gap=10)


def meter(text: str, done: float) -> Widget:
    """A line with a bar under it. `done` goes from 0 to 1."""
    return Column(Label(text, CAPTION, align="center", wrap=True), ProgressBar(lambda: done), gap=3)
