"""The calls of SDL's that pygame lacks for a window with high DPI."""

import ctypes
import sys
from collections.abc import Sequence

import pygame

# Both names lead to the library that pygame has loaded. Outside Windows, its file's name varies,
# but its functions can be found through any module that is linked with it.
_SDL = ctypes.CDLL("SDL2.dll" if sys.platform == "win32" else pygame.window.__file__)
_SDL.SDL_GetWindowFromID.restype = ctypes.c_void_p


def screen_size() -> tuple[int, int]:
    bounds = (ctypes.c_int * 4)()
    _SDL.SDL_GetDisplayBounds(0, bounds)
    return bounds[2], bounds[3]


def update_window(window: pygame.Window, areas: Sequence[pygame.Rect]) -> None:
    """As `Window.flip`, for parts of the window. At 4K a whole flip takes longer than drawing."""
    handle = ctypes.c_void_p(_SDL.SDL_GetWindowFromID(window.id))
    rects = (ctypes.c_int * (4 * len(areas)))(*(side for area in areas for side in area))
    # It fails only if the window has just been resized, and then a whole frame follows.
    _SDL.SDL_UpdateWindowSurfaceRects(handle, rects, len(areas))
