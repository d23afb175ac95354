"""One person's part of the window: their view, their controls and what they are told."""

import math
from collections.abc import Sequence
from functools import partial

from pygame import Rect

from engine.language import clock
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.events import Input, Key, Move
from engine.widgets import Button, Column, Float, Label, Row, Widget
from games.arena import commands
from games.arena.events import Died, Spawned
from games.arena.geometry import COMPASS
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE, Options
from games.arena.signals import Call
from games.arena.standings import ranks, ticks_alive
from games.arena.world import World
from games.arena.zone import zone
from games.protocol import Command, Event, Seat
from scenes.arena import actions
from scenes.arena.controls import ArenaControls
from scenes.arena.forecast import Forecast, unforeseen
from scenes.arena.hud.overlay import MARGIN
from scenes.arena.hud.panes import Kept, badge
from scenes.arena.last_seconds import LastSeconds
from scenes.arena.picture import HudPicture
from scenes.arena.render.aim import Aim
from scenes.arena.render.signals import icon_of
from scenes.arena.text import cause_of_death, drill_hint, keys_of
from scenes.arena.viewpoint import Viewpoint
from scenes.stage import Host

_RESPAWN_DELAY = TICK_RATE // 2  # keys pressed this soon after a death were meant for the fight
_ADVICE_TICKS = 2 * TICK_RATE


class Viewport:
    def __init__(self, host: Host[Options, World], seat: Seat, layout: actions.Layout) -> None:
        self._host, self._context, self._layout = host, host.context, layout
        self.seat = seat
        self.viewpoint = Viewpoint(host.context, host.run, seat)
        self.viewpoint.shows_name = not self._is_alone
        self.picture = HudPicture(self.viewpoint)
        self.controls = ArenaControls(host.context, layout, is_remote=host.session.is_remote)
        self.last_seconds = LastSeconds(self.picture)
        self._forecast, self._aim = Forecast(seat), Aim()
        self._advice, self._advice_ends_at = "", 0
        self._notice_picture = Kept()
        self._bar: Widget | None = None

    @property
    def is_playing(self) -> bool:
        world = self._world
        is_seated = self.seat in self._host.session.seats
        return is_seated and bool(world.tally.alive[self.seat]) and not world.is_over

    @property
    def is_moving(self) -> bool:
        return self.picture.is_moving or self.last_seconds.is_showing

    @property
    def _world(self) -> World:
        return self._host.run.state

    @property
    def _is_alone(self) -> bool:
        return self._layout == actions.ALONE

    def build(self, *, has_results: bool) -> Widget:
        """A team's signals, or what is offered to someone who is not playing."""
        self._bar = None
        if self.is_playing:
            return self._signal_buttons() if self._world.options.teams else Column()
        is_out = self.seat in self._host.session.seats and not self._world.is_over
        card = self._death_card() if is_out and not has_results else None
        is_showing = self.last_seconds.is_showing
        tools = [*self.picture.tools()] * (not is_showing and not self._world.options.drill)
        if self.last_seconds.is_offered:
            key = "arena.hud.back-to-game" if is_showing else actions.LAST_SECONDS.id
            text, icon = self._context.t(key), "close" if is_showing else "film"
            tip = self._context.keys.tip(text, actions.LAST_SECONDS)
            again = Button(text, self.last_seconds.toggle, icon, tip=tip, style=CAPTION)
            tools.append(again.sized(height=34))
        bar = Row(*tools, gap=6, pad=6, panel=True) if tools and self._is_alone else None
        self._bar = bar
        return Float(Column(None if is_showing else card, bar, gap=8), 0.5, 1, pad=MARGIN)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        if self.last_seconds.is_showing:
            self.last_seconds.draw(canvas, area)
            return
        session = self._host.session
        blend = self._host.blend if self._host.has_begun else 1
        if session.is_remote and self.is_playing:
            ahead = blend + session.lead
            self.viewpoint.stand_in = self._forecast.world(self._world, session.unconfirmed, ahead)
        self.picture.hud.bar = self._bar.rect if self._bar else Rect()
        self.picture.draw(canvas, area, blend)
        with canvas.clipped(area):
            if self._host.is_running and self.is_playing:
                self._draw_aim(canvas)
            self._draw_notice(canvas, area)
        self.viewpoint.stand_in = None

    def uncover_threats(self, buttons: Sequence[Rect]) -> None:
        """Last of all, since buttons are drawn over the field."""
        if self.is_playing:
            self.picture.uncover_threats([*buttons, self.picture.hud.bar])

    def handle(self, event: Input) -> None:
        is_meant = self.controls.handle(event)
        if self._world.options.drill and not self._host.has_begun:
            # There is a hint to read and an aim to take, so only a press starts it, and no more.
            is_meant &= not isinstance(event, Move)
            self.controls.forget_taps()
        if is_meant:
            self._host.begin()
        if self.is_playing:
            if self.controls.owns(event):
                self.picture.handle_zoom(event)
            if self.controls.has_taps:
                self._aim.flare()
            return
        if self._is_alone:
            self.picture.handle(event)
            if self._context.keys.pressed(event, actions.LAST_SECONDS):
                self.last_seconds.toggle()
        is_accept = self._is_alone and isinstance(event, Key) and event.intent == "accept"
        if (is_accept or self.controls.is_split_key(event)) and not self._host.entry:
            self._respawn()

    def before_tick(self) -> None:
        if self.seat in self._host.session.seats:
            lens = self.viewpoint.lens
            for command in self.controls.commands(self._world, self.seat, lens, self._steering()):
                self._host.send(command, self.seat)
                self._explain_if_refused(command)

    def after_tick(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Died | Spawned) and event.seat == self.viewpoint.own:
                self.viewpoint.follow(self.seat)
        if self._is_alone and self.viewpoint.own is not None:
            self.last_seconds.record(events)
        is_ahead = self._host.session.is_remote and self.is_playing
        self.picture.after_tick(unforeseen(events, self.seat) if is_ahead else events)

    def update(self, seconds: float) -> None:
        self.picture.update(seconds)
        self.last_seconds.update(seconds)
        self._forecast.advance(seconds)
        self._aim.advance(seconds)

    def _signal_buttons(self) -> Widget:
        """Beside another player there is room only for their icons and keys."""
        t, keys, buttons = self._context.t, self._context.keys, []
        layout = actions.ALONE if keys.on_gamepad else self._layout
        for call, action, named in zip(Call, layout.signals, actions.SIGNALS, strict=True):
            name = t(named.id)
            text = keys.tip(name, action) if self._is_alone else keys.label(action)
            send = partial(self.controls.signal, call)
            button = Button(text, send, icon_of(call), tip=name, style=CAPTION)
            button.focusable = False  # Space and Enter belong to the game
            buttons.append(button.sized(height=30))
        self._bar = row = Row(*buttons, gap=6)
        return Float(row, 0.5 if self._is_alone else 0, 1, pad=MARGIN)

    def _steering(self) -> Command:
        """The last steer that was sent, which the game may not have played yet."""
        for _, command in reversed(self._host.session.unconfirmed):
            if command[0] == commands.STEER:
                return command
        players = self._world.players
        return commands.STEER, int(players.direction[self.seat]), int(players.reach[self.seat])

    def _explain_if_refused(self, command: Command) -> None:
        """A key that does nothing and says nothing seems broken."""
        t, world = self._context.t, self._world
        masses, tuning = world.balls.mass[world.rows_of(self.seat)], world.tuning
        if command == commands.SPLIT and masses.max() < tuning.split_mass * UNIT:
            self._advice = t("arena.hud.too-light-to-split", mass=tuning.split_mass)
        elif command == commands.EJECT and masses.max() < tuning.eject_mass * UNIT:
            self._advice = t("arena.hud.too-light-to-eject", mass=tuning.eject_mass)
        else:
            return
        if len(masses) == 1:  # in pieces, the time until they merge matters more
            self._advice_ends_at = world.tick + _ADVICE_TICKS

    def _respawn(self) -> None:
        world = self._world
        is_due = world.tick - world.players.died_at[self.seat] >= _RESPAWN_DELAY
        if is_due and self.seat in self._host.session.seats and not world.is_over:
            self._host.send(commands.RESPAWN, self.seat)

    def _death_card(self) -> Widget:
        """For a death that gets no results panel: against the clock, or while a friend plays on."""
        t, world, muted = self._context.t, self._world, self._context.canvas.theme.muted
        figures = t(
            "arena.end.so-far",
            peak=f"{world.players.peak[self.seat] // UNIT:,}",
            rank=world.players.best_rank[self.seat],
            time=clock(1000 * ticks_alive(world, self.seat) // TICK_RATE),
        )
        text = self._context.keys.tip(t("arena.respawn"), self._layout.split)
        last: Widget = Button(text, self._respawn, "restart", kind="primary")
        if world.options.mode == "royale":
            place = t("arena.end.place", place=ranks(world)[self.seat], players=len(world.players))
            last = Label(place, STRONG, align="center")
        return Column(
            Label(cause_of_death(self.viewpoint), STRONG, align="center", wrap=True),
            Label(figures, SMALL, muted, "center", wrap=True),
            last,
            gap=8,
            pad=14,
            panel=True,
        ).sized(380)

    def _notice(self) -> tuple[str, bool] | None:
        """The one thing that the player most needs to be told, and whether it is a warning."""
        t, world = self._context.t, self._world
        if (drill := world.options.drill) and self.is_playing:
            ready = "" if self._host.has_begun else "\n" + t("arena.drills.ready")
            return drill_hint(self._context, drill.name) + ready, False
        if not self._host.has_begun:
            text = t("arena.hud.ready") if self._is_alone else keys_of(self._context, self._layout)
            return text, False
        if not self.is_playing:
            return None
        rows = world.rows_of(self.seat)
        if (safe := zone(world)) and not safe.holds(world.balls.place[rows]).all():
            return t("arena.hud.outside"), True
        if world.tick < self._advice_ends_at:
            return self._advice, False
        wait = world.balls.merges_at[rows].max() - world.tick
        if len(rows) > 1 and wait > 0:
            return t("arena.hud.merge", seconds=math.ceil(wait / TICK_RATE)), False
        return None

    def _draw_notice(self, canvas: Canvas, area: Rect) -> None:
        if notice := self._notice():
            (text, is_warning), theme = notice, canvas.theme
            lift = MARGIN if self._world.options.drill else 44 if self._is_alone else 140
            most = (min(area.width - canvas.px(2 * MARGIN), canvas.px(500)), canvas.px(240))
            make = badge(
                text,
                STRONG,
                theme.danger if is_warning else theme.text,
                edge=theme.danger if is_warning else theme.line,
                pad=(16, 6),
                radius=17,
                wrap=True,
            )
            foot = (area.centerx, area.bottom - canvas.px(lift))
            box = self._notice_picture.draw(canvas, notice, most, make, midbottom=foot)
            if self._host.has_begun:  # until then, nothing can creep up
                self.picture.uncover_threats([box])

    def _draw_aim(self, canvas: Canvas) -> None:
        """The way that the heaviest ball would split: at the pointer, or the way it last went."""
        if ball := self.picture.largest_ball(self.seat):
            lens, world = self.viewpoint.lens, self.viewpoint.world
            heading = self.controls.offset(world, self.seat, lens)
            if world.tally.balls[self.seat] > 1:
                heading = lens.pixel(world.tally.centre[self.seat] + heading) - ball[0]
            heading = heading or COMPASS[world.players.direction[self.seat]]
            self._aim.draw(canvas, *ball, heading / abs(heading))
