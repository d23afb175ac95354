"""What the editor does to a draft, apart from any screen: tools, strokes, and undo."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Literal, TypeAlias, get_args

from games.snake.draft import FLOOR, ROCK, Draft, Place
from games.snake.grid import DIRECTIONS
from games.snake.things import APPLE, CRATE, KEY, PORTAL, TOADSTOOL

Tool: TypeAlias = Literal["rock", "erase", "start", "apple", "toadstool", "key", "crate", "portal"]
Mirror: TypeAlias = Literal["off", "across", "down", "both"]
TOOLS: tuple[Tool, ...] = get_args(Tool)
MIRRORS: tuple[Mirror, ...] = ("off", "across", "down", "both")

SIGNS: dict[Tool, str] = {"rock": ROCK, "erase": FLOOR, "apple": APPLE, "toadstool": TOADSTOOL}
"""The tools that paint, as against those that place the start or a pair."""
PAIRS: dict[Tool, str] = {"key": KEY, "crate": CRATE, "portal": PORTAL}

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
        mirror = self.mirror if self.tool in SIGNS else "off"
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
        """Begin a stroke at the cursor. One that begins on what its tool makes erases."""
        draft, self._gesture = self.draft, None
        sign = ROCK if self.cursor in draft.walls else draft.signs.get(self.cursor, FLOOR)
        is_undoing = sign[0] in (SIGNS | PAIRS).get(self.tool, "")
        self._stroke = "erase" if erase or is_undoing else self.tool
        if self._stroke in SIGNS:
            self._paint(SIGNS[self._stroke])
        elif self._stroke in PAIRS:
            self._place_half(PAIRS[self._stroke])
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
            if self._stroke in SIGNS:
                self._paint(SIGNS[self._stroke])
        if self._stroke == "start" and self.cursor != self.draft.head:
            across, down = end_x - self.draft.head[0], end_y - self.draft.head[1]
            facing = max(DIRECTIONS, key=lambda way: way.offset[0] * across + way.offset[1] * down)
            self.change(replace(self.draft, facing=facing), "stroke")

    def release(self) -> None:
        self._stroke = None

    def set_par(self, moves: int) -> None:
        """It follows from the drawing, so it is no step of its own to undo."""
        self.draft = replace(self.draft, target=moves)
        self._save(self.draft)

    def _paint(self, sign: str) -> None:
        self.change(self.draft.painted(self.brush, sign), "stroke")

    def _place_half(self, kind: str) -> None:
        if self.cursor not in self.draft.body and (sign := self.draft.next_half(kind)):
            self._paint(sign)

    def _show(self, draft: Draft, gesture: object = None) -> None:
        self.draft, self._gesture = draft, gesture
        self.cursor = self._inside(self.cursor)
        self._save(draft)

    def _inside(self, place: Place) -> Place:
        x, y = place
        return max(0, min(x, self.draft.width - 1)), max(0, min(y, self.draft.height - 1))
