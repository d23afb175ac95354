"""The screen that a game is played in. It owns time: starting, ticking, pausing and finishing."""

import time
from collections.abc import Callable
from enum import Enum, auto
from math import ceil

from engine.run import AnyRun
from engine.shell import sounds
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Interrupted, Key, Move, Stick, Typed
from engine.shell.keymap import Action
from engine.shell.scene import Home, Push, Replace
from engine.store.results import Entry
from engine.ticker import SECOND, Ticker
from engine.widgets import Column, Screen, Widget
from games.protocol import Command, Order, Seat
from scenes import actions, places, starting
from scenes.cabinet import AnyCabinet
from scenes.play import banners
from scenes.play.keeper import Keeper
from scenes.play.menu import PauseMenu
from scenes.play.results import ResultsPanel
from scenes.play.save_as import SaveAs
from scenes.wording import unranked_note

_BEAT = SECOND * 2 // 5
_DEAF = SECOND * 2 // 5
"""How long a finished game ignores keys, which were meant for the game."""
_WORK_SLICE = 0.012
_EARLY_SAVE_MS = 100
"""A frame without a tick has time to spare, so it takes an autosave that is nearly due."""


class Phase(Enum):
    WAITING = auto()
    PLAYING = auto()
    PAUSED = auto()
    COUNTDOWN = auto()


class Play(Screen):
    """Implements `scenes.stage.Host`, where its methods are described."""

    needs_steady_frames = True

    def __init__(self, context: Context, cabinet: AnyCabinet, run: AnyRun) -> None:
        super().__init__(context)
        self.game, self.cabinet, self.run = cabinet.id, cabinet, run
        self.speed: float = 1
        self.keeper = Keeper(context, run)
        self._phase = Phase.WAITING if not run.tick else Phase.PAUSED
        self._ticker = Ticker(run.game.rules.tick_rate)
        self._orders: list[Order] = []
        self._clock = run.clock_ms * 1_000_000
        self._countdown = self._deaf = 0
        self._is_covered = False
        self._shows_controls = not context.preference(f"{cabinet.id}.played", False)
        self._panel: ResultsPanel | None = None
        self.stage = cabinet.stage(self)
        self._preparing = self.stage.prepare(context.canvas)
        self._loaded: float | None = 0
        self._prepare()
        if self.entry:
            self._phase = Phase.PLAYING
            self._show_result()

    @property
    def has_begun(self) -> bool:
        return self._phase is not Phase.WAITING

    @property
    def is_paused(self) -> bool:
        return self._phase is Phase.PAUSED

    @property
    def is_running(self) -> bool:
        return self._phase is Phase.PLAYING and self._loaded is None and not self.run.is_over

    @property
    def blend(self) -> float:
        return 1 if self.run.is_over else self._ticker.blend

    @property
    def entry(self) -> Entry | None:
        return self.keeper.entry

    @property
    def unranked_note(self) -> str:
        return unranked_note(self.context.t, self.cabinet.id, self.run.unranked)

    @property
    def can_save(self) -> bool:
        return self.stage.is_under_way and not self.keeper.is_finished

    @property
    def takes_keys(self) -> bool:
        return self._panel is not None

    @property
    def is_moving(self) -> bool:
        is_busy = self._loaded is not None or self._phase is Phase.COUNTDOWN
        return is_busy or (not self.is_paused and self.stage.is_moving)

    def begin(self) -> None:
        if self._phase is Phase.WAITING:
            self.context.prefer(f"{self.cabinet.id}.played", True)
            self._turn(Phase.PLAYING)

    def send(self, command: Command, seat: Seat = 0) -> None:
        self._orders.append((seat, command))

    def unrank(self, reason: str) -> None:
        self.run.unrank(reason)
        self.refresh()

    def pause(self) -> None:
        if self._orders and self.is_running and not self.stage.moves_by_itself:
            self._tick()  # a move that was made belongs in the save
        if self._phase in (Phase.PLAYING, Phase.COUNTDOWN) and not self.entry:
            self._turn(Phase.PAUSED)
        if self.can_save:
            self.keeper.autosave()

    def resume(self) -> None:
        if self.is_paused:
            self.context.devices.spend_click()
            self._countdown = 3 * _BEAT + 1
            self._turn(Phase.COUNTDOWN if self.stage.moves_by_itself else Phase.PLAYING)

    def restart(self, new: places.NewGame | None = None) -> None:
        same = places.NewGame(self.cabinet.id, options=self.run.options, daily=self.run.daily)
        if self.can_save:
            self.keeper.give_up()
        run = starting.start(self.context, self.cabinet, new or same)
        self.go(Replace(Play(self.context, self.cabinet, run)))

    def end(self) -> None:
        """Finish an endless game."""
        if (ending := self.run.game.ending(self.run.options)) is not None:
            self._turn(Phase.PLAYING)
            self.send(ending)
            self._tick()

    def leave(self) -> None:
        self.go(Home(places.Daily() if self.run.daily else None))

    def open_menu(self) -> None:
        self.go(Push(PauseMenu(self)))

    def save_as(self) -> None:
        if self.can_save:
            self.go(Push(SaveAs(self.context, self.cabinet, self.run)))
        else:
            reason = "problem.finished" if self.keeper.is_finished else "play.nothing-to-save"
            self.context.toasts.show(self.context.t(reason))

    def meant(self, action: Action) -> Action:
        """A gamepad's restart button says Back, and must not cost the day's one attempt."""
        is_at_stake = "daily" in self.run.unranked and self.can_save
        is_back = action == actions.RESTART and self.context.keys.on_gamepad
        return actions.MENU if is_back and is_at_stake else action

    def build(self) -> Widget:
        if self._loaded is not None:
            return banners.loading(self.context, self.cabinet, lambda: self._loaded or 0)
        body = self.stage.build(self._panel.build() if self._panel else None).sized(grow=1)
        shows_controls = self._shows_controls and not self._panel
        controls = banners.controls(self.context, self.cabinet) if shows_controls else None
        return Column(body, controls, gap=0)

    def handle(self, event: Input) -> None:
        is_press = isinstance(event, Typed) or (isinstance(event, Key | Click) and event.down)
        if self._deaf > 0 and is_press and not self.context.keys.pressed(event, actions.RESTART):
            panel = self._panel
            if not isinstance(event, Click) or (panel and panel.rect.collidepoint(event.pos)):
                return
        super().handle(event)

    def on_input(self, event: Input) -> None:
        action = self.context.keys.action(event, actions.EVERY_GAME)
        if isinstance(event, Interrupted):
            self.pause()
        elif action and isinstance(event, Key):
            if event.pressed:
                self._act(self.meant(action))
        elif self._loaded is None and (not self.is_paused or _is_passive(event)):
            self.stage.handle(event)
        elif isinstance(event, Click) or (isinstance(event, Key) and event.intent == "accept"):
            self.resume()

    def begin_frame(self, elapsed: int) -> None:
        self._deaf -= elapsed
        if self.is_running:
            self._clock += elapsed
            self.run.clock_ms = self._clock // 1_000_000

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if self._loaded is not None:
            self._prepare()
            return
        if self._phase is Phase.COUNTDOWN:
            self._count_down(min(elapsed, _BEAT))
        elif self.is_running:
            self._play(elapsed)
        elif self._orders and self.run.is_over:
            self._tick()
        self.stage.update(elapsed / SECOND)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._phase is Phase.COUNTDOWN:
            banners.countdown(canvas, self.stage.field.rect, ceil(self._countdown / _BEAT))
        elif self.is_paused and self._loaded is None and not self._is_covered:
            banners.paused(self.context, self.stage.field.rect, self.stage.moves_by_itself)

    def enter(self) -> None:
        super().enter()
        self.context.prefer("launcher.game", self.cabinet.id)
        self._is_covered = False

    def cover(self) -> None:
        super().cover()
        self._is_covered = True
        self.pause()

    def close(self) -> None:
        self.stage.close()
        if self.can_save:
            self.keeper.save_if_sound()

    def _act(self, action: Action) -> None:
        deeds: dict[Action, Callable[[], None]] = {
            actions.MENU: self.open_menu,
            actions.PAUSE: self.resume if self.is_paused else self.pause,
            actions.RESTART: self.stage.restart,
            actions.HELP: lambda: self.go(Push(places.Help(self.cabinet.id))),
            actions.MUTE: self._switch_sound,
        }
        deeds[action]()

    def _switch_sound(self) -> None:
        context, muted = self.context, not self.context.settings.muted
        context.store.settings.change(muted=muted)
        text = context.t("play.sound-off" if muted else "play.sound-on")
        context.toasts.show(context.keys.tip(text, actions.MUTE))

    def _turn(self, phase: Phase) -> None:
        self._phase = phase
        self.refresh()

    def _prepare(self) -> None:
        until = time.perf_counter() + _WORK_SLICE
        while self._loaded is not None and time.perf_counter() < until:
            self._loaded = next(self._preparing, None)
        self.refresh()

    def _count_down(self, elapsed: int) -> None:
        before = ceil(self._countdown / _BEAT)
        self._countdown -= max(elapsed, 1)
        if self._countdown <= 0:
            self.context.audio.play(sounds.GO)
            self._turn(Phase.PLAYING)
        elif ceil(self._countdown / _BEAT) != before:
            self.context.audio.play(sounds.COUNT)

    def _play(self, elapsed: int) -> None:
        eager = bool(self._orders) and not self.stage.moves_by_itself
        until = time.perf_counter() + _WORK_SLICE
        ticks = self._ticker.advance(elapsed, speed=self.speed, eager=eager)
        for _ in range(ticks):
            self._tick()
            if not self.is_running or (self.speed > 1 and time.perf_counter() > until):
                break
        if self.run.is_full:
            self.restart()  # while it is still short enough to be opened again
        elif self.keeper.due_in_ms <= (0 if ticks else _EARLY_SAVE_MS) and self.can_save:
            self.keeper.autosave()

    def _tick(self) -> None:
        self.stage.before_tick()
        orders, self._orders = self._orders, []
        self.keeper.is_mid_tick = True
        events = self.run.step(orders)
        self.keeper.is_mid_tick = False
        has_changed = self.keeper.notice_result()
        self.stage.after_tick(events)
        if has_changed:
            self._show_result()

    def _show_result(self) -> None:
        self._panel = (
            ResultsPanel(self, self.cabinet, self.stage, self.entry) if self.entry else None
        )
        self._deaf = _DEAF if self.entry else 0
        self.refresh(refocus=True)


def _is_passive(event: Input) -> bool:
    return isinstance(event, Move | Stick) or (isinstance(event, Key | Click) and not event.down)
