"""One seat's board in a race, with the partners' pointers, the countdown and a penalty over it."""

from collections.abc import Sequence

from pygame import Rect, Vector2

from engine.run import Position
from engine.shell import images
from engine.shell import sounds as shell_sounds
from engine.shell.canvas import CAPTION, HEADING, HUGE, Canvas
from engine.shell.context import Context
from games.minesweeper.commands import FINE, cell_at
from games.minesweeper.options import Options
from games.minesweeper.race.state import BySeat, Player
from games.minesweeper.state import Ended, State
from games.protocol import Event, Seat
from scenes.minesweeper import sounds
from scenes.minesweeper.race.standings import race_of, seat_colour, seat_name
from scenes.minesweeper.render import marks
from scenes.minesweeper.render.board import BoardView

_POINTER_SECONDS = 0.07
"""How long a pointer takes to go most of the way to where it was last heard of."""


class RaceBoard:
    def __init__(self, context: Context, position: Position[Options, State]) -> None:
        self._context, self._position = context, position
        self.view = BoardView(context, position.state.board.grid)
        self._pointers: dict[Seat, Vector2] = {}
        self._count = 0

    def react(self, state: State, events: Sequence[Event]) -> None:
        """To what the seat that is shown has done."""
        self.view.react(state, events)
        sounds.play(self._context.audio, state, events)

    def react_to_others(self, state: State, shown: Seat, events: Sequence[Event]) -> None:
        """A partner's move is seen and not heard, and a rival is heard only at the finish."""
        others = [each.event for each in events if isinstance(each, BySeat) and each.seat != shown]
        if state.options.mode == "co-op":
            self.view.react(state, [event for event in others if not isinstance(event, Ended)])
        elif Ended(True) in others:
            self._context.audio.play(sounds.RIVAL_HOME)

    def update(self, seconds: float) -> None:
        race = race_of(self._position)
        self.view.update(seconds)
        still = self._context.settings.reduced_motion
        for seat, player in enumerate(race.players):
            if cell_at(race.board.grid, player.pointer) is None:
                self._pointers.pop(seat, None)
            else:
                was = self._pointers.get(seat, Vector2(player.pointer))
                share = 1 if still else min(seconds / _POINTER_SECONDS, 1)
                self._pointers[seat] = was.lerp(player.pointer, share)
        before, self._count = self._count, -(-race.countdown_ms // 1000) if race.clock_ms else 0
        if self._count != before:
            self._context.audio.play(shell_sounds.COUNT if self._count else shell_sounds.GO)

    def draw_over(self, canvas: Canvas, player: Player, shown: Seat, but_for: Seat | None) -> None:
        """The pointers of all who play on this board are drawn, but for the window's own."""
        race, view = race_of(self._position), self.view
        if player.board.is_untouched:
            marks.start_here(canvas, view, race.first)
        for seat in self._pointers if not (race.is_over or player.board.is_cleared) else ():
            if seat != but_for and (seat == shown or race.options.mode == "co-op"):
                self._draw_pointer(canvas, seat)
        if self._count:
            self._draw_countdown(canvas)
        elif left := race.penalty_left_ms(player):
            words = self._context.t("minesweeper.race.penalty", seconds=f"{left / 1000:.1f}")
            canvas.box(view.camera.view, canvas.theme.ground, 0, opacity=120)
            edge, middle = canvas.theme.danger, view.camera.view.center
            canvas.badge(words, HEADING, edge=edge, edge_width=2, pad=(20, 10), center=middle)

    def _draw_pointer(self, canvas: Canvas, seat: Seat) -> None:
        camera, colour = self.view.camera, seat_colour(canvas, self._position, seat)
        spot = camera.board.topleft + self._pointers[seat] * camera.size / FINE
        for radius, ink in ((7, canvas.theme.ground), (5, colour)):
            canvas.stamp(images.disc(canvas.px(radius), ink), spot)
        canvas.badge(
            seat_name(self._context.t, self._position, seat),
            CAPTION,
            edge=colour,
            pad=(5, 0),
            opacity=190,
            max_width=canvas.px(90),
            within=camera.view,
            bottomleft=(spot.x + canvas.px(6), spot.y - canvas.px(6)),
        )

    def _draw_countdown(self, canvas: Canvas) -> None:
        """In the half of the board that the marked cell is not in."""
        camera = self.view.camera
        is_high = camera.rect(race_of(self._position).first).centery < camera.view.centery
        y = camera.view.centery + (1 if is_high else -1) * camera.view.height // 4
        disc = Rect(0, 0, canvas.px(96), canvas.px(96)).move_to(center=(camera.view.centerx, y))
        canvas.box(disc, canvas.theme.panel, 48, opacity=225)
        canvas.text(str(self._count), disc, HUGE, align="center")
