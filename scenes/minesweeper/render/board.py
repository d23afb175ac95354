"""The board as pixels, and the animation of covers that come off."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from pygame import Rect, Surface

from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from games.minesweeper.commands import cell_at
from games.minesweeper.grid import Cell, Cells, Grid, first_of, members, set_of
from games.minesweeper.race.state import Blast
from games.minesweeper.state import Ended, Move, State, Undone
from games.protocol import Event
from scenes.minesweeper.camera import MARGIN, Camera
from scenes.minesweeper.preferences import is_classic
from scenes.minesweeper.render import classic, tiles
from scenes.minesweeper.render.tiles import Tiles

_FADE_SECONDS = 0.09
_FLASH_SECONDS = 0.25
_MOST_ANIMATED = 500


class _Lifting(NamedTuple):
    """A cover that is drawn over a cell for a moment longer than the rules have it there."""

    cell: Cell
    at: float
    flash: str | None
    """The colour that it bursts in. Without one it fades."""


class BoardView:
    def __init__(self, context: Context, grid: Grid) -> None:
        self.camera = Camera(grid)
        self._context = context
        self._seconds = 0.0
        self._lifting: list[_Lifting] = []
        self._picture = Surface((0, 0))
        self._pictured: tuple[Tiles, Rect, Rect] | None = None
        self._kinds = b""

    @property
    def tiles(self) -> Tiles:
        return tiles.tiles_for(self._context, self.camera.size)

    @property
    def is_moving(self) -> bool:
        return bool(self._lifting)

    def react(self, state: State, events: Sequence[Event]) -> None:
        board = state.board
        unflagged = board.mines & ~board.flags
        for event in events if not self._context.settings.reduced_motion else ():
            match event:
                case Move(_, cell, chosen, opened) if len(opened) > len(chosen):
                    if not is_classic(self._context):  # whose players read numbers at once
                        self._spread(cell, set_of(opened), 0.014, 0.14, None)
                case Ended(won=True):
                    last = cell_at(board.grid, state.pointer) or 0
                    self._spread(last, unflagged, 0.03, 0.45, "safe")
                case Ended(won=False):
                    self._spread(first_of(board.exploded), unflagged, 0.06, 0.8, "face")
                case Blast(cells):
                    self._spread(first_of(cells), cells, 0.06, 0.2, "face")
                case Undone():
                    self.settle()

    def update(self, seconds: float) -> None:
        self._seconds += seconds
        self._lifting = [one for one in self._lifting if self._seconds - one.at < _FLASH_SECONDS]

    def settle(self) -> None:
        self._lifting = []

    def draw(self, canvas: Canvas, kinds: bytearray) -> None:
        view, kit = self.camera.view, self.tiles
        frame = view.inflate(2 * canvas.px(MARGIN), 2 * canvas.px(MARGIN))
        if kit.is_classic:
            edge = min(max(3 * kit.size // classic.CELL, 2), canvas.px(MARGIN - 2))
            classic.plate(canvas, frame, hole=view)
            classic.bevel(canvas, view.inflate(2 * edge, 2 * edge), edge)
        else:
            canvas.box(frame, kit.colours["frame"], 12)
            canvas.outline(frame, canvas.theme.line, 12)
        self._repaint(bytes(kinds))
        self._show_rows(canvas)
        if self._lifting:
            canvas.paint(view, partial(self._draw_lifting, kit=kit))

    def _show_rows(self, canvas: Canvas) -> None:
        """Row by row, so that a change to one leaves the others on the screen."""
        kit, board, view, picture = self.tiles, self.camera.board, self.camera.view, self._picture
        size, width = kit.size, self.camera.grid.width
        for y in self.camera.visible()[1]:
            row = view.clip(board.x, board.y + y * size, board.width, size)
            look = (kit[tiles.COVERED], board.topleft, self._kinds[y * width : (y + 1) * width])
            canvas.paint(row, lambda surface: surface.blit(picture, view), look)

    def _repaint(self, kinds: bytes) -> None:
        """Only the rows that have changed, and like rows once: 40,000 tiles take a whole frame."""
        kit, board, view = self.tiles, self.camera.board, self.camera.view
        if not (
            self._pictured and self._pictured[0] is kit and self._pictured[1:] == (board, view)
        ):
            self._pictured, self._kinds = (kit, board, view), b""
            self._picture = self._picture if self._picture.size == view.size else Surface(view.size)
        (columns, rows), size, width = self.camera.visible(), kit.size, self.camera.grid.width
        lefts = [board.x - view.x + x * size for x in columns]
        drawn: dict[bytes, Rect] = {}
        for y in rows:
            row = slice(y * width + columns.start, y * width + columns.stop)
            line, top = kinds[row], board.y - view.y + y * size
            if line == self._kinds[row]:
                continue
            if line in drawn:
                self._picture.blit(self._picture, (0, top), drawn[line])
                continue
            placed = zip(line, lefts, strict=True)
            self._picture.fblits([(kit[kind], (left, top)) for kind, left in placed])
            if top >= 0:
                drawn[line] = Rect(0, top, view.width, size)
        self._kinds = kinds

    def _spread(
        self, origin: Cell, cells: Cells, pace: float, longest: float, flash: str | None
    ) -> None:
        """Lift covers outward from a cell, at `pace` seconds a cell, in at most `longest`."""
        grid, seen = self.camera.grid, cells & self.camera.in_sight()
        if 0 < seen.bit_count() <= _MOST_ANIMATED:
            distances = {cell: grid.distance(origin, cell) ** 0.5 for cell in members(seen)}
            pace = min(pace, longest / (max(distances.values()) or 1))
            self._lifting += [
                _Lifting(cell, self._seconds + distance * pace, flash)
                for cell, distance in distances.items()
                if flash or distance
            ]

    def _draw_lifting(self, surface: Surface, kit: Tiles) -> None:
        fading = kit[tiles.COVERED].copy()
        for cell, at, flash in self._lifting:
            age, rect = self._seconds - at, self.camera.rect(cell)
            if age < 0:
                surface.blit(kit[tiles.COVERED], rect)
            elif flash:
                growth = round(6 * age / _FLASH_SECONDS) / 6  # in steps, so that discs are reused
                radius = round(kit.size * (0.4 + 0.5 * growth)) + 1
                burst = images.disc(radius, kit.colours[flash]).copy()
                burst.set_alpha(round(220 * (1 - age / _FLASH_SECONDS)))
                images.stamp(surface, burst, rect.center)
            elif age < _FADE_SECONDS:
                fading.set_alpha(round(255 * (1 - age / _FADE_SECONDS)))
                surface.blit(fading, rect)
