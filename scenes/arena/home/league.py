"""The league's ladder, and the way to the next match."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, STRONG, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.shell.theme import mix
from engine.store.players import Player
from engine.widgets import Button, Column, Drawing, Label, ProgressBar, Row, Still, Widget, rows_of
from games.arena import league
from games.setups import Setup
from scenes.arena import progress
from scenes.arena.home.maps import shipped_map
from scenes.arena.looks import Look
from scenes.arena.render.balls import draw_body
from scenes.arena.text import signed, standing_name
from scenes.cabinet import Page, Way
from scenes.home.lines import is_tall, note
from scenes.home.tiles import TINY
from scenes.places import NewGame
from scenes.players.badge import Badge

_BADGES = (
    ("silver", "🦠"),
    ("teal", "🦐"),
    ("blue", "🐡"),
    ("yellow", "🐙"),
    ("pink", "🐬"),
    ("red", "🦈"),
    ("violet", "🐳"),
)
_RECENT = 6


def draw_badge(rank: int, canvas: Canvas, area: Rect) -> None:
    colour, skin = _BADGES[rank - 1]
    draw_body(canvas, complex(*area.center), min(area.size) / 2 - 1, Look("", "", colour, skin))


class LeagueWay(Way):
    name, icon = "league", "trophy"

    def show(self, setup: Setup) -> bool:
        return setup.preset == "league"

    def enter(self) -> None:
        history = progress.history(self.context)
        self._standing = league.standing(history)
        self._steps = list(league.steps(history))[-_RECENT:]
        self._table = progress.table(self.context)

    def build(self) -> Page:
        t, muted = self.context.t, self.context.canvas.theme.muted
        rank = league.RANKS[self._standing.rank - 1]
        field = " + ".join(t(f"arena.level.{skill}") for skill in dict.fromkeys(rank.field))
        match = t("arena.league.match", bots=field, map=t(f"arena.map.{rank.map}"))
        rules = t("arena.league.rules", players=league.PLAYERS, minutes=league.MINUTES)
        places = "  ".join(f"#{league.counted_place(step.match)}" for step in self._steps)
        recent = t("arena.league.recent", places=places) if places else ""
        start = partial(self.screen.go, Home(NewGame("arena", Setup(preset="league"))))
        heroes = [*map(self._hero, self._table)] if len(self._table) > 1 else []
        table = [Row(*pair, gap=24) for pair in rows_of(2, heroes)]
        return Page(
            Column(Drawing(self._draw_ladder), *table, gap=6, pad=12, panel=True),
            [
                standing_row(self.context, self._standing),
                Still(shipped_map(rank.map)).sized(height=150) if is_tall(self.context) else None,
                Label(match, CAPTION, wrap=True),
                note(self.context, rules),
                self._points_by_place(),
            ],
            Button(t("arena.league.play"), start, "play", kind="primary"),
            Label(recent, SMALL, muted, "center", wrap=True) if recent else None,
        )

    def _hero(self, row: tuple[Player, league.Standing]) -> Widget:
        (player, standing), t = row, self.context.t
        name = Label(player.shown(t), CAPTION, elide=True).sized(grow=1)
        return Row(
            Badge(player, 22), name, Label(standing_name(t, standing), CAPTION), gap=8
        ).sized(grow=1)

    def _points_by_place(self) -> Widget:
        theme = self.context.canvas.theme
        columns = [
            Column(
                Label(f"#{place}", SMALL, theme.muted, "center"),
                Label(signed(points), CAPTION, theme.good if points > 0 else None, "center"),
                gap=0,
            ).sized(grow=1)
            for place, points in enumerate(league.POINTS, 1)
        ]
        title = Label(self.context.t("arena.league.by-place"), CAPTION)
        return Column(title, *(Row(*row, gap=0) for row in rows_of(6, columns)), gap=4)

    def _draw_ladder(self, canvas: Canvas, area: Rect) -> None:
        """A flight of steps. Those that the player has climbed are lit."""
        theme, width = canvas.theme, area.width // len(league.RANKS)
        rise = (area.height - width - canvas.px(60)) / (len(league.RANKS) - 1)
        for number, rank in enumerate(league.RANKS, 1):
            is_own = number == self._standing.rank
            step = Rect(0, 0, width - canvas.px(6), canvas.px(44) + rise * (number - 1))
            step.bottomleft = (area.x + width * (number - 1) + canvas.px(3), area.bottom)
            lit = (
                mix(theme.raised, self.screen.accent, 0.22)
                if number <= self._standing.rank
                else theme.raised
            )
            canvas.box(step, lit, 8)
            if is_own:
                canvas.outline(step, self.screen.accent, 8, 2)
            name = step.inflate(canvas.px(4), 0).move_to(height=canvas.px(40))
            text = self.context.t(f"arena.level.{rank.name}")
            canvas.text(text, name, TINY, align="center")
            if number > 1:
                begins = f"{league.Standing.at(number).points:,}"
                canvas.text(begins, name.move(0, canvas.px(18)), TINY, theme.muted, "center")
            side = round(width * (0.92 if is_own else 0.5))
            ball = Rect(0, 0, side, side).move_to(midbottom=(step.centerx, step.y - canvas.px(4)))
            draw_badge(number, canvas, ball)


def standing_row(context: Context, standing: league.Standing) -> Widget:
    """A rank's badge and name, and the way to the next division."""
    t, muted, ahead = context.t, context.canvas.theme.muted, standing.next
    way, bar = t("arena.league.top"), None
    if ahead:
        left = ahead.points - standing.points
        way = t("arena.league.to-next", count=left, next=standing_name(t, ahead))
        bar = ProgressBar(lambda: 1 - left / league.DIVISION_POINTS)
    total = Label(t("arena.league.total", points=f"{standing.points:,}"), SMALL, muted)
    name = Row(Label(standing_name(t, standing), STRONG).sized(grow=1), total if ahead else None)
    words = Column(name, bar, Label(way, SMALL, muted, wrap=True), gap=3)
    return Row(Drawing(partial(draw_badge, standing.rank)).sized(48, 48), words.sized(grow=1))
