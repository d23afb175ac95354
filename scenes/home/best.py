"""What there is to beat: the top of the hero board, and the player's own best."""

from pygame import Rect

from engine.shell.canvas import CAPTION, SMALL, Canvas
from engine.shell.context import Context
from engine.shell.scene import Home
from engine.widgets import Button, Drawing, Icon, Label, Row, Screen, Widget
from games.protocol import Model
from scenes.cabinet import AnyCabinet
from scenes.text import score_text

_ROW_HEIGHT, _FEWEST_ROWS, _MOST_ROWS = 28, 3, 5


def best_line(screen: Screen, cabinet: AnyCabinet, options: Model) -> Widget | None:
    context, t, gold = screen.context, screen.context.t, screen.context.canvas.theme.gold
    if (best := context.store.results.best_with(context.games[cabinet.id], options)) is None:
        return None

    def race() -> None:
        if new := cabinet.race(context, best):
            screen.go(Home(new))

    has_ghost = cabinet.has_ghost(best) and context.store.replays.has(best.replay)
    return Row(
        Icon("trophy", 18, gold),
        Label(t("home.best", score=score_text(context, best)), CAPTION, gold).sized(grow=1),
        Button(t("home.race"), race, "ghost", style=CAPTION) if has_ghost else None,
        gap=6,
    ).sized(height=34)


def top_of_board(context: Context, game: str, level: str) -> Widget:
    """It takes the room that is left over, and stays away if that is too little."""
    entries = context.store.results.board(game, level)[:_MOST_ROWS]
    rows = [(entry.name, score_text(context, entry)) for entry in entries]
    rows += [("—", "")] * (_MOST_ROWS - len(rows))

    def draw(canvas: Canvas, area: Rect) -> None:
        theme, height = canvas.theme, canvas.px(_ROW_HEIGHT)
        if (count := min(area.height // height - 1, _MOST_ROWS)) < _FEWEST_ROWS:
            return
        line = area.move_to(top=area.bottom - height * (count + 1), height=height)
        canvas.text(context.t("common.heroes"), line, CAPTION, theme.muted)
        for rank, (name, score) in enumerate(rows[:count], 1):
            line = line.move(0, height)
            canvas.box(line.inflate(0, -canvas.px(3)), theme.ground, 8)
            inside = line.inflate(-canvas.px(20), 0)
            middle = inside.move(canvas.px(22), 0).move_to(width=inside.width // 2)
            canvas.text(str(rank), inside, CAPTION, theme.medal(rank))
            canvas.text(name, middle, SMALL, theme.text if score else theme.muted, elide=True)
            canvas.text(score, inside, CAPTION, align="right")

    return Drawing(draw)
