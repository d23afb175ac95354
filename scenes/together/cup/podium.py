"""The end of a cup: the podium, and everyone's points round by round."""

from collections.abc import Sequence

from pygame import Rect

from engine.net.messages import Cup, Placing
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, TITLE, Canvas
from engine.shell.context import Context
from engine.shell.theme import mix
from engine.widgets import Column, Drawing, Label, Row, Scroll, Space, Widget
from scenes.play.celebration import Celebration
from scenes.players.badge import Badge
from scenes.together.cup.parts import Disc, Entrance, game_colour
from scenes.together.people import as_player

_HEIGHTS = {1: 1.0, 2: 0.72, 3: 0.5}
_MOST_STEPS = 5
_STEP_SECONDS = 0.5
"""The places come up one after another, from the third."""
_CHEER_AT = 3 * _STEP_SECONDS


class Podium:
    def __init__(self, context: Context) -> None:
        self._context, self._entrance = context, Entrance(context)
        self._celebration: Celebration | None = None
        self.is_moving = True

    def update(self, elapsed: int) -> None:
        self._entrance.update(elapsed)
        if self._entrance.seconds >= _CHEER_AT and self.is_moving:
            self._celebration = self._celebration or Celebration(self._context, "first")
            self.is_moving = self._celebration.goes_on(elapsed)

    def title(self, state: Cup) -> str:
        winners = [each.occupant.name for each in state.standings if each.place == 1]
        if len(winners) == 1:
            return self._context.t("cup.winner", name=winners[0])
        return self._context.t("cup.shared")

    def build(self, state: Cup) -> Widget:
        best = [each for each in state.standings if each.place in _HEIGHTS][:_MOST_STEPS]
        steps = Drawing(lambda canvas, area: self._draw(canvas, area, best))
        stage = Column(steps, pad=16, panel=True)
        shares = (5, 5) if len(state.rounds) < 6 else (4, 6)
        return Row(stage.sized(grow=shares[0]), self._table(state).sized(grow=shares[1]))

    def _table(self, state: Cup) -> Widget:
        context, theme = self._context, self._context.canvas.theme
        discs = [
            Disc(str(at + 1), game_colour(context, name), 22)
            for at, name in enumerate(state.rounds)
        ]

        def row(placing: Placing) -> Widget:
            player = as_player(placing.occupant)
            cells = [
                Label("–" if each is None else str(each), SMALL, theme.muted, "center").sized(22)
                for each in placing.points
            ]
            return Row(
                Label(str(placing.place), STRONG, theme.medal(placing.place), "center").sized(26),
                Badge(player, 26),
                Label(player.name or "", CAPTION, elide=True).sized(grow=1),
                *cells,
                Label(str(placing.total), STRONG, align="right").sized(28),
                gap=4,
            )

        return Column(
            Label(context.t("cup.final"), HEADING),
            Row(Space(), *discs, Space().sized(28), gap=4),
            Scroll(Column(*map(row, state.standings), gap=10)).sized(grow=1),
            gap=10,
            pad=16,
            panel=True,
        )

    def _draw(self, canvas: Canvas, area: Rect, best: Sequence[Placing]) -> None:
        """The winner stands in the middle."""
        if self._celebration and self.is_moving:
            self._celebration.draw(canvas, area, "")
        row = [*reversed(best[1::2]), *best[::2]]
        width = min(area.width // max(len(row), 1), canvas.px(150))
        left = area.centerx - width * len(row) // 2
        for at, placing in enumerate(row):
            step = Rect(left + at * width, area.top, width, area.height).inflate(-canvas.px(6), 0)
            self._draw_step(canvas, step, placing)

    def _draw_step(self, canvas: Canvas, area: Rect, placing: Placing) -> None:
        px, theme, place = canvas.px, canvas.theme, placing.place
        if not (risen := self._entrance.eased((3 - place) * _STEP_SECONDS, _STEP_SECONDS)):
            return
        tallest, colour = min(area.height - px(175), px(260)), theme.medal(place)
        height = max(round(tallest * _HEIGHTS[place]), px(76))
        block = Rect(area.x, area.bottom - round(height * risen), area.width, height + px(12))
        canvas.box(block, mix(theme.panel, colour, 0.22), 12)
        canvas.box(Rect(block.topleft, (block.width, px(6))), colour, 3)
        line = Rect(block.x, block.y + px(12), block.width, px(36))
        canvas.text(str(place), line, TITLE, align="center")
        points = self._context.t("cup.total", count=placing.total)
        canvas.text(points, line.move(0, px(34)).inflate(0, -px(12)), CAPTION, align="center")

        player, size = as_player(placing.occupant), min(72 if place == 1 else 56, area.w / px(1.1))
        name = Rect(block.x, block.y - px(32), block.width, px(26))
        canvas.box(name, theme.panel)  # so that no paper falls behind it
        canvas.text(player.name or "", name, STRONG, align="center", elide=True)
        badge = Badge(player, size)
        badge.rect = Rect(block.x, name.y - px(size + 6), block.width, px(size))
        badge.draw(canvas)
        if place == 1:
            canvas.icon("trophy", (block.centerx, badge.rect.y - px(32)), 48, theme.gold)
