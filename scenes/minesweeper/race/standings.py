"""How every seat is doing: a list beside the board, or a line of cards under it."""

from collections.abc import Callable

from pygame import Rect

from engine.language import Translator
from engine.run import Position
from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.events import Click, Input
from engine.shell.events import Point as Pixel
from engine.shell.theme import Colour, mix
from engine.store.players import COLOURS
from engine.widgets import Widget
from games.minesweeper.options import Options
from games.minesweeper.race.state import Race
from games.minesweeper.state import State
from games.protocol import Seat
from scenes.minesweeper import text

LOWEST_CARD, _HIGHEST_CARD = 40, 56
"""In a list, with the gap under it."""


def race_of(position: Position[Options, State]) -> Race:
    assert isinstance(position.state, Race)
    return position.state


def seat_colour(canvas: Canvas, position: Position[Options, State], seat: Seat) -> Colour:
    """A person's own, and for the others what is left."""
    wishes = [
        position.occupant(each).look.get("colour") for each in range(position.options.players)
    ]
    spare = (colour for colour in COLOURS if colour not in wishes)
    colours = [wish if wish in COLOURS else next(spare) for wish in wishes]
    return canvas.theme.palette("players")[str(colours[seat])]


def seat_name(t: Translator, position: Position[Options, State], seat: Seat) -> str:
    occupant = position.occupant(seat)
    kind = "person" if occupant.is_person else "bot"
    return occupant.name or t(f"minesweeper.race.{kind}", number=seat + 1)


class Standings:
    def __init__(self, t: Translator, position: Position[Options, State]) -> None:
        self._t, self._position = t, position
        self.cards: list[Rect] = []
        self.shows_penalties = True

    def seat_at(self, pixel: Pixel) -> Seat | None:
        return next((n for n, card in enumerate(self.cards) if card.collidepoint(pixel)), None)

    def draw(self, canvas: Canvas, area: Rect, shown: Seat) -> None:
        """The cards keep their order, so that the eye finds each where it was."""
        count, gap = self._position.options.players, canvas.px(6)
        if area.height >= count * canvas.px(LOWEST_CARD) and area.width < canvas.px(400):
            step = min((area.height + gap) // count, canvas.px(_HIGHEST_CARD))
            cards = [Rect(area.x, area.y + n * step, area.w, step - gap) for n in range(count)]
        else:
            step = (area.width + gap) // count
            cards = [Rect(area.x + n * step, area.y, step - gap, area.h) for n in range(count)]
        self.cards = cards
        for seat, card in enumerate(cards):
            self._draw_card(canvas, card, seat, is_shown=seat == shown)

    def _draw_card(self, canvas: Canvas, card: Rect, seat: Seat, *, is_shown: bool) -> None:
        px, theme, race = canvas.px, canvas.theme, race_of(self._position)
        player, colour = race.players[seat], seat_colour(canvas, self._position, seat)
        is_out = self.shows_penalties and race.penalty_left_ms(player) > 0
        canvas.panel(card, mix(theme.panel, theme.danger, 0.18 * is_out), 10)
        if is_shown:
            canvas.outline(card, colour, 10, 2)
        inside = card.inflate(-px(16), -px(10))
        bar = Rect(inside.x, inside.bottom - px(7), inside.w, px(5))
        share = player.opened / (race.board.grid.size - race.board.mine_count)
        canvas.box(bar, theme.raised, 2)
        canvas.box(Rect(bar.topleft, (bar.w * share, bar.h)), colour, 2)

        name = seat_name(self._t, self._position, seat)
        figure, figure_colour = self._figure(canvas, seat, share)
        line = Rect(inside.topleft, (inside.w, bar.top - inside.top - px(2)))
        if card.width >= px(170):
            room = canvas.text_width(figure, STRONG) + px(8)
            canvas.text(figure, line, STRONG, figure_colour, "right")
            canvas.text(name, Rect(line.topleft, (line.w - room, line.h)), STRONG, elide=True)
        else:
            line.height //= 2
            canvas.text(name, line, CAPTION, elide=True)
            canvas.text(figure, line.move(0, line.height), SMALL, figure_colour)

    def _figure(self, canvas: Canvas, seat: Seat, share: float) -> tuple[str, Colour]:
        t, theme, race = self._t, canvas.theme, race_of(self._position)
        player = race.players[seat]
        if self.shows_penalties and (left := race.penalty_left_ms(player)):
            return t("minesweeper.race.out", seconds=-(-left // 1000)), theme.text
        if player.cleared_ms is None or race.options.mode == "co-op":
            return text.share(share), theme.muted
        place, seconds = race.place(seat), f"{player.cleared_ms / 1000:.2f}"
        return t("minesweeper.race.home", place=place, seconds=seconds), theme.medal(place)


class StandingsList(Widget):
    """The standings among other widgets. A click on a card chooses its seat."""

    interactive = solid = True
    focusable = False
    grow = 1

    def __init__(self, standings: Standings, shown: Seat, choose: Callable[[Seat], None]) -> None:
        super().__init__()
        self._standings, self._shown, self._choose = standings, shown, choose

    def handle(self, event: Input) -> bool:
        seat = self._standings.seat_at(event.pos) if isinstance(event, Click) else None
        if seat is not None:
            self._choose(seat)
        return seat is not None

    def draw(self, canvas: Canvas) -> None:
        self._standings.draw(canvas, self.rect, self._shown)
