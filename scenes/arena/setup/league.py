"""The league's ladder, and the way to the next match."""

from functools import partial

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, STRONG, TITLE, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.shell.theme import mix
from engine.store.settings import Setup
from engine.widgets import Button, Column, Drawing, Label, Row, Screen, Space, Widget, page
from games.arena import league
from scenes.arena.looks import Look
from scenes.arena.progress import league_matches
from scenes.arena.render.balls import draw_body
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


class LeagueScreen(Screen):
    game = "arena"

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._matches = league_matches(context)
        self._rank = league.standing(self._matches)

    def build(self) -> Widget:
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
        play = Button(t("arena.league.play"), lambda: self.go(Home(new)), "play", kind="primary")
        return page(
            self,
            t("arena.level.league"),
            Column(
                Label(t(f"arena.level.{rank.name}"), TITLE, self.accent, "center"),
                Label(match, STRONG, align="center"),
                Drawing(self._draw_ladder).sized(grow=1),
                gap=4,
                pad=16,
                panel=True,
            ).sized(grow=1),
            Label(rules, SMALL, muted, "center", wrap=True),
            Row(Label(recent, SMALL, muted), Space(), play.sized(220, 52).focus_first()),
        )

    def _draw_ladder(self, canvas: Canvas, area: Rect) -> None:
        """A flight of steps. Those that the player has climbed are lit."""
        theme, width = canvas.theme, area.width // len(league.RANKS)
        rise = (area.height - width - canvas.px(60)) / (len(league.RANKS) - 1)
        for number, rank in enumerate(league.RANKS, 1):
            is_own = number == self._rank
            step = Rect(0, 0, width - canvas.px(6), canvas.px(44) + rise * (number - 1))
            step.bottomleft = (area.x + width * (number - 1) + canvas.px(3), area.bottom)
            lit = mix(theme.raised, self.accent, 0.22) if number <= self._rank else theme.raised
            canvas.box(step, lit, 8)
            if is_own:
                canvas.outline(step, self.accent, 8, 2)
            name = step.inflate(-canvas.px(8), 0).move_to(height=canvas.px(40))
            text = self.context.t(f"arena.level.{rank.name}")
            canvas.text(text, name, CAPTION if is_own else SMALL, align="center")
            side = round(width * (0.92 if is_own else 0.5))
            ball = Rect(0, 0, side, side).move_to(midbottom=(step.centerx, step.y - canvas.px(4)))
            draw_badge(number, canvas, ball)


def rank_row(context: Context, rank: int) -> Widget:
    """A rank's badge and name, for the results."""
    name = Label(context.t(f"arena.level.{league.RANKS[rank - 1].name}"), STRONG)
    return Row(Space(), Drawing(partial(draw_badge, rank)).sized(48, 48), name, Space())
