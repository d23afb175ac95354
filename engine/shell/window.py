"""The window: opening it, remembering its size and mode, and its text input."""

import contextlib
import os
import sys
from collections.abc import Sequence
from typing import TypeAlias

import pygame

from engine.problem import ArcadeError
from engine.shell import images
from engine.shell.canvas import LEAST_UNITS
from engine.store.settings import SettingsFile

Size: TypeAlias = tuple[int, int]

_TITLE_AND_TASK_BARS = 72
_ROOMY_WIDTH = 1000
"""On a low screen, this lets a game put its figures beside the board and not over it."""

_LOSSES = (
    pygame.WINDOWEXPOSED,
    pygame.WINDOWRESTORED,
    pygame.WINDOWSIZECHANGED,
    pygame.WINDOWDISPLAYCHANGED,
    pygame.RENDER_DEVICE_RESET,
)

_HINTS = {
    "SDL_WINDOWS_DPI_SCALING": "1",  # sizes are in points, as on a Mac
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",  # or KDE drops its effects for every window
    "SDL_IME_SHOW_UI": "1",
    "SDL_MAC_CTRL_CLICK_EMULATE_RIGHT_CLICK": "1",
    "SDL_VIDEO_X11_WMCLASS": "hero-arcade",  # pygame would name it after __main__.py
    "SDL_VIDEO_WAYLAND_WMCLASS": "hero-arcade",
}


class Window:
    def __init__(self, settings: SettingsFile) -> None:
        """Raises ArcadeError if there is no display."""
        self._settings = settings
        os.environ |= _HINTS
        try:
            pygame.display.init()
            # With no display SDL falls back on a driver that runs unseen.
            driver = pygame.display.get_driver()
            if driver in ("offscreen", "dummy") and not os.environ.get("SDL_VIDEODRIVER"):
                raise ArcadeError("no-display", cause=f"SDL: {driver}")
            screen = _screen_size()
            self._window = pygame.Window(
                "Hero Arcade",
                first_size(screen, settings.now.window_size),
                resizable=True,
                allow_high_dpi=True,
                maximized=settings.now.maximised,
            )
        except pygame.error as error:
            raise ArcadeError("no-display", cause=error) from error
        self._screen = screen
        self._window.minimum_size = least_size(screen)
        self._window.set_icon(images.icon("logo", 128))
        self.refresh_rate = _refresh_rate(0)
        self.is_minimised = False
        self.has_lost_its_picture = False
        """Whether the system has uncovered or replaced the window's pixels since the last flip."""
        self._is_fullscreen = False
        self._is_maximised = settings.now.maximised
        self._windowed_size = self._window.size
        self.compact_size: Size | None = None
        """The size that a scene has asked for, while the window has it."""
        self._typing_at: pygame.Rect | None = None
        pygame.key.stop_text_input()
        pygame.key.set_repeat(350, 45)

    @property
    def surface(self) -> pygame.Surface:
        return self._window.get_surface()

    @property
    def density(self) -> float:
        """Pixels to a point."""
        return self.surface.width / self._window.size[0]

    def resize(self, size: Size) -> None:
        self._window.size = size

    def notice(self, event: pygame.Event) -> None:
        self.has_lost_its_picture |= event.type in _LOSSES
        match event.type:
            case pygame.WINDOWMINIMIZED:
                self.is_minimised = True
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED:
                self.is_minimised = False
                self._is_maximised = event.type == pygame.WINDOWMAXIMIZED
            case pygame.WINDOWDISPLAYCHANGED:
                self.refresh_rate = _refresh_rate(event.display_index)
            case pygame.WINDOWFOCUSGAINED if self._typing_at is None:
                # Windows turns an input method off only for the window that has the focus.
                pygame.key.stop_text_input()

    def follow(self, title: str, typing_at: pygame.Rect | None) -> None:
        """Keep up with the settings and the scene."""
        if self._window.title != title:
            self._window.title = title
        if self._settings.now.fullscreen != self._is_fullscreen:
            self._is_fullscreen = not self._is_fullscreen
            if self._is_fullscreen:
                self._note_size()
                self._window.set_fullscreen(desktop=True)
            else:
                self._window.set_windowed()
        if typing_at == self._typing_at:
            return
        if typing_at is None:
            pygame.key.stop_text_input()
        else:
            pygame.key.set_text_input_rect([round(side / self.density) for side in typing_at])
            if self._typing_at is None:
                pygame.key.start_text_input()
        self._typing_at = typing_at and typing_at.copy()

    def keep_awake(self, awake: bool) -> None:
        if pygame.display.get_allow_screensaver() == awake:
            pygame.display.set_allow_screensaver(not awake)

    def fit_scene(self, size: Size | None) -> None:
        """Take the size that a scene asks for, or else go back to the player's own."""
        if self._is_fullscreen or self._is_maximised:
            size = None
        if size == self.compact_size:
            return
        if not self._is_fullscreen:
            self._note_size()
        self.compact_size = size
        if size:
            across, down = _room_on(self._screen)
            size = min(size[0], across), min(size[1], down)
        self._window.minimum_size = size or least_size(self._screen)
        if not (self._is_fullscreen or self._is_maximised):
            self._window.size = size or self._windowed_size

    def alert(self, message: str) -> None:
        """A message box of the system's, for when our own screens cannot be trusted."""
        with contextlib.suppress(pygame.error):  # not every driver has one
            pygame.display.message_box(self._window.title, message, "error", self._window)

    def flip(self, changed: Sequence[pygame.Rect]) -> None:
        """Show these parts of the surface."""
        self.has_lost_its_picture = False
        if self.surface.get_rect() in changed:
            self._window.flip()
        elif changed:
            from engine.shell import sdl  # not needed for the first frame

            sdl.update_window(self._window, changed)

    def close(self) -> None:
        if not self._is_fullscreen:
            self._note_size()
        self._settings.change(window_size=self._windowed_size, maximised=self._is_maximised)
        self._window.destroy()

    def _note_size(self) -> None:
        if not (self._is_maximised or self.compact_size):
            width, height = self._window.size
            least = self._window.minimum_size  # which a tiling window manager ignores
            self._windowed_size = (max(width, least[0]), max(height, least[1]))


def least_size(screen: Size) -> Size:
    """A pixel for each layout unit, unless the screen has no room for so many."""
    (width, height), (across, down) = LEAST_UNITS, _room_on(screen)
    scale = min(1, across / width, down / height)
    return round(width * scale), round(height * scale)


def first_size(screen: Size, last: Size | None) -> Size:
    """The size that the window had last time, or most of the screen, but never more than fits."""
    tall = round(screen[1] * 0.84)
    width, height = last or (max(tall * 8 // 5, _ROOMY_WIDTH), tall)
    room, least = _room_on(screen), least_size(screen)
    return max(min(width, room[0]), least[0]), max(min(height, room[1]), least[1])


def _screen_size() -> Size:
    """In points, like the window's. On Windows, pygame gives it in pixels."""
    if sys.platform == "win32" and pygame.display.get_driver() == "windows":
        from engine.shell import sdl

        return sdl.screen_size()
    return pygame.display.get_desktop_sizes()[0]


def _room_on(screen: Size) -> Size:
    return screen[0], screen[1] - _TITLE_AND_TASK_BARS


def _refresh_rate(display: int) -> int:
    rates = pygame.display.get_desktop_refresh_rates()
    return (rates[display] if display < len(rates) else 0) or 60
