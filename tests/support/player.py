"""Plays the whole program through pygame's event queue, on a clock of its own."""

import os
import time
from unittest import mock

import pygame

from engine.cli.windowed import assemble
from engine.net import discovery
from engine.shell.input import KEY_NAMES
from engine.store.store import Store
from engine.ticker import SECOND
from engine.widgets import Button, Choice, Toggle
from tests.support.catalogs import only

os.environ["HERO_ARCADE_LISTEN"] = "127.0.0.1"  # the tools' tours and the monkey stay on loopback

SCANCODES = {name: code for code, name in KEY_NAMES.items()}
BUTTONS = {"left": 1, "middle": 2, "right": 3}


# As on a network without multicast: discovery is tried only inside network namespaces.
discovery.Zeroconf = mock.Mock(side_effect=OSError)


def no_desktop():
    """Keeps the program away from the system's file manager and file dialogs."""
    return mock.patch.multiple(
        "engine.shell.desktop", _start=lambda command: False, ask_for_path=file_dialog(None)
    )


def file_dialog(answer, done=True):
    """In place of `desktop.ask_for_path`."""
    return mock.Mock(return_value=mock.Mock(done=done, result=lambda: answer))


class Player:
    def __init__(self, folder, *first, games, size=(800, 600), language="en", fps=60, **settings):
        """Open the arcade with these games, at the launcher or at the places in `first`."""
        catalog, cabinets = only(*games)
        self.store = Store(folder, catalog)
        self.store.settings.change(window_size=size, **{"muted": True} | settings)
        self.app = assemble(self.store, language, *first, cabinets=cabinets)
        self.context = self.app.context
        self.fps = fps
        self._is_closed = False
        pygame.event.clear()
        self.resize(size)
        self.frames(1 + len(games))

    @property
    def scene(self):
        return self.app.stack.scenes[-1]

    @property
    def run(self):
        return self.scene.run

    def close(self):
        """Close the window as a player would, and wait for everything to be written."""
        if not self._is_closed:
            self._is_closed = True
            if self.app.stack.scenes:
                self.post(pygame.QUIT)
                self.frames()
            self.app.close()
            self.store.close()

    def frames(self, count=1):
        for _ in range(count):
            self.app.frame(SECOND // self.fps)

    def wait(self, seconds):
        """Let time pass, drawing only the last frame, which is much faster."""
        for _ in range(round(seconds * self.fps) - 1):
            self.app.advance(SECOND // self.fps)
        self.frames()

    def until(self, condition, seconds=60):
        """Let time pass until something is so. A background job is given real time too."""
        give_up = time.monotonic() + 120  # Windows is slow to start a child process
        frames = 0
        while not condition():
            frames += 1
            if frames > seconds * self.fps:
                assert time.monotonic() < give_up, "it never happened"
                time.sleep(0.005)
            self.app.advance(SECOND // self.fps)
        self.frames()

    def post(self, kind, **fields):
        pygame.event.post(pygame.Event(kind, **fields))

    def key(self, name, down, mod=0):
        """Queue half a key press. A name such as `pad-a` is a button of the first gamepad."""
        if name.startswith("pad-"):
            self.pad(name, down)
        else:
            kind = pygame.KEYDOWN if down else pygame.KEYUP
            self.post(
                kind, scancode=SCANCODES[name], key=ord(name) if len(name) == 1 else 0, mod=mod
            )

    def pad(self, name, down, instance=0):
        name = name.removeprefix("pad-")
        name = {"lb": "leftshoulder", "rb": "rightshoulder"}.get(name, name)
        name = f"dpad_{name}" if name in ("up", "down", "left", "right") else name
        button = getattr(pygame, f"CONTROLLER_BUTTON_{name.upper()}")
        kind = pygame.CONTROLLERBUTTONDOWN if down else pygame.CONTROLLERBUTTONUP
        self.post(kind, instance_id=instance, button=button)

    def press(self, *names, mod=0):
        """Press and release each key, all within one frame."""
        for name in names:
            self.key(name, True, mod)
            self.key(name, False, mod)
        self.frames()

    def type(self, text):
        self.post(pygame.TEXTINPUT, text=text)
        self.frames()

    def move(self, pos):
        self.post(pygame.MOUSEMOTION, pos=pos)

    def button(self, pos, down, button="left"):
        kind = pygame.MOUSEBUTTONDOWN if down else pygame.MOUSEBUTTONUP
        self.post(kind, pos=pos, button=BUTTONS[button])

    def click(self, pos, button="left"):
        self.move(pos)
        self.button(pos, True, button)
        self.button(pos, False, button)
        self.frames()

    def scroll(self, up, right=0):
        """Queue whole notches of the wheel."""
        self.post(pygame.MOUSEWHEEL, y=up, x=right)

    def drop(self, path):
        self.post(pygame.DROPFILE, file=str(path))
        self.frames()

    def paste(self, text):
        pygame.scrap.put_text(text)
        self.press("v", mod=pygame.KMOD_LCTRL)

    def choose(self, key, **values):
        """Click the button, switch or option that shows a text, given by its key."""
        text = self.context.t(key, **values)
        for widget in self.scene.root.walk():
            if isinstance(widget, Button | Toggle) and widget.interactive:
                if text in (widget.name, widget.tip, getattr(widget, "text", None)):
                    return self.click(self._reveal(widget).center)
            elif isinstance(widget, Choice) and text in widget.options.values():
                return self._pick(widget, text)
        raise AssertionError(f"nothing to click says {text!r}: {self.texts()}")

    def pick(self, name):
        """Click the widget of this name, such as the tile `way campaign` or `map reef`."""
        named = [widget for widget in self.scene.root.walk() if widget.name == name]
        assert named, f"nothing is named {name!r}: {self.texts()}"
        self.click(self._reveal(named[0]).center)

    def set(self, key, text):
        """Choose a value, by its text, on the form's line for an option."""
        control = next(widget for widget in self.scene.root.walk() if widget.name == key)
        if isinstance(control, Choice):
            return self._pick(control, text)
        self.pick(key)
        self.press("end", *["backspace"] * 8)
        return self.type(text)

    def resize(self, size):
        self.app.window.resize(size)
        self.frames()

    def drawn(self):
        """Every piece of text on the screen, with whether it fits and what lies behind it."""
        canvas = self.context.canvas
        self.app.stack.draw(canvas)  # so that the scene under a dialog is already a backdrop
        canvas.audit = []
        self.app.stack.draw(canvas)
        self.context.toasts.draw(canvas, self.scene.toast_area)
        drawn, canvas.audit = canvas.audit, None
        return drawn

    def texts(self):
        return [drawn.text for drawn in self.drawn()]

    def sees(self, key, **values):
        return any(self.context.t(key, **values) in text for text in self.texts())

    def screenshot(self, path):
        self.drawn()
        pygame.image.save(self.context.canvas.surface, path)

    def _reveal(self, widget):
        """Tab to a widget that is scrolled out of sight."""
        place = list(self.scene.root.walk()).index(widget)
        for _ in range(80):
            widget = list(self.scene.root.walk())[place]
            if widget in self.scene.root.under(widget.rect.center):
                break
            self.press("tab")
        return widget.rect

    def _pick(self, choice, text):
        """Click an option, or the arrow that steps towards it."""
        place, rect = list(self.scene.root.walk()).index(choice), self._reveal(choice)
        choice, names = list(self.scene.root.walk())[place], list(choice.options.values())
        if choice.segments:
            return self.click(choice.segments[names.index(text)].center)
        for _ in range((names.index(text) - list(choice.options).index(choice.value)) % len(names)):
            self.click((rect.right - 10, rect.centery))
        return None
