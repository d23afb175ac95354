"""The one loop: input, update and draw, at a steady pace."""

import signal
import sys
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import date
from pathlib import Path
from typing import Protocol

import pygame

from engine import performance
from engine.problem import ArcadeError
from engine.shell import desktop
from engine.shell.context import Context
from engine.shell.events import Click, Dropped, Input, Interrupted, Key
from engine.shell.gamepads import PAD_NAMES, Gamepads
from engine.shell.input import FULL_SCREEN, KEY_NAMES, KEYPAD
from engine.shell.job import Job
from engine.shell.scene import Home, Place, Push, Quit, Route, Scene, Stack
from engine.shell.window import Window
from engine.store.crash import write_log
from engine.ticker import SECOND

_FADE_TIME = SECOND // 4
"""How long a still scene is redrawn after input, which lets the widgets' fades finish."""
_STILL_RATE = 60
_MINIMISED_RATE = 10
_LISTENING_STEP = SECOND // 2000


class Opener(Protocol):
    """Where a file leads, whichever way it comes in. Raises ArcadeError if it leads nowhere."""

    def files(self, paths: Sequence[Path]) -> Route: ...

    def pasted(self, text: str) -> Route: ...

    def invitation(self, text: str) -> Route | None:
        """The way into a room, if the text holds one."""

    def dialog(self) -> Route: ...


class App:
    def __init__(
        self,
        window: Window,
        context: Context,
        open_place: Callable[[Place], Scene],
        opener: Opener,
        if_unwritten: Place,
    ) -> None:
        """`if_unwritten` is where quitting leads while the disk has not taken everything."""
        self.window = window
        self.context = context
        self.stack = Stack(context, open_place)
        self._opener, self._if_unwritten = opener, if_unwritten
        self._gamepads = Gamepads()
        self._heard: list[tuple[pygame.Event, int]] = []
        """What came while the loop waited for this frame, each with how long before it."""
        self._since_change = 0
        self._has_drawn = False
        self._must_stop = False
        performance.favour_frames()
        performance.keep_freed_memory()
        context.keys.check({*KEY_NAMES.values(), *PAD_NAMES})
        context.fit(window.surface)

    def run(self) -> int:
        """Play until the player quits. Returns the exit status."""
        for name in ("SIGINT", "SIGTERM", "SIGHUP"):
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), self._stop)
        try:
            while self.stack.scenes:
                try:
                    self._loop()
                except Exception as error:
                    if not self._recover(error):
                        return 1
            return 0
        finally:
            self.close()

    def close(self) -> None:
        self.stack.follow(Quit())
        self.window.close()

    def frame(self, elapsed: int) -> None:
        """Everything that happens in one frame, `elapsed` nanoseconds after the last."""
        self.advance(elapsed)
        if self.stack.scenes and not self.window.is_minimised:
            self._draw()

    def advance(self, elapsed: int) -> None:
        """A frame's input and updates."""
        self._advance(elapsed)
        # A signal may mean that the computer is shutting down, with nobody there to answer.
        store = self.context.store
        if not (self.stack.scenes or self._must_stop) and store.writer.try_again():
            store.notices.clear()  # that screen gives the cause
            self.stack.follow(Push(self._if_unwritten))

    def _advance(self, elapsed: int) -> None:
        context = self.context
        self._since_change += elapsed
        context.devices.pass_time(elapsed / SECOND)
        events, self._heard = self._heard + [(event, 0) for event in self._new_events()], []
        toast = context.toasts.showing
        if self._fit() or events:
            self._since_change = 0
        is_closing = any(event.type in (pygame.QUIT, pygame.WINDOWCLOSE) for event, _ in events)
        self.stack.scenes[-1].begin_frame(elapsed)
        dropped: list[Path] = []
        for event in self._inputs(events, elapsed):
            if isinstance(event, Dropped):
                dropped.append(event.path)
            else:
                self._dispatch(event)
            if not self.stack.scenes:
                return
        if dropped:
            self._open(lambda: self._opener.files(dropped))
        if is_closing or self._must_stop:
            self.stack.follow(Quit())
            return

        self.window.keep_awake(self.stack.scenes[-1].keeps_awake and not self.window.is_minimised)
        if not self.window.is_minimised:
            was_moving = self.stack.scenes[-1].is_moving
            self.stack.update(elapsed)
            if self.stack.follow_routes() or was_moving != self.stack.scenes[-1].is_moving:
                self._since_change = 0
            while context.store.notices:
                context.warn(context.store.notices.popleft())
            context.toasts.update(elapsed / SECOND)
            if toast != context.toasts.showing:
                self._since_change = 0

    def _new_events(self) -> list[pygame.Event]:
        """Drops are fetched apart: pygame fails on one that is not UTF-8, and loses the rest."""
        try:
            drops = pygame.event.get((pygame.DROPFILE, pygame.DROPTEXT))
        except (SystemError, UnicodeDecodeError):
            drops = []
            self.context.warn(ArcadeError("open.bad-name"))
            self._since_change = 0
        return pygame.event.get(pump=False) + drops

    def _loop(self) -> None:
        # On Windows before Python 3.13, time.monotonic moves in steps of 15.6 ms.
        last = now = deadline = time.perf_counter_ns()
        while self.stack.scenes:
            self.frame(now - last)
            last = now
            # A deadline, since Clock.tick rounds to whole milliseconds and so misses its rate.
            deadline = max(deadline + SECOND // self._rate(), now)
            now = self._wait_until(deadline)

    def _wait_until(self, deadline: int) -> int:
        """Returns the time. An event has no time of its own, so for a timed scene it asks often."""
        listens = bool(self.stack.scenes) and self.stack.scenes[-1].times_input
        heard: list[tuple[pygame.Event, int]] = []
        while (left := deadline - (now := time.perf_counter_ns())) > 0:
            if listens:
                heard += ((event, now) for event in self._new_events())
            time.sleep((min(left, _LISTENING_STEP) if listens else left) / SECOND)
        self._heard = [(event, now - came) for event, came in heard]
        return now

    def _rate(self) -> int:
        if self.window.is_minimised:
            return _MINIMISED_RATE
        rate = self.context.settings.frame_limit or self.window.refresh_rate
        if not self.stack.scenes or self._since_change <= _FADE_TIME:
            return rate
        scene = self.stack.scenes[-1]
        return min(rate, (scene.frame_rate or rate) if scene.is_moving else _STILL_RATE)

    def _inputs(self, events: list[tuple[pygame.Event, int]], elapsed: int) -> Iterator[Input]:
        devices, keys = self.context.devices, self.context.keys
        for event, age in events:
            devices.age = age
            self.window.notice(event)
            # In play the keypad is a fourth player's, whether or not Num Lock is on.
            is_in_play = not all(scene.takes_keys for scene in self.stack.scenes[-1:])
            bound = keys.rebound | KEYPAD if is_in_play else keys.rebound
            yield from devices.translate(event, self.window.density, bound)
            yield from self._gamepads.translate(event)
        devices.age = 0
        yield from self._gamepads.repeats(elapsed / SECOND)

    def _dispatch(self, event: Input) -> None:
        context = self.context
        self._since_change = 0
        if isinstance(event, Key | Click) and event.down:
            context.keys.on_gamepad = isinstance(event, Key) and event.pad is not None
        if isinstance(event, Interrupted) and event.unplugged:
            context.keys.on_gamepad = False
            context.toasts.show(context.t("play.unplugged"))
        match event:
            case Key(pressed=True) if event.name == FULL_SCREEN:
                context.store.settings.change(fullscreen=not context.settings.fullscreen)
            case Key(name="ctrl+v", pressed=True) if way_in := self._pasted_invitation():
                self._open(lambda: way_in)
            case Key(name="ctrl+v") if self.stack.scenes[-1].takes_paste:
                self.stack.scenes[-1].handle(event)
            case Key(name="ctrl+v", pressed=True) if self.stack.scenes[-1].typing_at is None:
                self._open(lambda: self._opener.pasted(desktop.clipboard_text()))
            case Key(name="ctrl+v", pressed=True) if route := self._pasted_board():
                self._open(lambda: route)
            case Key(name="ctrl+o", pressed=True):
                self._open(self._opener.dialog)
            case Click(down=True) if context.toasts.dismiss_at(event.pos):
                pass
            case _:
                self.stack.scenes[-1].handle(event)
                if self.stack.follow_routes() and isinstance(event, Click):
                    context.devices.spend_click()

    def _pasted_invitation(self) -> Route | None:
        return self._opener.invitation(desktop.clipboard_text())

    def _pasted_board(self) -> Route | None:
        """A field holds one line, so a board of several is not meant for it."""
        text = desktop.clipboard_text()
        try:
            return self._opener.pasted(text) if "\n" in text.strip() else None
        except ArcadeError:
            return None

    def _open(self, find_route: Callable[[], Route]) -> None:
        try:
            route = find_route()
        except ArcadeError as error:
            self.context.warn(error)
        else:  # a game is saved first, so that whatever would replace it knows how it stands
            self.stack.scenes[-1].handle(Interrupted())
            self.stack.follow(route)

    def _draw(self) -> None:
        context, scene = self.context, self.stack.scenes[-1]
        if self._fit() or scene.is_stale or context.canvas.redraw.is_unfinished:
            self._since_change = 0
        self.window.follow(context.t("common.title"), scene.typing_at)
        self.window.fit_scene(scene.window_size)
        if self._fit():  # full screen or a scene's own size has come or gone
            self._since_change = 0
        if self._since_change > _FADE_TIME and not scene.is_moving:
            return
        if self.window.has_lost_its_picture:
            context.canvas.redraw.take_surface()
        self.window.flip(context.canvas.redraw.frame(self._describe))
        if not self._has_drawn:  # devices can be slow to open, so they wait for the first frame
            self._has_drawn = True
            self._gamepads.start()
            Job(lambda _: context.t.date(date.today()))  # loads Babel before a screen waits for it
            if not context.audio.start() and not context.settings.muted:
                context.toasts.show(context.t.explain(ArcadeError("no-audio")))

    def _describe(self) -> None:
        self.stack.draw(self.context.canvas)
        self.context.toasts.draw(self.context.canvas, self.stack.scenes[-1].toast_area)

    def _fit(self) -> bool:
        """Returns whether screens must be laid out again."""
        has_changed = self.context.fit(self.window.surface)
        if has_changed and self.window.compact_size:
            self.context.canvas.scale = self.window.density
        return has_changed

    def _recover(self, error: Exception) -> bool:
        """Tell the player, and go back to the first scene unless that is the one at fault."""
        problem = write_log(self.context.store.folder, error)
        message = self.context.t.explain(problem)
        print(message, file=sys.stderr)
        can_go_on = len(self.stack.scenes) > 1
        self.stack.follow(Home() if can_go_on else Quit())
        if can_go_on:
            self.context.warn(problem)
        else:
            self.window.alert(message)
        return can_go_on

    def _stop(self, number: int, _: object) -> None:
        if self._must_stop and number == signal.SIGINT:  # the frame is stuck, as in a bot's loop
            raise KeyboardInterrupt
        self._must_stop = True
