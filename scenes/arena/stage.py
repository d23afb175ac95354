"""The arena being played."""

import math
from collections.abc import Iterator, Sequence

from pygame import Rect

from engine.language import clock
from engine.shell import fonts
from engine.shell.canvas import SMALL, STRONG, Canvas
from engine.shell.events import Input, Key
from engine.widgets import Button, Column, Float, Label, Layers, Row, Widget
from games.arena import commands
from games.arena.events import Died, Spawned
from games.arena.geometry import COMPASS
from games.arena.measures import UNIT
from games.arena.options import TICK_RATE, Options
from games.arena.standings import ticks_alive
from games.arena.world import World
from games.arena.zone import zone
from games.protocol import Command, Event
from scenes.arena import actions, sounds
from scenes.arena.controls import ArenaControls
from scenes.arena.hud.overlay import MARGIN
from scenes.arena.picture import HudPicture
from scenes.arena.render import shapes
from scenes.arena.render.aim import Aim
from scenes.arena.summary import summarise
from scenes.arena.text import cause_of_death
from scenes.arena.viewpoint import Viewpoint
from scenes.stage import Host, Stage, Summary

_RESPAWN_DELAY = TICK_RATE // 2  # keys pressed this soon after a death were meant for the fight
_ADVICE_TICKS = 2 * TICK_RATE
_PREPARED_LOOKS = 60


class ArenaStage(Stage[Options, World]):
    def __init__(self, host: Host[Options, World]) -> None:
        super().__init__(host)
        self.viewpoint = Viewpoint(self.context, self.run)
        self.picture = HudPicture(self.viewpoint)
        self.picture.indent = 50
        self.field.is_opaque = True
        self._controls = ArenaControls(self.context.keys)
        self._aim = Aim()
        self._advice, self._advice_ends_at = "", 0

    @property
    def _seat(self) -> int:
        return self.viewpoint.seat

    @property
    def _is_alive(self) -> bool:
        return bool(self.run.state.tally.alive[self._seat])

    def prepare(self, canvas: Canvas) -> Iterator[float]:
        """Draw each skin and flag once now, so that meeting a rival never costs a frame."""
        looks = self.viewpoint.looks[:_PREPARED_LOOKS]
        for done, look in enumerate(looks, 1):
            if look.skin:
                shapes.skin_source(look.skin)
            fonts.render(look.title, canvas.font(SMALL), canvas.theme.text)
            yield done / len(looks)

    def build(self, results: Widget | None) -> Widget:
        t = self.context.t
        if self.host.is_paused:  # a menu may have taken the releases
            self._controls.release()
        menu = Button("", self.host.open_menu, "pause", tip=t("play.menu"))
        layers: list[Widget] = [self.field, Float(menu, 0, 0, pad=MARGIN)]
        if not self._is_alive or self.run.is_over:
            tools = Row(*self.picture.tools(), gap=6, pad=6, panel=True)
            card = self._respawn_card() if results is None else None
            layers.append(Float(Column(card, tools, gap=8), 0.5, 1, pad=MARGIN))
        return Row(Layers(*layers), results and Row(results, pad=10), gap=0)

    def draw(self, canvas: Canvas, area: Rect) -> None:
        self.picture.draw(canvas, area, self.host.blend if self.host.has_begun else 1)
        if self.host.is_running:
            self._draw_aim(canvas)
        if notice := self._notice():
            self._draw_pill(canvas, area, *notice)
        if (note := self.host.unranked_note) and self._is_alive and not self.host.entry:
            corner = area.move(canvas.px(MARGIN), -canvas.px(MARGIN)).bottomleft
            pane = canvas.theme.palette("arena")["pane"]
            canvas.badge(note, SMALL, canvas.theme.muted, fill=pane, bottomleft=corner)

    def handle(self, event: Input) -> None:
        is_meant = self._controls.handle(event)
        if self._is_alive and not self.run.is_over:
            self.picture.handle_zoom(event)
            if is_meant:
                self.host.begin()
            if self._controls.has_taps:
                self._aim.flare()
            return
        self.picture.handle(event)
        is_accept = isinstance(event, Key) and event.intent == "accept"
        if (is_accept or self.context.keys.pressed(event, actions.SPLIT)) and not self.host.entry:
            self._respawn()

    def before_tick(self) -> None:
        for command in self._controls.commands(self.run.state, self._seat, self.viewpoint.lens):
            self.host.send(command)
            self._explain_if_refused(command)

    def after_tick(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Died | Spawned) and event.seat == self._seat:
                self.viewpoint.follow(self._seat)
                self.host.refresh()
        if self.run.is_over:
            self.host.refresh()
        self.picture.after_tick(events)
        sounds.play(self.context.audio, self.run.state, self._seat, events)

    def update(self, seconds: float) -> None:
        self.picture.update(seconds)
        self._aim.advance(seconds)

    @property
    def is_moving(self) -> bool:
        return self.host.is_running or self.picture.is_moving

    def summary(self) -> Summary:
        return summarise(self.host, self.viewpoint)

    def _explain_if_refused(self, command: Command) -> None:
        """A key that does nothing and says nothing seems broken."""
        t, world = self.context.t, self.run.state
        masses, tuning = world.balls.mass[world.rows_of(self._seat)], world.tuning
        if command == commands.SPLIT and masses.max() < tuning.split_mass * UNIT:
            self._advice = t("arena.hud.too-light-to-split", mass=tuning.split_mass)
        elif command == commands.EJECT and masses.max() < tuning.eject_mass * UNIT:
            self._advice = t("arena.hud.too-light-to-eject", mass=tuning.eject_mass)
        else:
            return
        if len(masses) == 1:  # in pieces, the time until they merge matters more
            self._advice_ends_at = world.tick + _ADVICE_TICKS

    def _respawn(self) -> None:
        world = self.run.state
        if world.tick - world.players.died_at[self._seat] >= _RESPAWN_DELAY:
            self.host.send(commands.RESPAWN)

    def _respawn_card(self) -> Widget:
        """Against the clock a death is only a setback, and gets no results panel."""
        t, world, muted = self.context.t, self.run.state, self.context.canvas.theme.muted
        figures = t(
            "arena.end.so-far",
            peak=f"{world.players.peak[self._seat] // UNIT:,}",
            rank=world.players.best_rank[self._seat],
            time=clock(1000 * ticks_alive(world, self._seat) // TICK_RATE),
        )
        text = self.context.keys.tip(t("arena.respawn"), actions.SPLIT)
        return Column(
            Label(cause_of_death(self.viewpoint), STRONG, align="center", wrap=True),
            Label(figures, SMALL, muted, "center", wrap=True),
            Button(text, self._respawn, "restart", kind="primary"),
            gap=8,
            pad=14,
            panel=True,
        ).sized(380)

    def _notice(self) -> tuple[str, bool] | None:
        """The one thing that the player most needs to be told, and whether it is a warning."""
        t, world = self.context.t, self.run.state
        if not self.host.has_begun:
            return t("arena.hud.ready"), False
        if not self._is_alive or world.is_over:
            return None
        rows = world.rows_of(self._seat)
        if (safe := zone(world)) and not safe.holds(world.balls.place[rows]).all():
            return t("arena.hud.outside"), True
        if world.tick < self._advice_ends_at:
            return self._advice, False
        wait = world.balls.merges_at[rows].max() - world.tick
        if len(rows) > 1 and wait > 0:
            return t("arena.hud.merge", seconds=math.ceil(wait / TICK_RATE)), False
        return None

    def _draw_aim(self, canvas: Canvas) -> None:
        """The way that the heaviest ball would split: at the pointer, or the way it last went."""
        if ball := self.picture.largest_ball(self._seat):
            lens, world = self.viewpoint.lens, self.run.state
            heading = self._controls.offset(lens)
            if world.tally.balls[self._seat] > 1:
                heading = lens.pixel(world.tally.centre[self._seat] + heading) - ball[0]
            heading = heading or COMPASS[world.players.direction[self._seat]]
            self._aim.draw(canvas, *ball, heading / abs(heading))

    def _draw_pill(self, canvas: Canvas, area: Rect, text: str, is_warning: bool) -> None:
        theme = canvas.theme
        ink, edge = (theme.danger, theme.danger) if is_warning else (theme.text, theme.line)
        foot = (area.centerx, area.bottom - canvas.px(44))
        canvas.badge(text, STRONG, ink, edge=edge, pad=(16, 6), radius=17, midbottom=foot)
