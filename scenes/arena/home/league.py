"""The league's ladder, and the way to the next match."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import SMALL, STRONG, TITLE, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.shell.theme import mix
from engine.widgets import Button, Column, Drawing, Label, Row, Space, Widget
from games.arena import league
from games.setups import Setup
from scenes.arena.looks import Look
from scenes.arena.progress import league_matches
from scenes.arena.render.balls import draw_body
from scenes.cabinet import Page, Way
from scenes.home.tiles import TINY
from scenes.places import NewGame

_BADGES = (
    ("silver", "🦠"),
    ("teal", "🦐"),
    ("blue", "🐡"),
    ("yellow", "🐙"),
    ("pink", "🐬"),
    ("red", "🦈"),
    ("violet", "🐳"),
)
_RECENT = 8


def draw_badge(rank: int, canvas: Canvas, area: Rect) -> None:
    colour, skin = _BADGES[rank - 1]
    draw_body(canvas, complex(*area.center), min(area.size) / 2 - 1, Look("", "", colour, skin))


class LeagueWay(Way):
    name, icon = "league", "trophy"

    def show(self, setup: Setup) -> bool:
        return setup.preset == "league"

    def enter(self) -> None:
        self._matches = league_matches(self.context)
        self._rank = league.standing(self._matches)

    def build(self) -> Page:
        t, muted = self.context.t, self.context.canvas.theme.muted
        rank = league.RANKS[self._rank - 1]
        field = " + ".join(t(f"arena.level.{skill}") for skill in rank.field)
        match = t("arena.league.match", bots=field, map=t(f"arena.map.{rank.map}"))
        rules = t(
            "arena.league.rules",
            players=league.PLAYERS,
            minutes=league.MINUTES,
            up=league.PROMOTED,
            down=league.RELEGATED,
        )
        places = "  ".join(f"#{match.place}" for match in self._matches[-_RECENT:])
        recent = t("arena.league.recent", places=places) if places else ""
        new = NewGame("arena", Setup(preset="league"))
        start = partial(self.screen.go, Home(new))
        return Page(
            Column(Drawing(self._draw_ladder), pad=12, panel=True),
            [
                Label(t(f"arena.level.{rank.name}"), TITLE, self.screen.accent, "center"),
                Label(match, STRONG, align="center", wrap=True),
                Label(rules, SMALL, muted, "center", wrap=True),
            ],
            Button(t("arena.league.play"), start, "play", kind="primary"),
            Label(recent, SMALL, muted, "center", wrap=True) if recent else None,
        )

    def _draw_ladder(self, canvas: Canvas, area: Rect) -> None:
        """A flight of steps. Those that the player has climbed are lit."""
        theme, width = canvas.theme, area.width // len(league.RANKS)
        rise = (area.height - width - canvas.px(60)) / (len(league.RANKS) - 1)
        for number, rank in enumerate(league.RANKS, 1):
            is_own = number == self._rank
            step = Rect(0, 0, width - canvas.px(6), canvas.px(44) + rise * (number - 1))
            step.bottomleft = (area.x + width * (number - 1) + canvas.px(3), area.bottom)
            lit = (
                mix(theme.raised, self.screen.accent, 0.22)
                if number <= self._rank
                else theme.raised
            )
            canvas.box(step, lit, 8)
            if is_own:
                canvas.outline(step, self.screen.accent, 8, 2)
            name = step.inflate(canvas.px(4), 0).move_to(height=canvas.px(40))
            text = self.context.t(f"arena.level.{rank.name}")
            canvas.text(text, name, TINY, align="center")
            side = round(width * (0.92 if is_own else 0.5))
            ball = Rect(0, 0, side, side).move_to(midbottom=(step.centerx, step.y - canvas.px(4)))
            draw_badge(number, canvas, ball)


def rank_row(context: Context, rank: int) -> Widget:
    """A rank's badge and name, for the results."""
    name = Label(context.t(f"arena.level.{league.RANKS[rank - 1].name}"), STRONG)
    return Row(Space(), Drawing(partial(draw_badge, rank)).sized(48, 48), name, Space())
