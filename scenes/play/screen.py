"""The screen that a game is played in: it shows a session, and feeds it input."""

from collections.abc import Callable
from functools import partial

from engine.session import AnySession, Session
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input, Interrupted, Key, Move, Stick
from engine.shell.job import Job
from engine.shell.keymap import Action
from engine.shell.scene import Home, Push, Replace
from engine.store.entry import Entry
from engine.ticker import SECOND
from engine.widgets import Column, Screen, Widget
from games.protocol import Command, Seat
from scenes import actions, places, starting
from scenes.cabinet import AnyCabinet
from scenes.play import banners
from scenes.play.autosave import Autosave
from scenes.play.celebration import Celebration
from scenes.play.countdown import Countdown
from scenes.play.fair_play import FairPlay
from scenes.play.giving_up import GiveUpQuestion, cost_of_giving_up
from scenes.play.hints import Hints
from scenes.play.input_guard import InputGuard
from scenes.play.loading import Loading
from scenes.play.menu import PauseMenu
from scenes.play.owner import Owner
from scenes.play.results import ResultsCard
from scenes.play.save_as import SaveAs
from scenes.stage import Policy
from scenes.text import unranked_note

_STALL = 2 * SECOND
"""A moving game that was held up for longer, as by dragging its window, has been paused."""
_EARLY_SAVE_MS = 100
"""A frame without a tick has time to spare, so it takes an autosave that is nearly due."""


class Play(Screen):
    """Implements `scenes.stage.Host`, where its methods are described."""

    policy = Policy()
    autosave_type: type[Autosave] = Autosave
    card_type: type[ResultsCard] = ResultsCard

    def __init__(self, context: Context, cabinet: AnyCabinet, session: AnySession) -> None:
        super().__init__(context)
        self.game, self.cabinet = cabinet.id, cabinet
        self.session, self.run = session, session.run
        self.policy = self.policy.within(self.run)
        self.autosave = self.autosave_type(context, session, may_save=self.policy.may_save)
        self._fair_play, self._guard = FairPlay(context, self.run), InputGuard(context)
        self._countdown = Countdown(context, session)
        self._is_covered = False
        self._hints, self._shows_controls = Hints(context, cabinet), True
        self.card: ResultsCard | None = None
        self._celebration: Celebration | None = None
        self.stage = cabinet.stage(self)
        session.moves_by_itself = self.stage.moves_by_itself
        self._loading = Loading(self.stage.prepare(context.canvas))
        if self.entry:
            self._show_result()

    @property
    def speed(self) -> float:
        return self.session.speed

    @speed.setter
    def speed(self, speed: float) -> None:
        self.session.speed = speed

    @property
    def has_begun(self) -> bool:
        return self.session.has_begun

    @property
    def is_paused(self) -> bool:
        return self.session.is_paused

    @property
    def is_running(self) -> bool:
        return self.session.is_running and self._loading.is_over

    @property
    def blend(self) -> float:
        return self.session.blend

    @property
    def entry(self) -> Entry | None:
        return self.autosave.entry

    @property
    def unranked_note(self) -> str:
        reasons = self.run.unranked if self.policy.may_rank else ()
        return unranked_note(self.context.t, self.cabinet.id, reasons)

    @property
    def pause_note(self) -> str:
        return self._fair_play.pause_note if self.is_paused else ""

    @property
    def is_under_way(self) -> bool:
        return self.stage.is_under_way and not self.autosave.is_finished

    @property
    def can_save(self) -> bool:
        return self.policy.may_save and self.is_under_way

    @property
    def takes_keys(self) -> bool:
        return self.card is not None

    @property
    def is_moving(self) -> bool:
        is_busy = not self._loading.is_over or self.session.countdown > 0 or bool(self._celebration)
        return is_busy or (not self.is_paused and self.stage.is_moving)

    @property
    def keeps_awake(self) -> bool:
        return not (self.is_paused or self.run.is_over)

    @property
    def times_input(self) -> bool:
        return self.stage.times_input and not (self.is_paused or self.run.is_over)

    @property
    def window_size(self) -> tuple[int, int] | None:
        return self.stage.window_size

    def begin(self) -> None:
        if not self.has_begun:
            self.session.begin()
            self.session.keep_time(self.context.devices.age)
            self.refresh()

    def send(self, command: Command, seat: Seat | None = None) -> None:
        self.session.send(self.run.viewer if seat is None else seat, command)

    def unrank(self, reason: str) -> None:
        if self.policy.may_rank:
            self.run.unrank(reason)
            self.refresh()

    def may_unrank(self, reason: str) -> bool:
        is_at_stake = self.policy.may_rank and self.is_under_way
        if is_meant := not is_at_stake or self._fair_play.is_meant(reason):
            self.unrank(reason)
        return is_meant

    def pause(self) -> None:
        if not self.policy.may_pause:
            self.stage.handle(Interrupted())  # so that no key stays held
            return
        if self.session.has_orders and self.is_running and not self.stage.moves_by_itself:
            self._tick()  # a move that was made belongs in the save
        self.session.pause()
        self.refresh()
        if self.can_save:
            self.autosave.save()

    def resume(self) -> None:
        if self.is_paused:
            self.context.devices.spend_click()
            self._fair_play.before_resuming()
            self.session.resume()
            self.refresh()

    def restart(self, new: places.NewGame | None = None) -> None:
        if not self.policy.may_restart:
            return
        if self.can_save and not self.entry and (cost := cost_of_giving_up(self.stage, new)):
            self.pause()
            message = f"{self.context.t(cost)}\n{self.pause_note}".strip()
            agree = partial(self._give_way_to, new)
            self.go(Push(GiveUpQuestion(self.stage, message, agree, self.ui.pointer)))
        else:
            self._give_way_to(new)

    def _give_way_to(self, new: places.NewGame | None) -> None:
        new = new or starting.once_more(self.run, self.session.seats)
        self._commit_name()
        if self.can_save or self._has_passed_a_goal:
            self.autosave.give_up()
        fresh = starting.start(self.context, self.cabinet, new)
        self._hints.keep()
        following = Play(self.context, self.cabinet, Session(fresh, Job))
        following.ui.pointer = self.ui.pointer
        self.go(Replace(following))

    def end(self) -> None:
        """Finish an endless game."""
        if (ending := self.run.game.ending(self.run.options)) is not None:
            self.session.resume(at_once=True)
            self.send(ending)
            self._tick()
            self.refresh()

    def leave(self) -> None:
        self.go(Home(places.Daily() if self.run.daily else None))

    def open_menu(self) -> None:
        self.go(Push(PauseMenu(self)))

    def save_as(self) -> None:
        if self.can_save:
            self.go(Push(SaveAs(self.context, self.cabinet, self.run)))
        elif not self.policy.may_save:
            self.context.toasts.show(self.context.t("play.never-saved"))
        else:
            reason = "problem.finished" if self.autosave.is_finished else "play.nothing-to-save"
            self.context.toasts.show(self.context.t(reason))

    def build(self) -> Widget:
        if not self._loading.is_over:
            return self._loading.build(self.context, self.cabinet.id)
        shows_controls = self._shows_controls and not (
            self.stage.lists_controls or self.window_size
        )
        controls = self._hints.build() if shows_controls else None
        canvas = self.context.canvas
        beneath = controls.wanted_height(canvas, canvas.area.width) if controls else 0
        body = self.stage.build(self.card.build(beneath) if self.card else None)
        return Column(body.sized(grow=1), controls, gap=0)

    def handle(self, event: Input) -> None:
        under = self.root.under(event.pos) if isinstance(event, Click) else ()
        if self._guard.allows(event, under):
            super().handle(event)

    def on_input(self, event: Input) -> None:
        action = self.context.keys.action(event, actions.EVERY_GAME)
        if isinstance(event, Interrupted):
            self.pause()
        elif action and isinstance(event, Key):
            if event.pressed:
                self._act(action)
        elif self._loading.is_over and (not self.is_paused or _is_passive(event)):
            self._hints.note(event)
            self.stage.handle(event)
        elif isinstance(event, Click) or (isinstance(event, Key) and event.intent == "accept"):
            self.resume()

    def begin_frame(self, elapsed: int) -> None:
        self._guard.pass_time(elapsed)
        self._fair_play.pass_time(elapsed)
        if self._loading.is_over:
            self.session.keep_time(elapsed)
        if elapsed > _STALL and self.is_running and self.stage.moves_by_itself:
            self.pause()

    def update(self, elapsed: int) -> None:
        super().update(elapsed)
        if not self._loading.is_over:
            self._loading.work()
            self.refresh()
            return
        was_running, tick = self.is_running, self.run.tick
        for _ in self.session.due_ticks(elapsed):
            self._tick()
        if self._countdown.follow():
            self.refresh()
        if was_running:
            self._keep_safe(has_ticked=self.run.tick != tick)
        self.stage.update(elapsed / SECOND)
        if self._celebration and not self._celebration.goes_on(elapsed):
            self._celebration = None
            self.refresh()

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        if self._celebration and self.card:
            field = self.stage.field.rect.copy()
            if field.contains(card := self.card.root.rect):  # the arena's lies over its field
                field.width = card.left - field.left
            self._celebration.draw(canvas, field, self.card.praise if self.window_size else "")
        if self.session.countdown:
            self._countdown.draw(canvas, self.stage.field.rect)
        elif self.is_paused and self._loading.is_over and not self._is_covered:
            banners.paused(
                self.context, self.stage.field.rect, self.stage.moves_by_itself, self.pause_note
            )

    def enter(self) -> None:
        super().enter()
        self.context.prefer("launcher.game", self.cabinet.id)
        self.context.store.ledger.review_looks(self.run)
        self._is_covered = False

    def cover(self) -> None:
        super().cover()
        self._commit_name()
        self._is_covered = True
        self.pause()

    def close(self) -> None:
        self._commit_name()
        self._hints.keep()
        self.stage.close()
        self.session.close()
        if self.can_save:
            self.session.pause()  # leaving and continuing is a pause like any other
            self.autosave.save_if_sound()
        elif self._has_passed_a_goal:
            self.autosave.give_up()

    @property
    def _has_passed_a_goal(self) -> bool:
        """If so, even a game that is never saved has something to record."""
        return self.is_under_way and any(self.run.game.passed(self.run.state))

    def _act(self, action: Action) -> None:
        pause = self.resume if self.is_paused else self.pause
        handlers: dict[Action, Callable[[], None]] = {
            actions.MENU: self.open_menu,
            actions.PAUSE: pause if self.policy.may_pause else self.open_menu,
            actions.RESTART: self.stage.restart,
            actions.HELP: lambda: self.go(Push(places.Help(self.cabinet.id))),
            actions.MUTE: self._switch_sound,
        }
        handlers[action]()

    def _switch_sound(self) -> None:
        context, muted = self.context, not self.context.settings.muted
        context.store.settings.change(muted=muted)
        text = context.t("play.sound-off" if muted else "play.sound-on")
        context.toasts.show(context.keys.tip(text, actions.MUTE))

    def _keep_safe(self, *, has_ticked: bool) -> None:
        if self.run.is_full and self.policy.may_restart:
            self._give_way_to(None)  # while it is still short enough to be opened again
        elif self.autosave.due_in_ms <= (0 if has_ticked else _EARLY_SAVE_MS) and self.can_save:
            self.autosave.save()

    def _tick(self) -> None:
        self.stage.before_tick()
        events = self.session.step()
        has_changed = self.autosave.record_results()
        self.stage.after_tick(events)
        if has_changed:
            self._show_result()
            feat = self.card.feat if self.card else None
            self._celebration = Celebration(self.context, feat) if feat else None

    def _show_result(self) -> None:
        self._commit_name()
        self.card = None
        if self.entry:
            owner = Owner(self, self.autosave, self.entry)
            self.card = self.card_type(self, self.cabinet, self.stage, owner)
        self._guard.arm(self.ui.pointer if self.entry else None, self._root)
        self.refresh(refocus=True)

    def _commit_name(self) -> None:
        if self.card:
            self.card.owner.commit_name()


def _is_passive(event: Input) -> bool:
    return isinstance(event, Move | Stick) or (isinstance(event, Key | Click) and not event.down)
