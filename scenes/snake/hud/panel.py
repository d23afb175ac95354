"""The side panel: the game's figures, its buttons and its keys.

It is as wide as the results that replace it, so that the board stays put when the snake crashes.
"""

from collections.abc import Callable

from pygame import Rect

from engine.shell import images
from engine.shell.canvas import CAPTION, HEADING, SMALL, STRONG, Canvas, Style
from engine.shell.scene import Push
from engine.shell.theme import Colour
from engine.store.results import Entry
from engine.widgets import (
    Button,
    Choice,
    Column,
    Drawing,
    KeyCap,
    Label,
    Progress,
    Row,
    Scroll,
    Space,
    Widget,
)
from games.snake.grid import DOWN
from games.snake.options import TICK_RATE, Options, Stage
from games.snake.presets import BOARDS
from games.snake.referee import achieved, stars_in_reach
from games.snake.state import State
from scenes import places
from scenes.cabinet import Control
from scenes.snake import actions, players, text
from scenes.snake.controls import SnakeControls
from scenes.snake.ghost import Ghost
from scenes.snake.hud.stars import draw_stars
from scenes.snake.render import sprites
from scenes.snake.render.body import skin_of
from scenes.stage import RESULTS_WIDTH, Host

_SCORE = Style(38, bold=True)


class Panel:
    def __init__(
        self, host: Host[Options, State], controls: SnakeControls, ghost: Ghost, best: Entry | None
    ) -> None:
        self._host, self._run, self._context = host, host.run, host.context
        self._controls, self._ghost, self._best = controls, ghost, best
        self._t, self._theme = host.context.t, host.context.canvas.theme

    def build(self) -> Widget:
        t, options, note = self._t, self._run.options, self._host.unranked_note
        title = t("snake.daily") if self._run.daily else text.game_name(t, self._run.level, options)
        figures = self._match() if options.mode == "versus" else self._solo()
        body = Column(
            Label(title, CAPTION, self._theme.palette("snake")["accent"], "center", wrap=True),
            *figures,
            Label(note, SMALL, self._theme.muted, "center", wrap=True) if note else None,
            Space(),
            *(self._key(control) for control in self._keys() if control.keys),
            gap=5,
        )
        return Column(Scroll(body), *self._buttons(), gap=8, pad=14, panel=True).sized(
            RESULTS_WIDTH
        )

    @property
    def _state(self) -> State:
        """Asked for afresh at every frame, since a rollback replaces it."""
        return self._run.state

    def _solo(self) -> list[Widget]:
        t, options = self._t, self._run.options
        tuning, stage = options.tuning, options.stage
        time = self._figure("snake.time", lambda: text.time_of(self._state.clock))
        more: list[Widget] = [] if stage is None else self._goal(stage)
        if "rush" in options.rules:
            time = self._figure(
                "snake.time-left", lambda: text.time_left(tuning.rush_ticks - self._state.clock)
            )
            more.append(Drawing(self._draw_combo).sized(height=24))
        return [
            Column(
                Label(lambda: f"{self._state.solo.score:,}", _SCORE, align="center"),
                Label(t("snake.score"), SMALL, self._theme.muted, "center"),
                gap=-6,
            ),
            Row(
                self._figure("snake.food-value", lambda: text.food_value(self._state)),
                self._figure("snake.figure.length", lambda: str(len(self._state.solo.body))),
            ),
            Row(time, self._record() if stage is None else self._stars(stage)),
            *more,
        ]

    def _record(self) -> Widget:
        """The score to beat. Where no record is kept, the meals are counted instead."""
        run, best = self._run, self._best
        if ghost := self._ghost.state:
            return self._figure("snake.ghost", lambda: f"{ghost.solo.score:,}")
        if run.level not in BOARDS:
            return self._figure("snake.eaten", lambda: str(run.state.solo.meals), self._theme.gold)

        def highest() -> str:
            score = max(best.score or 0 if best else 0, 0 if run.unranked else run.state.solo.score)
            return f"{score:,}" if score else "—"

        return self._figure("snake.best", highest, self._theme.gold)

    def _goal(self, stage: Stage) -> list[Widget]:
        def done() -> int:
            return achieved(stage, self._state.solo)

        count = Label(lambda: f"{done():,} / {stage.target:,}", CAPTION, align="right")
        return [
            Row(Label(self._t(f"snake.goal-of.{stage.goal}"), SMALL), count.sized(grow=1)),
            Progress(lambda: min(1, done() / stage.target)),
        ]

    def _stars(self, stage: Stage) -> Widget:
        """The stars that are still to be had, and for how long."""

        def deadline() -> str:
            ends = [seconds * TICK_RATE for seconds in stage.star_seconds]
            end = min((end for end in ends if end >= self._state.clock), default=None)
            return "" if end is None else self._t("snake.until", time=text.time_of(end))

        def draw(canvas: Canvas, area: Rect) -> None:
            draw_stars(canvas, area, stars_in_reach(stage, self._state.clock), 20)

        caption = Label(deadline, SMALL, self._theme.muted, "center")
        return Column(Drawing(draw), caption, gap=0).sized(grow=1)

    def _draw_combo(self, canvas: Canvas, area: Rect) -> None:
        state = self._run.state
        snake, window = state.solo, state.options.tuning.combo_ticks
        words_box = Rect(area.topleft, (area.width // 2, area.height))
        combo = self._t("snake.combo", times=max(snake.combo, 1))
        canvas.text(
            combo, words_box, CAPTION, self._theme.gold if snake.combo else self._theme.muted
        )
        bar = Rect(0, 0, area.width // 2, canvas.px(8)).move_to(midright=area.midright)
        canvas.box(bar, self._theme.raised, 4)
        if snake.combo:
            bar.width = round(bar.width * (1 - (state.clock - snake.last_meal) / window))
            canvas.box(bar, self._theme.gold, 4)

    def _match(self) -> list[Widget]:
        t, tuning = self._t, self._run.options.tuning

        def left() -> str:
            return text.time_left(tuning.round_ticks - self._state.clock + self._state.round_began)

        return [
            Row(
                self._figure("snake.round-label", lambda: str(self._state.round + 1)),
                self._figure("snake.time-left", left),
            ),
            *(self._contestant(seat) for seat in range(self._run.options.seats)),
            Label(
                t("snake.first-to", count=tuning.rounds_to_win), SMALL, self._theme.muted, "center"
            ),
        ]

    def _contestant(self, seat: int) -> Widget:
        run, theme = self._run, self._theme
        colour = skin_of(players.colours(run)[seat], theme)[0]

        def draw_head(canvas: Canvas, area: Rect) -> None:
            mood: sprites.Mood = "dazed" if run.state.snakes[seat].crash else "calm"
            head = sprites.head(canvas.px(26), colour, DOWN, DOWN, mood, theme)
            images.stamp(canvas.surface, head, area.center)

        def draw_wins(canvas: Canvas, area: Rect) -> None:
            for win in range(rounds := run.options.tuning.rounds_to_win):
                ring = 0 if win < run.state.snakes[seat].wins else canvas.px(2)
                pip = images.disc(canvas.px(6), theme.line if ring else colour, ring)
                x = area.left + area.width * (win + 0.5) / rounds
                images.stamp(canvas.surface, pip, (x, area.centery))

        length = Label(lambda: str(len(run.state.snakes[seat].body)), SMALL, theme.muted, "right")
        return Row(
            Drawing(draw_head).sized(30, 30),
            Label(players.name(self._t, run, seat), STRONG, elide=True).sized(grow=1),
            length.sized(30),
            Drawing(draw_wins).sized(52),
            gap=6,
        )

    def _figure(self, name: str, value: Callable[[], str], colour: Colour | None = None) -> Widget:
        caption = Label(self._t(name), SMALL, self._theme.muted, "center")
        return Column(Label(value, HEADING, colour, "center"), caption, gap=-2).sized(grow=1)

    def _keys(self) -> list[Control]:
        context = self._context
        session = self._host.session
        if len(session.seats) > 1:
            names = [players.name(self._t, self._run, seat) for seat in session.seats]
            return actions.player_controls(context, names)
        if session.is_shared:
            return actions.solo_controls(context)[:2] if session.seats else []
        if self._controls.is_piloted:
            back = Control(context.keys.label(actions.AUTOPILOT), self._t("snake.take-over"))
            more = (
                [actions.FAST_FORWARD]
                if self._run.options.bots
                else [actions.FAST_FORWARD, actions.PATH]
            )
            return [back, *(Control.of(context, action) for action in more)]
        return actions.solo_controls(context)

    def _key(self, control: Control) -> Widget:
        is_name = len(self._host.session.seats) > 1
        does = Label(control.does, SMALL, self._theme.muted, elide=is_name)
        return Row(does.sized(grow=1), KeyCap(control.keys), gap=6)

    def _buttons(self) -> list[Widget]:
        t, host, controls = self._t, self._host, self._controls
        if host.session.is_shared:
            return [Button(t("play.action.menu"), host.open_menu, "menu")]
        is_stopped = host.is_paused or not host.has_begun
        verb = "play.resume" if host.is_paused else "play.action.pause"
        main = Button(
            t(verb if host.has_begun else "snake.start"),
            controls.start_or_pause,
            "play" if is_stopped else "pause",
            kind="primary" if is_stopped else "plain",
        )
        pilot = Button(
            "",
            controls.switch_pilot,
            "snake/autopilot",
            kind="primary" if controls.is_piloted else "plain",
            tip=t("snake.autopilot"),
            enabled=controls.has_autopilot,
        )
        forward = Button(f"{host.speed:g}×", controls.fast_forward, tip=t(actions.FAST_FORWARD.id))
        records, icon, place = places.records_of(self._run)
        small = [
            Button("", controls.restart, "restart", tip=t("snake.new-game")),
            Button("", host.save_as, "save", tip=t("play.save")),
            Button("", lambda: host.go(Push(places.Saves("snake"))), "folder", tip=t("play.load")),
            Button("", lambda: host.go(Push(place)), icon, tip=t(records)),
            Button("", host.leave, "exit", tip=t("play.leave")),
        ]
        speed = Choice(text.speeds(t), controls.speed, controls.set_speed)
        speed.tip = t("snake.speed")
        return [
            speed,
            Row(
                main.sized(grow=1), forward.sized(50) if controls.is_piloted else None, pilot, gap=6
            ),
            Row(*(button.sized(height=38, grow=1) for button in small), gap=6),
        ]
