"""The editor's tools, as a row of pictures."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import SMALL, Canvas
from engine.shell.context import Context
from engine.widgets import Column, Drawing, Label, Row, Tile, Widget, rows_of
from games.snake.grid import RIGHT
from scenes.snake.editor.board import draw_sign
from scenes.snake.editor.editing import PAIRS, SIGNS, TOOLS, Editing, Tool
from scenes.snake.render import sprites
from scenes.snake.render.fruits import chosen_fruit


def tool_row(context: Context, editing: Editing) -> Widget:
    tiles = [
        Tile(
            Drawing(partial(_draw_tool, tool, chosen_fruit(context))),
            partial(setattr, editing, "tool", tool),
            chosen=tool == editing.tool,
            tip=context.t(f"snake.editor.tools.{tool}"),
        )
        for tool in TOOLS
    ]
    for tool, tile in zip(TOOLS, tiles, strict=True):
        tile.name = f"tool {tool}"
    return Row(*(tile.sized(grow=1) for tile in tiles), gap=4).sized(height=42)


def legend(context: Context) -> Widget:
    """What a level can be made of."""

    def entry(tool: Tool) -> Widget:
        picture = Drawing(partial(_draw_tool, tool, chosen_fruit(context))).sized(height=34)
        name = Label(context.t(f"snake.editor.tools.{tool}"), SMALL, align="center", wrap=True)
        return Column(picture, name, gap=0).sized(grow=1)

    pieces = [entry(tool) for tool in TOOLS if tool not in ("erase", "start")]
    return Column(*(Row(*row, gap=4) for row in rows_of(3, pieces)), gap=8, pad=4)


def _draw_tool(tool: Tool, fruit: str, canvas: Canvas, area: Rect) -> None:
    theme, side = canvas.theme, canvas.px(24)
    colours, square = theme.palette("snake"), Rect(0, 0, side, side).move_to(center=area.center)
    if tool == "rock":
        canvas.box(square, colours["wall_top"], 6)
    elif tool == "erase":
        canvas.icon("erase", area.center, 22, theme.text)
    elif tool == "start":
        canvas.stamp(sprites.head(side, colours["green"], RIGHT, RIGHT, "calm", theme), area.center)
    else:
        draw_sign((SIGNS | PAIRS)[tool], fruit, canvas, square)
