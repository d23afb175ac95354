"""A race or co-op that is watched. It can follow any seat."""

from collections.abc import Sequence

from pygame import Rect

from engine.replay import Playback
from engine.shell.canvas import Canvas
from engine.shell.context import Context
from engine.shell.events import Click, Input
from engine.widgets import Choice, Widget
from games.minesweeper.race.state import Blast, BySeat, events_of
from games.minesweeper.state import State
from games.protocol import Event, Seat
from scenes.cabinet import Picture
from scenes.minesweeper.ghost import race_button
from scenes.minesweeper.race.board import RaceBoard
from scenes.minesweeper.race.standings import Standings, race_of, seat_name
from scenes.minesweeper.render.tilemap import TileMap


class RacePicture(Picture):
    def __init__(self, context: Context, position: Playback) -> None:
        self._context, self._position = context, position
        self._board = RaceBoard(context, position)
        self._standings = Standings(context.t, position)
        self._tile_map = TileMap()

    @property
    def is_moving(self) -> bool:
        return self._board.view.is_moving

    @property
    def _state(self) -> State:
        race = race_of(self._position)
        return race.seen_by(race.players[self._position.viewer])

    def tools(self) -> Sequence[Widget]:
        t, position = self._context.t, self._position
        seats = range(position.options.players)
        names = {n: t("theatre.follow", name=seat_name(t, position, n)) for n in seats}
        follow = Choice(names, position.viewer, self._follow).sized(260)
        return [follow, race_button(self._context, position)]

    def handle(self, event: Input) -> None:
        seat = self._standings.seat_at(event.pos) if isinstance(event, Click) else None
        if seat is not None:
            self._follow(seat)

    def jumped(self) -> None:
        self._board.view.settle()

    def after_tick(self, events: Sequence[Event]) -> None:
        seat, state = self._position.viewer, self._state
        self._board.react(state, events_of(seat, events))
        self._board.react_to_others(state, seat, events)

    def update(self, seconds: float) -> None:
        self._board.update(seconds)

    def draw(self, canvas: Canvas, area: Rect, blend: float) -> None:
        seat, view, cards = self._position.viewer, self._board.view, canvas.px(56)
        self._standings.draw(canvas, Rect(area.topleft, (area.width, cards)), seat)
        top = cards + canvas.px(8)
        view.camera.fit(canvas, Rect(area.x, area.y + top, area.w, area.h - top), whole=True)
        view.draw(canvas, self._tile_map.of(self._state))
        self._board.draw_over(canvas, race_of(self._position).players[seat], seat, but_for=None)

    def _follow(self, seat: Seat) -> None:
        self._position.viewer = seat
        self._board.view.settle()


def mark_mines(events: Sequence[Event]) -> str | None:
    blasts = (isinstance(each, BySeat) and isinstance(each.event, Blast) for each in events)
    return "mine" if any(blasts) else None
