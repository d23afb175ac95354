"""From the mouse, the keyboard and the gamepad to commands, and to the camera."""

from collections.abc import Callable
from math import dist

from pygame import Vector2

from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, MouseButton, Move, Wheel
from engine.shell.events import Point as Pixel
from games.minesweeper.commands import OUTSIDE, Action, Point, centre
from games.minesweeper.grid import Cell, has
from games.minesweeper.state import State
from scenes.minesweeper import actions, preferences
from scenes.minesweeper.camera import Camera

_PRESS = {"left": Action.LEFT_DOWN, "right": Action.RIGHT_DOWN, "middle": Action.MIDDLE_DOWN}
_RELEASE = {"left": Action.LEFT_UP, "right": Action.RIGHT_UP, "middle": Action.MIDDLE_UP}
_LEAP = 5
"""How many cells an arrow key goes with Shift."""


class MinesweeperControls:
    def __init__(
        self, context: Context, state: State, camera: Camera, send: Callable[..., None]
    ) -> None:
        """`send(action, *values)` gives a command its time and passes it to the rules."""
        self._context, self._state, self._camera, self._pass_on = context, state, camera, send
        grid, marked = state.board.grid, state.options.marked
        middle = grid.height // 2 * grid.width + grid.width // 2
        self.cursor: Cell = (
            state.moves[-1].cell if state.moves else middle if marked is None else marked
        )
        camera.look_at(Vector2(grid.place(self.cursor)))
        self.shows_cursor = self._context.keys.on_gamepad
        self.pixel: Pixel = (-1, -1)
        self._sent: Point = OUTSIDE
        self._habits = (state.left_chords, state.question_marks)
        self._dragged_from: Pixel | None = None
        buttons: tuple[MouseButton, ...] = ("left", "right", "middle")
        self._roles = {button: button for button in buttons if getattr(state.mouse, button)}
        """Each held button, and the one that it stands for."""

    def handle(self, event: Input) -> None:
        match event:
            case Move():
                self._move(event.pos)
            case Click():
                self._click(event)
            case Wheel():
                self._camera.zoom(event.up, event.pos)
                self._camera.pan((event.right * 2 * self._camera.size, 0))
            case Key(down=True):
                self._key(event)

    def let_go(self) -> None:
        """Release every button off the board, so that a pause ends in no surprise."""
        while self._roles:
            self._send(_RELEASE[self._roles.popitem()[1]], OUTSIDE)
        self._dragged_from = None

    def _move(self, pixel: Pixel) -> None:
        before, self.pixel, camera = self.pixel, pixel, self._camera
        if self._dragged_from and "middle" not in self._roles:
            camera.pan((before[0] - pixel[0], before[1] - pixel[1]))
        elif self._dragged_from and dist(pixel, self._dragged_from) > camera.size:
            self._send(_RELEASE[self._roles.pop("middle")], OUTSIDE)  # a drag, and no chord
        elif camera.point(pixel) != self._sent:
            self._send(Action.MOVE, camera.point(pixel))

    def _click(self, click: Click) -> None:
        camera, self.pixel = self._camera, click.pos
        if click.button == "middle":
            self._dragged_from = click.pos if click.down and camera.can_zoom else None
        if not click.down and click.button in self._roles:
            self._send(_RELEASE[self._roles.pop(click.button)], camera.point(click.pos))
        elif click.down and camera.area.collidepoint(click.pos) and not self._state.is_over:
            cell, self.shows_cursor = camera.cell(click.pos), False
            self.cursor = self.cursor if cell is None else cell
            role = self._roles[click.button] = self._role(click.button, cell)
            self._send(_PRESS[role], camera.point(click.pos))

    def _role(self, button: MouseButton, cell: Cell | None) -> MouseButton:
        """Swapped, one button still starts the game and chords, where there is nothing to flag."""
        if button == "middle" or not preferences.SWAPPED.is_on(self._context):
            return button
        if button == "right":
            return "right" if "left" in self._roles.values() else "left"
        can_flag = self._state.moves and cell is not None and has(self._state.board.covered, cell)
        return "right" if can_flag or "left" in self._roles.values() else "left"

    def _key(self, key: Key) -> None:
        action, grid = self._context.keys.action(key, actions.ACTIONS), self._camera.grid
        if action is None or self._state.is_over:
            return
        if action in actions.STEPS:
            (x, y), (dx, dy), reach = (
                grid.place(self.cursor),
                actions.STEPS[action],
                _LEAP**key.shift,
            )
            x = min(max(x + dx * reach, 0), grid.width - 1)
            y = min(max(y + dy * reach, 0), grid.height - 1)
            self._point_at(y * grid.width + x, Action.MOVE)
        elif action in (actions.OPEN, actions.FLAG) and key.pressed:
            self._point_at(self.cursor, Action.OPEN if action == actions.OPEN else Action.FLAG)

    def _point_at(self, cell: Cell, action: Action) -> None:
        self.cursor, self.shows_cursor = cell, True
        self._camera.reveal(cell)
        self._send(action, centre(self._camera.grid, cell))

    def _send(self, action: Action, point: Point) -> None:
        if self._state.is_over:
            return
        context = self._context
        chords = preferences.LEFT_CHORD.is_on(context) or preferences.SWAPPED.is_on(context)
        habits = (chords, preferences.QUESTION_MARKS.is_on(context))
        if habits != self._habits and action is not Action.MOVE:
            self._habits = habits
            self._pass_on(Action.HABITS, *map(int, habits))
        self._sent = point
        self._pass_on(action, *point)
