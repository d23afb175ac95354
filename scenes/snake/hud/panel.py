"""The side panel: the game's figures, its buttons and its keys.

It is as wide as the results that replace it, so that the board stays put when the snake crashes.
"""

from engine.shell.canvas import CAPTION, SMALL
from engine.shell.context import Context
from engine.shell.scene import Push
from engine.store.entry import Entry
from engine.widgets import Button, Choice, Column, KeyCap, Label, Row, Scroll, Space, Widget
from games.snake.layout import CORNERS
from games.snake.options import Options
from games.snake.state import State
from scenes import places
from scenes.cabinet import Control
from scenes.names import game_name
from scenes.players.badge import NameTag
from scenes.snake import actions, players, text
from scenes.snake.controls import SnakeControls
from scenes.snake.ghost import Ghost
from scenes.snake.hud.figures import SoloFigures
from scenes.snake.hud.match import match_figures
from scenes.snake.hud.splits import Times
from scenes.stage import RESULTS_WIDTH, Host

_MOST_NAMED_SPEEDS = 3


def key_line(context: Context, control: Control, *, is_name: bool = False) -> Widget:
    does = Label(control.does, SMALL, context.canvas.theme.muted, elide=is_name)
    return Row(does.sized(grow=1), KeyCap(control.keys), gap=6)


class Panel:
    def __init__(
        self,
        host: Host[Options, State],
        controls: SnakeControls,
        ghost: Ghost,
        best: Entry | None,
        splits: Times,
    ) -> None:
        self._host, self._run, self._context = host, host.run, host.context
        self._controls, self._ghost, self._best = controls, ghost, best
        self._splits = splits
        self._t, self._theme = host.context.t, host.context.canvas.theme

    def build(self) -> Widget:
        t, options, note = self._t, self._run.options, self._host.unranked_note
        title = t("snake.daily") if self._run.daily else game_name(t, self._run.game, options)
        if self._host.session.is_remote:  # where people may have taken every bot's seat
            title = t("snake.level.versus")
        if options.mode == "versus":
            figures = match_figures(self._context, self._run)
        else:
            figures = SoloFigures(self._context, self._run, self._ghost, self._best).build(
                self._splits
            )
        are_names = len(self._host.session.seats) > 1
        body = Column(
            None if options.mode == "versus" else NameTag(self._context),
            Label(title, CAPTION, self._theme.palette("snake")["accent"], "center", wrap=True),
            *figures,
            Label(note, SMALL, self._theme.muted, "center", wrap=True) if note else None,
            Space(),
            *(
                key_line(self._context, each, is_name=are_names)
                for each in self._keys()
                if each.keys
            ),
            gap=5,
        )
        return Column(Scroll(body), *self._buttons(), gap=8, pad=14, panel=True).sized(
            RESULTS_WIDTH
        )

    def _keys(self) -> list[Control]:
        context = self._context
        session = self._host.session
        if len(session.seats) > 1:
            names = [players.name(self._t, self._run, seat) for seat in session.seats]
            return actions.player_controls(context, names)
        if not self._host.policy.may_pause:
            return actions.solo_controls(context)[:2] if session.seats else []
        if self._controls.is_piloted:
            back = Control(context.keys.label(actions.AUTOPILOT), self._t("snake.take-over"))
            more = (
                [actions.FAST_FORWARD]
                if self._run.options.bots
                else [actions.FAST_FORWARD, actions.PATH]
            )
            return [back, *(Control.of(context, action) for action in more)]
        steer, sprint, start, autopilot, speed = actions.solo_controls(context)
        if self._run.options.seats > CORNERS:  # whose names take the room
            return [steer, sprint]
        if self._run.options.goal:
            retry = Control.of(context, actions.RETRY)
            return [retry] if self._run.options.shorter else [steer, start, retry]  # more splits
        return [steer, sprint, start, autopilot, *[speed] * self._controls.may_set_speed]

    def _buttons(self) -> list[Widget]:
        t, host, controls = self._t, self._host, self._controls
        if not host.policy.may_pause:
            return [Button(t("play.menu"), host.open_menu, "menu")]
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
        )
        forward = Button(f"{host.speed:g}×", controls.fast_forward, tip=t(actions.FAST_FORWARD.id))
        records, icon, place = places.records_of(self._run)
        saves = [
            Button("", host.save_as, "save", tip=t("play.save")),
            Button("", lambda: host.go(Push(places.Saves("snake"))), "folder", tip=t("play.load")),
        ]
        small = [
            Button("", controls.restart, "restart", tip=t("snake.new-game")),
            *(saves if host.policy.may_save else ()),
            Button("", lambda: host.go(Push(place)), icon, tip=t(records)),
            Button("", host.leave, "exit", tip=t("play.leave")),
        ]
        speeds = {speed: text.speeds(t)[speed] for speed in controls.speeds}
        if len(speeds) <= _MOST_NAMED_SPEEDS:
            speeds = {speed: t("snake.named.speed", value=speed) for speed in speeds}
        speed = Choice(speeds, controls.speed, controls.set_speed)
        speed.tip = t("snake.option.speed")
        return [
            *([speed] if controls.may_set_speed else []),
            Row(
                main.sized(grow=1),
                forward.sized(50) if controls.is_piloted else None,
                pilot if controls.has_autopilot else None,
                gap=6,
            ),
            Row(*(button.sized(height=38, grow=1) for button in small), gap=6),
        ]
