"""From the mouse, the keyboard and the gamepad to commands, and to the camera."""

from collections.abc import Callable
from math import dist

from pygame import Vector2

from engine.shell.context import Context
from engine.shell.events import Click, Input, Key, MouseButton, Move, Wheel
from engine.shell.events import Point as Pixel
from games.minesweeper.commands import OUTSIDE, Action, Point, centre
from games.minesweeper.grid import Cell, has, members
from games.minesweeper.state import State
from scenes.minesweeper import actions, preferences
from scenes.minesweeper.camera import Camera

_PRESS = {"left": Action.LEFT_DOWN, "right": Action.RIGHT_DOWN, "middle": Action.MIDDLE_DOWN}
_RELEASE = {"left": Action.LEFT_UP, "right": Action.RIGHT_UP, "middle": Action.MIDDLE_UP}
_LONG_PRESS_SECONDS = 0.35
_LEAP = 5
"""How many cells an arrow key goes with Shift."""


class MinesweeperControls:
    def __init__(
        self, context: Context, state: State, camera: Camera, send: Callable[..., None]
    ) -> None:
        """`send(action, *values)` gives a command its time and passes it to the rules."""
        self._context, self._state, self._camera, self._pass_on = context, state, camera, send
        grid, marked = state.board.grid, state.marked
        middle = grid.height // 2 * grid.width + grid.width // 2
        self.cursor: Cell = (
            state.moves[-1].cell if state.moves else middle if marked is None else marked
        )
        camera.look_at(Vector2(grid.place(self.cursor)))
        self.shows_cursor = self._context.keys.on_gamepad
        self._keys_follow_pointer = False
        """Whether keys, and not clicks, last acted on the cell under the pointer."""
        self.pixel: Pixel = (-1, -1)
        self._sent: Point = OUTSIDE
        self._habits = (state.left_chords, state.question_marks)
        self._dragged_from: Pixel | None = None
        self._held_cell: Cell | None = None
        """The covered cell that a long press is under way on."""
        self._held_seconds = 0.0
        buttons: tuple[MouseButton, ...] = ("left", "right", "middle")
        self._roles = {button: button for button in buttons if getattr(state.mouse, button)}
        """Each held button, and the one that it stands for."""

    @property
    def target(self) -> Cell | None:
        """What a key acts on: the cursor or the cell under the pointer, whichever moved last."""
        return self.cursor if self.shows_cursor else self._camera.cell(self.pixel)

    @property
    def ringed(self) -> Cell | None:
        """The target, for as long as the player acts with keys."""
        return self.target if self.shows_cursor or self._keys_follow_pointer else None

    @property
    def hovered(self) -> Cell | None:
        return None if self.shows_cursor else self.target

    @property
    def _is_first_cell_safe(self) -> bool:
        state = self._state
        return state.board.is_untouched and (not state.board.mines or state.marked == self.cursor)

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

    def update(self, seconds: float) -> None:
        """Called once a frame, to turn a long press into a flag."""
        if self._held_cell is None or self._held_cell != self._camera.cell(self.pixel):
            self._held_cell = None
            return
        self._held_seconds += seconds
        if self._held_seconds >= _LONG_PRESS_SECONDS:
            self.let_go()
            self._send(Action.FLAG, self._camera.point(self.pixel))

    def let_go(self) -> None:
        """Release every button off the board, so that a pause ends in no surprise."""
        if list(self._roles.values()) == ["left"]:  # made a chord, it is not counted as a click
            self._send(Action.RIGHT_DOWN, OUTSIDE)
            self._send(Action.RIGHT_UP, OUTSIDE)
        while self._roles:
            self._send(_RELEASE[self._roles.popitem()[1]], OUTSIDE)
        self._dragged_from = self._held_cell = None

    def _move(self, pixel: Pixel) -> None:
        before, self.pixel, camera = self.pixel, pixel, self._camera
        if pixel != before and (cell := camera.cell(pixel)) is not None:
            self.cursor, self.shows_cursor = cell, False
        if self._dragged_from and "middle" not in self._roles:
            camera.pan((before[0] - pixel[0], before[1] - pixel[1]))
        elif self._dragged_from and dist(pixel, self._dragged_from) > camera.size:
            self._send(_RELEASE[self._roles.pop("middle")], OUTSIDE)  # a drag, and no chord
        elif camera.point(pixel) != self._sent:
            self._send(Action.MOVE, camera.point(pixel))

    def _click(self, click: Click) -> None:
        camera, self.pixel, self._held_cell = self._camera, click.pos, None
        if click.button == "middle":
            self._dragged_from = click.pos if click.down and camera.can_zoom else None
        if not click.down and click.button in self._roles:
            self._flag_around(camera.cell(click.pos))
            self._send(_RELEASE[self._roles.pop(click.button)], camera.point(click.pos))
        elif click.down and camera.area.collidepoint(click.pos) and not self._state.is_over:
            cell = camera.cell(click.pos)
            self.shows_cursor = self._keys_follow_pointer = False
            self.cursor = self.cursor if cell is None else cell
            role = self._roles[click.button] = self._role(click.button, cell)
            self._send(_PRESS[role], camera.point(click.pos))
            self._begin_long_press(cell)

    def _begin_long_press(self, cell: Cell | None) -> None:
        board, is_alone = self._state.board, list(self._roles.values()) == ["left"]
        can_flag = cell is not None and has(board.covered, cell) and not board.is_untouched
        if is_alone and can_flag and preferences.LONG_PRESS.is_on(self._context):
            self._held_cell, self._held_seconds = cell, 0

    def _flag_around(self, cell: Cell | None) -> None:
        """Flag a number's covered neighbours, if they must all be mines and the player wants it."""
        board = self._state.board
        if (
            cell is None
            or not board.shown[cell]
            or not preferences.FLAG_AROUND.is_on(self._context)
        ):
            return
        covered = board.grid.around(cell) & board.covered
        if covered.bit_count() == board.shown[cell]:
            # The first of a question mark's two presses takes it off.
            for each in members(covered & board.questions) + members(covered & ~board.flags):
                self._send(Action.FLAG, centre(board.grid, each))

    def _role(self, button: MouseButton, cell: Cell | None) -> MouseButton:
        """Swapped, one button still starts the game and chords, where there is nothing to flag."""
        if button == "middle" or not preferences.SWAPPED.is_on(self._context):
            return button
        if button == "right":
            return "right" if "left" in self._roles.values() else "left"
        board = self._state.board
        can_flag = not board.is_untouched and cell is not None and has(board.covered, cell)
        return "right" if can_flag or "left" in self._roles.values() else "left"

    def _key(self, key: Key) -> None:
        action = self._context.keys.action(key, actions.ACTIONS)
        if action is None or self._state.is_over:
            return
        target = self.target
        x, y = self._camera.grid.place(self.cursor if target is None else target)
        if action in actions.STEPS:
            (dx, dy), reach = actions.STEPS[action], _LEAP**key.shift
            self._point_at(self._camera.cell_nearest(x + dx * reach, y + dy * reach), Action.MOVE)
        elif action in (actions.OPEN, actions.FLAG) and key.pressed:
            deed = Action.OPEN if action == actions.OPEN else Action.FLAG
            self._flag_around(target)
            if target is not None and not self.shows_cursor:
                self._keys_follow_pointer = True
                self._send(deed, self._camera.point(self.pixel))
            elif target is not None or self._is_first_cell_safe:
                self._point_at(self.cursor, deed)
            else:  # nothing is lit, so the press only shows where the cursor is
                self._point_at(self._camera.cell_nearest(x, y), Action.MOVE)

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


class ViewControls:
    """For a board that is only looked at: the wheel and the keys zoom, and any button drags."""

    def __init__(self, context: Context, camera: Camera) -> None:
        self._context, self._camera = context, camera
        self._held_at: Pixel | None = None
        self.has_dragged = False

    def handle(self, event: Input) -> None:
        camera = self._camera
        if isinstance(event, Wheel):
            camera.zoom(event.up, event.pos)
        elif isinstance(event, Click):
            is_held = event.down and camera.view.collidepoint(event.pos)
            self._held_at = event.pos if is_held else None
        elif isinstance(event, Move) and self._held_at:
            camera.pan((self._held_at[0] - event.pos[0], self._held_at[1] - event.pos[1]))
            self._held_at, self.has_dragged = event.pos, True
        for action, steps in ((actions.ZOOM_IN, 1), (actions.ZOOM_OUT, -1)):
            if self._context.keys.pressed(event, action):
                camera.zoom(steps)
