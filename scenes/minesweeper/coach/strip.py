"""What the coach puts in the strip under the board."""

from collections.abc import Callable
from functools import partial

from engine.shell.canvas import CAPTION
from engine.shell.keymap import Action
from engine.widgets import Button, Column, Label, ProgressBar, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions
from scenes.minesweeper.coach.coaching import Coaching
from scenes.minesweeper.hud.parts import speech, tool
from scenes.stage import Host

_REVIEWED_AT_ONCE = 1000
"""On a board with no more cells, a progress bar would only flicker."""
_ROOMY = 1000
"""A narrower strip needs all its width for the longest sentences."""


class CoachStrip:
    def __init__(
        self,
        host: Host[Options, State],
        coaching: Coaching,
        act: Callable[[Action], None],
        offers: Callable[[], list[Widget]],
    ) -> None:
        self._host, self._context, self._state = host, host.context, host.run.state
        self._coaching, self._act, self._offers = coaching, act, offers

    def takeover(self, is_beside_results: bool) -> list[Widget]:
        """What fills the whole strip, while the coach explains or asks something."""
        coaching, canvas = self._coaching, self._context.canvas
        if not (shown := coaching.explanation.result) or self._host.is_paused:
            return self._warning(action) if (action := coaching.warning) else []
        # The results card has the verdict and the offers, which leaves the strip to the proof.
        row = shown.row(self._context, coaching.turn, leads=not is_beside_results)
        if (guess := coaching.revisited) and not is_beside_results:
            has_room = canvas.area.width >= canvas.px(_ROOMY)
            if has_room or not guess.was_fatal or coaching.survived.is_running:
                row += self.offers() if has_room else self._guesses(is_named=False)
        return [*row, self._close()]

    def status(self) -> tuple[str, bool] | None:
        """A line in place of the game's own, and whether it is only an aside."""
        t, coaching = self._context.t, self._coaching
        if coaching.explanation.is_running:
            return t("coach.status.thinking"), True
        if coaching.odds.result:
            is_exact = coaching.odds.result.is_exact
            return t(f"coach.status.{'odds' if is_exact else 'estimates'}"), is_exact
        return None

    def offers(self) -> list[Widget]:
        """Ways to learn: in the results card if that is shown, or else before the tools."""
        return self._guesses() + self._offers()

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

    def _guesses(self, *, is_named: bool = True) -> list[Widget]:
        """The review's progress, and then a button that goes through the needless guesses."""
        t, coaching = self._context.t, self._coaching
        if coaching.survived.is_running and self._state.board.grid.size > _REVIEWED_AT_ONCE:
            label = Label(t("coach.result.reviewing"), CAPTION, align="center")
            return [Column(label, ProgressBar(lambda: coaching.reviewed), gap=4).sized(height=34)]
        guesses = coaching.survived.result or []
        shown = guesses.index(coaching.revisited) + 1 if coaching.revisited in guesses else 0
        if shown == len(guesses):
            return []
        name = t(
            f"coach.result.{'next' if shown else 'show'}", count=len(guesses), number=shown + 1
        )
        action, tip = partial(coaching.revisit, guesses[shown]), t("coach.result.show-tip")
        button = Button(name, action, tip=tip, style=CAPTION).sized(height=42)
        if not is_named:
            button = Button("", action, "step-forward", tip=name).sized(34, 42)
        button.name = tip  # so that it keeps the focus as its text changes
        return [button]

    def _close(self) -> Widget:
        tip = self._context.t("coach.status.close")
        return Button("", self._coaching.dismiss, "close", kind="quiet", tip=tip).sized(34, 42)
