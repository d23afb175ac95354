"""The side panel of a puzzle."""

from engine.shell.canvas import CAPTION, SMALL, STRONG
from engine.shell.scene import Push
from engine.store.entry import Entry
from engine.widgets import Button, Column, Label, Row, Scroll, Space, Widget
from games.snake.food import helpings
from games.snake.options import Options
from games.snake.puzzle import stars_in_reach
from games.snake.state import State
from scenes.home.ladder import stars
from scenes.names import game_name
from scenes.places import GameHome
from scenes.snake import actions, text
from scenes.snake.hud.figures import figure, large_figure
from scenes.snake.hud.panel import key_line
from scenes.snake.puzzle_controls import PuzzleControls
from scenes.stage import RESULTS_WIDTH, Host


def panel(host: Host[Options, State], controls: PuzzleControls, best: Entry | None) -> Widget:
    context, run = host.context, host.run
    t, theme, state, stage = context.t, context.canvas.theme, run.state, run.options.stage
    assert stage is not None
    title, accent = game_name(t, run.game, run.options), theme.palette("snake")["accent"]
    fewest = str(best.score) if best else "—"
    notes = [text.puzzle_notes(t, run.options), host.unranked_note]
    notes += [] if state.is_hinted else [t("snake.puzzling.hint-costs")]
    advice = Label(
        controls.advice,
        STRONG,
        theme.danger if controls.must_undo else theme.gold,
        "center",
        wrap=True,
    )
    body = Column(
        Label(title, CAPTION, accent, "center", wrap=True),
        large_figure(context, lambda: str(len(run.state.moves)), t("snake.moves")),
        stars(stars_in_reach(state), 20),
        Row(
            figure(context, "snake.puzzling.left", lambda: str(helpings(run.state))),
            figure(context, "snake.puzzling.par", lambda: str(stage.target)),
            figure(context, "snake.puzzling.fewest", lambda: fewest, gold=True),
            gap=4,
        ),
        *(Label(note, SMALL, theme.muted, "center", wrap=True) for note in notes if note),
        Space(),
        advice if controls.advice else None,
        *(
            key_line(context, control)
            for control in actions.puzzle_controls(context)
            if control.keys
        ),
        gap=5,
    )
    undo = Button(
        t(actions.UNDO.id),
        controls.undo,
        "snake/undo",
        kind="primary" if controls.must_undo else "plain",
        enabled=bool(state.moves),
    )
    hint = Button(t(actions.HINT.id), controls.hint, "bulb")
    others = GameHome("snake", "puzzles" if stage.number else "make")
    small = [
        Button("", controls.rewind, "restart", tip=t(actions.RETRY.id)),
        Button("", lambda: host.go(Push(others)), "menu", tip=t("play.all-steps")),
        Button("", host.leave, "exit", tip=t("play.leave")),
    ]
    return Column(
        Scroll(body),
        Row(undo.sized(grow=1), hint.sized(grow=1), gap=6),
        Row(*(button.sized(height=38, grow=1) for button in small), gap=6),
        gap=8,
        pad=14,
        panel=True,
    ).sized(RESULTS_WIDTH)
