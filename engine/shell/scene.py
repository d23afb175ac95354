"""Scenes, the routes between them, and the stack that they stand on."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import NamedTuple, TypeAlias

import pygame

from engine.problem import ArcadeError
from engine.shell import images
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Input


class Place:
    """A request to open a scene. With one, a scene can lead to another without importing it."""


class Push(NamedTuple):
    to: "Place | Scene"


class Replace(NamedTuple):
    to: "Place | Scene"


class Pop:
    pass


class Home(NamedTuple):
    """Close every scene but the first, and perhaps go on from there.

    If a dialog stands in the way, it opens over the present scene, so that Cancel returns there.
    """

    to: "Place | Scene | None" = None


class Quit:
    pass


Route: TypeAlias = Push | Replace | Pop | Home | Quit


class Scene(ABC):
    is_overlay = False
    """Whether the scene below shows through, dimmed and still."""
    takes_paste = False
    """Whether Ctrl+V is the scene's own key, and does not open what is on the clipboard."""
    frame_rate: int | None = None
    """Set by a scene whose own motion does not need the display's full rate."""
    goes_on_covered = False
    """Whether it lives on others' time. The topmost such scene gets `update_covered`."""

    def __init__(self, context: Context) -> None:
        self.context = context
        self.routes: list[Route] = []

    def go(self, route: Route) -> None:
        self.routes.append(route)

    @property
    def is_moving(self) -> bool:
        """A still scene is drawn only after input."""
        return False

    @property
    def takes_keys(self) -> bool:
        """False while the keys belong to a game."""
        return True

    @property
    def keeps_awake(self) -> bool:
        """Whether the screen saver must wait. It sees neither a gamepad nor someone watching."""
        return False

    @property
    def times_input(self) -> bool:
        """Whether it needs `Devices.age`, which costs a little CPU between frames."""
        return False

    @property
    def is_stale(self) -> bool:
        """Whether it has changed by itself since it was last drawn."""
        return False

    @property
    def typing_at(self) -> pygame.Rect | None:
        """Where text is being typed. Anywhere else, an input method would swallow the keys."""
        return None

    @property
    def window_size(self) -> tuple[int, int] | None:
        """In layout units, for a scene that the window should fit closely while it is on top."""
        return None

    @property
    def toast_area(self) -> pygame.Rect | None:
        """For a game that cannot wait: messages are small, stand in it, and let clicks through."""
        return None

    @abstractmethod
    def handle(self, event: Input) -> None: ...

    @abstractmethod
    def draw(self, canvas: Canvas) -> None: ...

    def begin_frame(self, elapsed: int) -> None:
        """Called before the frame's input, so that a clock is up to date when input is timed."""

    def update(self, elapsed: int) -> None:
        """Called once a frame, after the input, with the nanoseconds since the last call."""

    def update_covered(self, elapsed: int) -> None:
        """In place of `begin_frame` and `update`, while another scene is on top."""

    def enter(self) -> None:
        """The scene has come to the top, for the first time or again."""

    def cover(self) -> None:
        """Another scene is about to go on top of this one."""

    def close(self) -> None:
        """The scene is leaving the stack, perhaps because the program is ending."""


class Stack:
    def __init__(self, context: Context, open_place: Callable[[Place], Scene]) -> None:
        self._context = context
        self._open_place = open_place
        self._scenes: list[Scene] = []
        self._backdrop: tuple[Canvas, pygame.Surface] | None = None

    @property
    def scenes(self) -> Sequence[Scene]:
        return self._scenes

    def update(self, elapsed: int) -> None:
        top = self._scenes[-1]
        live = next((scene for scene in reversed(self._scenes) if scene.goes_on_covered), top)
        if live is not top:
            live.update_covered(elapsed)
        top.update(elapsed)

    def follow_routes(self) -> bool:
        """Go where the scenes have asked to. Returns whether any had."""
        followed = False
        while asking := next((scene for scene in reversed(self._scenes) if scene.routes), None):
            self.follow(asking.routes.pop(0))
            followed = True
        return followed

    def follow(self, *routes: Route) -> None:
        """Only the scene that ends up on top is entered."""
        top = self._scenes[-1] if self._scenes else None
        for route in routes:
            try:
                self._follow(route)
            except ArcadeError as error:
                self._context.warn(error)
        self._backdrop = None
        if self._scenes and self._scenes[-1] is not top:
            self._scenes[-1].enter()

    def draw(self, canvas: Canvas) -> None:
        top = self._scenes[-1]
        if top.is_overlay and self._backdrop and self._backdrop[0] is canvas:
            canvas.blit(self._backdrop[1], (0, 0))
        elif top.is_overlay:
            next(scene for scene in reversed(self._scenes) if not scene.is_overlay).draw(canvas)
            images.veil(canvas.surface, canvas.theme.ground, 205)
            if not canvas.redraw.is_unfinished:
                self._backdrop = (canvas, canvas.surface.copy())
        top.draw(canvas)

    def _follow(self, route: Route) -> None:
        # Opened first, so that a place that cannot be opened changes nothing.
        to = getattr(route, "to", None)
        scene = self._open_place(to) if isinstance(to, Place) else to
        height = len(self._scenes)
        kept = {Push: height, Replace: height - 1, Pop: max(height - 1, 1), Home: 1, Quit: 0}
        if scene is not None and scene.is_overlay:
            kept[Home] = height
        while len(self._scenes) > kept[type(route)]:
            self._scenes.pop().close()
        if scene is not None:
            if self._scenes:
                self._scenes[-1].cover()
            self._scenes.append(scene)
