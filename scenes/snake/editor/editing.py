"""What the editor does to a draft, apart from any screen: tools, strokes, and undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias

from games.snake.draft import Draft, Place
from games.snake.grid import DIRECTIONS

Tool: TypeAlias = Literal["rock", "erase", "start"]
Mirror: TypeAlias = Literal["off", "across", "down", "both"]
TOOLS: tuple[Tool, ...] = ("rock", "erase", "start")
MIRRORS: tuple[Mirror, ...] = ("off", "across", "down", "both")

_MOST_UNDOS = 500


class Editing:
    def __init__(self, versions: Sequence[Draft], save: Callable[[Draft], object]) -> None:
        """The last version is the one to edit. `save` is told of every change at once."""
        *earlier, draft = versions
        self.draft, self._save = draft, save
        self.tool: Tool = "rock"
        self.mirror: Mirror = "off"
        self.cursor: Place = (draft.width // 2, draft.height // 2)
        self.undos = earlier
        self.redos: list[Draft] = []
        self._stroke: Tool | None = None
        self._gesture: object = None

    @property
    def is_drawing(self) -> bool:
        return self._stroke is not None

    @property
    def brush(self) -> set[Place]:
        """The cursor and its mirror images."""
        mirror = "off" if self.tool == "start" else self.mirror
        across, down = mirror in ("across", "both"), mirror in ("down", "both")
        return self.draft.mirrored(self.cursor, across=across, down=down)

    def change(self, draft: Draft, gesture: object = None) -> None:
        """Changes in a row with the same `gesture`, as when a slider is dragged, undo as one."""
        if draft == self.draft:
            return
        if gesture is None or gesture != self._gesture:
            self.undos = [*self.undos[-_MOST_UNDOS:], self.draft]
        self.redos = []
        self._show(draft, gesture)

    def undo(self) -> None:
        if self.undos:
            self.redos.append(self.draft)
            self._show(self.undos.pop())

    def redo(self) -> None:
        if self.redos:
            self.undos.append(self.draft)
            self._show(self.redos.pop())

    def press(self, *, erase: bool = False) -> None:
        """Begin a stroke at the cursor. One that begins on a rock takes rocks away."""
        draft, self._gesture = self.draft, None
        is_on_rock = self.tool == "rock" and self.cursor in draft.walls
        self._stroke = "erase" if erase or is_on_rock else self.tool
        if self._stroke != "start":
            self._paint()
        elif self.cursor == draft.head:
            self.change(replace(draft, facing=draft.facing.clockwise), "stroke")
        else:
            self.change(replace(draft, head=self.cursor), "stroke")

    def move(self, place: Place) -> None:
        """A stroke leaves no gap behind a fast pointer. Dragging from the start turns it."""
        (x, y), (end_x, end_y) = self.cursor, self._inside(place)
        steps = max(abs(end_x - x), abs(end_y - y))
        for step in range(1, steps + 1):
            self.cursor = (
                round(x + (end_x - x) * step / steps),
                round(y + (end_y - y) * step / steps),
            )
            if self._stroke in ("rock", "erase"):
                self._paint()
        if self._stroke == "start" and self.cursor != self.draft.head:
            across, down = end_x - self.draft.head[0], end_y - self.draft.head[1]
            facing = max(DIRECTIONS, key=lambda way: way.offset[0] * across + way.offset[1] * down)
            self.change(replace(self.draft, facing=facing), "stroke")

    def release(self) -> None:
        self._stroke = None

    def _paint(self) -> None:
        self.change(self.draft.painted(self.brush, rock=self._stroke == "rock"), "stroke")

    def _show(self, draft: Draft, gesture: object = None) -> None:
        self.draft, self._gesture = draft, gesture
        self.cursor = self._inside(self.cursor)
        self._save(draft)

    def _inside(self, place: Place) -> Place:
        x, y = place
        return max(0, min(x, self.draft.width - 1)), max(0, min(y, self.draft.height - 1))
