"""The line above Play: the best to beat, and a race against it."""

from engine.shell.canvas import CAPTION
from engine.shell.scene import Home
from engine.widgets import Button, Icon, Label, Row, Screen, Widget
from games.protocol import Model
from scenes.cabinet import AnyCabinet
from scenes.text import score_text


def best_line(screen: Screen, cabinet: AnyCabinet, options: Model) -> Widget | None:
    context, t, gold = screen.context, screen.context.t, screen.context.canvas.theme.gold
    if (best := context.store.results.best_with(context.games[cabinet.id], options)) is None:
        return None

    def race() -> None:
        if new := cabinet.race(context, best):
            screen.go(Home(new))

    has_ghost = cabinet.has_ghosts and context.store.replays.has(best.replay)
    return Row(
        Icon("trophy", 18, gold),
        Label(t("home.best", score=score_text(context, best)), CAPTION, gold).sized(grow=1),
        Button(t("home.race"), race, "ghost", style=CAPTION) if has_ghost else None,
        gap=6,
    ).sized(height=34)
