"""The window: opening it, remembering its size and mode, and its text input."""

import contextlib
import os

import pygame

from engine.problem import ArcadeError
from engine.shell import images
from engine.store.settings import SettingsFile

SMALLEST = (800, 600)

_HINTS = {
    "SDL_WINDOWS_DPI_AWARENESS": "permonitorv2",
    "SDL_IME_SHOW_UI": "1",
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
            self._window = pygame.Window(
                "Hero Arcade",
                self._first_size(),
                resizable=True,
                allow_high_dpi=True,
                maximized=settings.now.maximised,
            )
        except pygame.error as error:
            raise ArcadeError("no-display", cause=error) from error
        self._window.minimum_size = SMALLEST
        self._window.set_icon(images.icon("logo", 128))
        self.refresh_rate = max(pygame.display.get_desktop_refresh_rates(), default=0) or 60
        self.is_minimised = False
        self._is_fullscreen = False
        self._is_maximised = settings.now.maximised
        self._windowed_size = self._window.size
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

    def resize(self, size: tuple[int, int]) -> None:
        self._window.size = size

    def notice(self, event: pygame.Event) -> None:
        match event.type:
            case pygame.WINDOWMINIMIZED:
                self.is_minimised = True
            case pygame.WINDOWMAXIMIZED | pygame.WINDOWRESTORED:
                self.is_minimised = False
                self._is_maximised = event.type == pygame.WINDOWMAXIMIZED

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

    def alert(self, message: str) -> None:
        """A message box of the system's, for when our own screens cannot be trusted."""
        with contextlib.suppress(pygame.error):  # not every driver has one
            pygame.display.message_box(self._window.title, message, "error", self._window)

    def flip(self) -> None:
        self._window.flip()

    def close(self) -> None:
        if not self._is_fullscreen:
            self._note_size()
        self._settings.change(window_size=self._windowed_size, maximised=self._is_maximised)
        self._window.destroy()

    def _note_size(self) -> None:
        if not self._is_maximised:
            width, height = self._window.size
            self._windowed_size = (max(width, SMALLEST[0]), max(height, SMALLEST[1]))

    def _first_size(self) -> tuple[int, int]:
        across, down = pygame.display.get_desktop_sizes()[0]
        tall = round(down * 0.84)  # clear of a title bar and a task bar
        width, height = self._settings.now.window_size or (tall * 8 // 5, tall)
        return max(min(width, across), SMALLEST[0]), max(min(height, down), SMALLEST[1])
