"""What the coach puts in the strip under the board."""

from collections.abc import Callable

from engine.shell.canvas import CAPTION
from engine.shell.keymap import Action
from engine.widgets import Button, Icon, Label, Widget
from games.minesweeper.grid import has
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions, text
from scenes.minesweeper.coach import tutor
from scenes.minesweeper.coach.coaching import Coaching, Explanation
from scenes.minesweeper.coach.text import on_screen
from scenes.minesweeper.hud.parts import speech, tool
from scenes.stage import Host


class CoachStrip:
    def __init__(
        self, host: Host[Options, State], coaching: Coaching, act: Callable[[Action], None]
    ) -> None:
        self._host, self._context, self._state = host, host.context, host.run.state
        self._coaching, self._act = coaching, act
        run = host.run
        self._offers_lessons = run.level.startswith("beginner/") and not (
            self._context.store.results.best(run.game.id, run.level)
        )

    def takeover(self) -> list[Widget]:
        """What fills the whole strip, while the coach explains or asks something."""
        if (shown := self._coaching.explanation.result) and not self._host.is_paused:
            return self._explanation(shown)
        return self._warning(action) if (action := self._coaching.warning) else []

    def status(self) -> tuple[str, bool] | None:
        """A line in place of the game's own, and whether it is only an aside."""
        t, coaching = self._context.t, self._coaching
        if coaching.explanation.is_running:
            return t("coach.status.thinking"), True
        if coaching.odds.result:
            is_exact = coaching.odds.result.is_exact
            return t(f"coach.status.{'odds' if is_exact else 'estimates'}"), is_exact
        if coaching.task and not self._host.is_paused:
            return tutor.instruction(self._context, coaching.task, self._state.board.flags), False
        return None

    def offers(self) -> list[Widget]:
        """The buttons before the game's own."""
        if self._offers_lessons and not self._state.moves:
            return [Button(*tutor.next_lesson(self._host), "help").sized(height=42)]
        return []

    def tools(self) -> list[Widget]:
        """The buttons after the game's own."""
        if self._state.is_won:
            return []
        context, shows_odds = self._context, self._coaching.shows_odds
        return [
            tool(context, actions.ODDS, self._act, "minesweeper/percent", is_lit=shows_odds),
            tool(context, actions.HINT, self._act, "bulb"),
        ]

    def _warning(self, action: Action) -> list[Widget]:
        t = self._context.t
        return [
            speech(self._context, t("coach.status.warning", key=self._context.keys.label(action))),
            Button(t("coach.status.agree"), lambda: self._act(action), "bulb").sized(height=42),
            self._close(),
        ]

    def _explanation(self, shown: Explanation) -> list[Widget]:
        t, coaching = self._context.t, self._coaching
        words = on_screen(t, shown.position, shown.hint)[shown.step]
        is_last = shown.step + 1 == shown.length
        if is_last and not self._state.is_over and has(self._state.board.flags, shown.hint.cell):
            words = text.joined(t, words, t("coach.hint.unflag") * bool(shown.hint.steps))
        accent = self._context.canvas.theme.palette("minesweeper")["accent"]
        if shown.length == 1:
            return [Icon("bulb", 24, accent), speech(self._context, words), self._close()]

        def step_button(name: str, icon: str, steps: int, enabled: bool) -> Widget:
            tip = t(f"coach.status.{name}")
            if steps > 0:
                tip = self._context.keys.tip(tip, actions.HINT)
            button = Button("", lambda: coaching.turn(steps), icon, tip=tip, enabled=enabled)
            return button.sized(34, 42)

        return [
            Label(f"{shown.step + 1}/{shown.length}", CAPTION, accent),
            speech(self._context, words),
            step_button("previous", "left", -1, shown.step > 0),
            step_button("next", "right", 1, not is_last),
            self._close(),
        ]

    def _close(self) -> Widget:
        tip = self._context.t("coach.status.close")
        return Button("", self._coaching.dismiss, "close", kind="quiet", tip=tip).sized(34, 42)
