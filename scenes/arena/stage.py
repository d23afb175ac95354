"""The arena being played: by one person, by two side by side, or in front of a spectator."""

from collections.abc import Iterator, Sequence
from itertools import pairwise

from pygame import Rect

from engine.shell import fonts
from engine.shell.canvas import SMALL, Canvas
from engine.shell.events import Input, Interrupted
from engine.widgets import Button, Drawing, Float, Layers, Row, Widget
from games.arena import league
from games.arena.options import Options
from games.arena.world import World
from games.protocol import Event
from games.text import printable
from scenes.arena import actions, sounds
from scenes.arena.hud.overlay import MARGIN
from scenes.arena.hud.panes import Kept, badge
from scenes.arena.render import shapes
from scenes.arena.summary import summarise
from scenes.arena.viewport import Viewport
from scenes.stage import RESULTS_WIDTH, Host, Stage, Summary

_PREPARED_LOOKS = 60
_MENU_WIDTH = 50


class ArenaStage(Stage[Options, World]):
    def __init__(self, host: Host[Options, World]) -> None:
        super().__init__(host)
        self.field.is_opaque = True
        seats = host.session.seats or [self.run.viewer]
        layouts = actions.SIDE_BY_SIDE if len(seats) > 1 else [actions.ALONE]
        self.viewports = [Viewport(host, *pair) for pair in zip(seats, layouts, strict=False)]
        self.viewpoint, self.picture = self.viewports[0].viewpoint, self.viewports[0].picture
        self.picture.indent = _MENU_WIDTH
        for other in self.viewports[1:]:  # there is one of each for the whole window
            other.picture.has_podium = False
        if host.session.is_remote and not host.session.seats:
            self.viewpoint.spectate()
        # Each of two players is told their own keys, and a spectator has none.
        self.lists_controls = len(host.session.seats) != 1
        self._has_results, self._note = False, Kept()
        self._going_on = self._what_is_going_on()

    @property
    def stake(self) -> str | None:
        is_at_stake = self.run.mode.is_at_stake and not league.is_friendly(self.run.unranked)
        return "play.give-up-league" if is_at_stake else None

    def prepare(self, canvas: Canvas) -> Iterator[float]:
        """Draw each skin and flag once now, so that meeting a rival never costs a frame."""
        looks = self.viewpoint.looks[:_PREPARED_LOOKS]
        for done, look in enumerate(looks, 1):
            if look.skin:
                shapes.skin_source(look.skin)
            fonts.render(look.title, canvas.font(SMALL), canvas.theme.text)
            yield done / len(looks)

    def build(self, results: Widget | None) -> Widget:
        """The results lie over the field's edge, so that nothing moves when they come."""
        self._has_results = results is not None
        if self.host.is_paused:  # a menu may have taken the releases
            self._release()
        icon = "pause" if self.host.policy.may_pause else "menu"
        menu = Button("", self.host.open_menu, icon, tip=self.context.t("play.menu"))
        offers = [
            Layers(viewport.build(has_results=self._has_results)) for viewport in self.viewports
        ]
        beside = Row(*offers, results and Row(results, pad=MARGIN), gap=0)

        def uncover(canvas: Canvas, area: Rect) -> None:
            for viewport in self.viewports:
                viewport.uncover_threats([menu.rect])

        return Layers(self.field, Float(menu, 0, 0, pad=MARGIN), beside, Drawing(uncover))

    def draw(self, canvas: Canvas, area: Rect) -> None:
        covered = canvas.px(RESULTS_WIDTH + MARGIN) * self._has_results
        self.viewports[-1].picture.covered = covered
        # Pushed aside by the results, the ranking would lie over whoever ate the player.
        killer = self.run.state.players.killer[self.viewpoint.seat]
        shows_killer = self._has_results and self.viewpoint.followed == killer
        self.picture.hud.has_ranking = len(self.viewports) == 1 and not shows_killer
        parts = _side_by_side(area, len(self.viewports))
        for viewport, part in zip(self.viewports, parts, strict=True):
            viewport.draw(canvas, part)
        for part in parts[1:]:
            canvas.surface.fill(canvas.theme.line, (part.x - 1, part.y, canvas.px(2), part.height))
        is_solo = len(self.viewports) == 1
        if (note := self.host.unranked_note) and is_solo and self.viewports[0].is_playing:
            if title := printable(self.run.options.map.title):
                note = f"{title} · {note}"
            corner = area.move(canvas.px(MARGIN), -canvas.px(MARGIN)).bottomleft
            pane = canvas.theme.palette("arena")["pane"]
            make = badge(note, SMALL, canvas.theme.muted, fill=pane)
            most = (area.width, 2 * canvas.font(SMALL).height)
            box = self._note.draw(canvas, note, most, make, bottomleft=corner)
            self.picture.uncover_threats([box])

    def handle(self, event: Input) -> None:
        if isinstance(event, Interrupted):
            self._release()
        for viewport in self.viewports:
            viewport.handle(event)

    def before_tick(self) -> None:
        for viewport in self.viewports:
            viewport.before_tick()

    def after_tick(self, events: Sequence[Event]) -> None:
        for viewport in self.viewports:
            viewport.after_tick(events)
        listeners = [each.seat for each in self.viewports if each.viewpoint.own is not None]
        sounds.play(self.context.audio, self.run.state, listeners, events)

    def update(self, seconds: float) -> None:
        for viewport in self.viewports:
            viewport.update(seconds)
        # Read from the state and not from events: a resync brings a death with none.
        if (going_on := self._what_is_going_on()) != self._going_on:
            self._going_on = going_on
            self.host.refresh(refocus=True)

    @property
    def is_moving(self) -> bool:
        return self.host.is_running or any(each.is_moving for each in self.viewports)

    @property
    def is_under_way(self) -> bool:
        """A drill is too short to come back to, and must not take a waiting game's place."""
        return super().is_under_way and not self.run.options.drill

    def summary(self) -> Summary:
        return summarise(self.host, [viewport.viewpoint for viewport in self.viewports])

    def _what_is_going_on(self) -> list[bool]:
        is_showing = self.viewports[0].last_seconds.is_showing
        return [self.run.is_over, is_showing, *(each.is_playing for each in self.viewports)]

    def _release(self) -> None:
        for viewport in self.viewports:
            viewport.controls.release()


def _side_by_side(area: Rect, count: int) -> list[Rect]:
    edges = [area.x + area.width * part // count for part in range(count + 1)]
    return [Rect(left, area.y, right - left, area.height) for left, right in pairwise(edges)]
