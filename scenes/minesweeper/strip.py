"""The strip under the board, where the coach speaks."""

from collections.abc import Callable

from engine.shell.canvas import CAPTION, Style
from engine.shell.keymap import Action
from engine.widgets import Button, Icon, Label, Row, Space, Widget
from games.minesweeper.grid import has
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import keys, sentences, tutor
from scenes.minesweeper.cabinet import CABINET
from scenes.minesweeper.camera import Camera
from scenes.minesweeper.coaching import Coaching, Explanation
from scenes.minesweeper.dealer import Dealer
from scenes.minesweeper.gauges import Map
from scenes.stage import Host

_SPEECH = Style(14.5)
_HEIGHT = 44


class Strip:
    def __init__(
        self,
        host: Host[Options, State],
        coaching: Coaching,
        dealer: Dealer,
        camera: Camera,
        act: Callable[[Action], None],
    ) -> None:
        self._host, self._context, self._state = host, host.context, host.run.state
        self._coaching, self._dealer, self._camera, self._act = coaching, dealer, camera, act
        run = host.run
        self._offers_lessons = run.level.startswith("beginner/") and not (
            self._context.store.results.best(run.game.id, run.level)
        )

    def build(self) -> Widget:
        if (shown := self._coaching.explanation.answer) and not self._host.is_paused:
            parts = self._explanation(shown)
        elif wish := self._coaching.warning:
            parts = self._warning(wish)
        else:
            parts = [self._speech(*self._status()), *self._tools()]
        return Row(Space().sized(0, _HEIGHT), *parts, gap=8, pad=8, panel=True)

    def _speech(self, text: str, is_quiet: bool = False) -> Widget:
        colour = self._context.canvas.theme.muted if is_quiet else None
        return Label(text, _SPEECH, colour, wrap=True).sized(grow=1)

    def _status(self) -> tuple[str, bool]:
        """The most pressing thing to say, and whether it is only an aside."""
        t, state, coaching = self._context.t, self._state, self._coaching
        unranked = self._host.unranked_note
        if self._dealer.is_slow:
            return t("minesweeper.status.dealing"), False
        if self._dealer.refusal:
            return sentences.no_board(t, self._dealer.refusal), False
        if coaching.explanation.is_out:
            return t("minesweeper.status.thinking"), True
        if not state.moves and state.options.marked is not None:
            return t("minesweeper.status.marked"), False
        if coaching.odds.answer:
            is_exact = coaching.odds.answer.is_exact
            return t(f"minesweeper.status.{'odds' if is_exact else 'estimates'}"), is_exact
        if coaching.task and not self._host.is_paused:
            return tutor.instruction(self._context, coaching.task, state.board.flags), False
        if keys.is_on(self._context, keys.SWAPPED) and not state.is_over:
            swapped = t("minesweeper.status.swapped", key=self._context.keys.label(keys.SWAP))
            return sentences.joined(t, swapped, unranked), True
        if not state.board.mines:
            return sentences.joined(t, t("minesweeper.status.ready"), unranked), True
        return unranked or CABINET.level_name(t, self._host.run.level), True

    def _tools(self) -> list[Widget]:
        context, state = self._context, self._state
        tools: list[Widget] = []
        if self._offers_lessons and not state.moves:
            tools.append(Button(*tutor.onward(self._host), "help").sized(height=42))
        if self._camera.can_zoom:
            tools += [self._button(keys.ZOOM_OUT, "minus"), self._button(keys.ZOOM_IN, "plus")]
            tools.append(Map(self._camera).sized(_HEIGHT, _HEIGHT))
        if not state.is_over:
            flags = keys.is_on(context, keys.SWAPPED)
            tip = context.t(f"minesweeper.status.{'flagging' if flags else 'digging'}")
            tools.append(self._button(keys.SWAP, "flag", is_lit=flags, tip=tip))
        if not state.is_won:
            tools.append(self._button(keys.ODDS, "minesweeper/percent", self._coaching.shows_odds))
            tools.append(self._button(keys.HINT, "bulb"))
        return tools

    def _button(self, action: Action, icon: str, is_lit: bool = False, tip: str = "") -> Widget:
        tip = self._context.keys.tip(tip or self._context.t(action.id), action)
        button = Button(
            "", lambda: self._act(action), icon, tip=tip, kind="primary" if is_lit else "plain"
        )
        button.is_default = False
        return button.sized(42, 42)

    def _warning(self, wish: Action) -> list[Widget]:
        t = self._context.t
        return [
            self._speech(t("minesweeper.status.warning", key=self._context.keys.label(wish))),
            Button(t("minesweeper.status.agree"), lambda: self._act(wish), "bulb").sized(height=42),
            self._close(),
        ]

    def _explanation(self, shown: Explanation) -> list[Widget]:
        t, coaching = self._context.t, self._coaching
        text = sentences.on_screen(t, shown.position, shown.hint)[shown.step]
        is_last = shown.step + 1 == shown.length
        if is_last and not self._state.is_over and has(self._state.board.flags, shown.hint.cell):
            text = sentences.joined(t, text, t("minesweeper.hint.unflag") * bool(shown.hint.steps))
        accent = self._context.canvas.theme.palette("minesweeper")["accent"]
        if shown.length == 1:
            return [Icon("bulb", 24, accent), self._speech(text), self._close()]

        def turner(name: str, icon: str, steps: int, enabled: bool) -> Widget:
            tip = t(f"minesweeper.status.{name}")
            if steps > 0:
                tip = self._context.keys.tip(tip, keys.HINT)
            button = Button("", lambda: coaching.turn(steps), icon, tip=tip, enabled=enabled)
            return button.sized(34, 42)

        return [
            Label(f"{shown.step + 1}/{shown.length}", CAPTION, accent),
            self._speech(text),
            turner("previous", "left", -1, shown.step > 0),
            turner("next", "right", 1, not is_last),
            self._close(),
        ]

    def _close(self) -> Widget:
        tip = self._context.t("minesweeper.status.close")
        return Button("", self._coaching.dismiss, "close", kind="quiet", tip=tip).sized(34, 42)
