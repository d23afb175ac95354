"""Catch's screens: state to pixels, input to commands, and its entry for the catalog."""

from collections.abc import Sequence

from pygame import Rect

from engine.run import Position
from engine.shell.canvas import HUGE, Canvas
from engine.shell.context import Context
from engine.shell.events import Input
from engine.shell.keymap import Action
from engine.shell.sounds import Sound, Tone
from games.catch import rules
from games.catch.rules import Caught, Options, State
from games.protocol import Event
from scenes.cabinet import Cabinet, Picture
from scenes.stage import Host, Stage, Summary

MOVES = {
    Action("catch.action.left", ("left", "a", "pad-left")): rules.LEFT,
    Action("catch.action.right", ("right", "d", "pad-right")): rules.RIGHT,
}
CHIME: Sound = (Tone(880, 0.2, voice="bell"),)


class Sky(Picture):
    def __init__(self, position: Position[Options, State]) -> None:
        self._position = position

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        state, colours = self._position.state, canvas.theme.palette("catch")
        canvas.panel(area)
        canvas.text(str(state.caught), area, HUGE, canvas.theme.muted, "center")
        lane = area.width / state.lanes
        basket = Rect(
            area.x + lane * state.basket, area.bottom - canvas.px(24), lane, canvas.px(16)
        )
        canvas.box(basket, colours["accent"])
        height = min((state.height + state.speed * (1 - blend)) / rules.SKY, 1)
        x, y = area.x + lane * (state.star + 0.5), basket.top - height * (basket.top - area.top)
        canvas.icon("star-filled", (round(x), round(y)), 32, colours["star"])


class CatchStage(Stage[Options, State]):
    def draw(self, canvas: Canvas, area: Rect) -> None:
        Sky(self.run).draw(canvas, area, self.host.blend)

    def handle(self, event: Input) -> None:
        for action, command in MOVES.items():
            if self.context.keys.pressed(event, action):
                self.host.begin()
                self.host.send(command)

    def after_tick(self, events: Sequence[Event]) -> None:
        for event in events:
            if isinstance(event, Caught):
                self.context.audio.play(CHIME, semitones=2 * event.lane)

    def summary(self) -> Summary:
        t = self.context.t
        return Summary(t("catch.missed"), t("catch.caught", count=self.run.state.caught))


class CatchCabinet(Cabinet[Options, State]):
    id = "catch"
    actions = tuple(MOVES)

    def stage(self, host: Host[Options, State]) -> CatchStage:
        return CatchStage(host)

    def demo(self, context: Context, position: Position[Options, State]) -> Sky:
        return Sky(position)


CABINET = CatchCabinet()
