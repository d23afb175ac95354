"""What the coach puts in the strip under the board."""

from collections.abc import Callable
from functools import partial

from engine.shell.canvas import CAPTION
from engine.shell.keymap import Action
from engine.widgets import Button, Column, Label, Progress, Widget
from games.minesweeper.options import Options
from games.minesweeper.state import State
from scenes.minesweeper import actions
from scenes.minesweeper.coach.coaching import Coaching
from scenes.minesweeper.hud.parts import speech, tool
from scenes.stage import Host

_REVIEWED_AT_ONCE = 1000
"""On a board with no more cells, a progress bar would only flicker."""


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

    def takeover(self) -> list[Widget]:
        """What fills the whole strip, while the coach explains or asks something."""
        if (shown := self._coaching.explanation.result) and not self._host.is_paused:
            guess, row = self._coaching.revisited, shown.row(self._context, self._coaching.turn)
            if guess and (not guess.was_fatal or self._coaching.survived.is_running):
                row += self._guesses()
            elif guess and shown.is_at_end:
                row += self.offers()
            return [*row, self._close()]
        return self._warning(action) if (action := self._coaching.warning) else []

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
        """The buttons before the game's own."""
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

    def _guesses(self) -> list[Widget]:
        """The review's progress, and then a button that goes through the needless guesses."""
        t, coaching = self._context.t, self._coaching
        if coaching.survived.is_running and self._state.board.grid.size > _REVIEWED_AT_ONCE:
            label = Label(t("coach.result.reviewing"), CAPTION, align="center")
            return [Column(label, Progress(lambda: coaching.reviewed), gap=4).sized(height=34)]
        guesses = coaching.survived.result or []
        shown = guesses.index(coaching.revisited) + 1 if coaching.revisited in guesses else 0
        if shown == len(guesses):
            return []
        name = t(
            f"coach.result.{'next' if shown else 'show'}", count=len(guesses), number=shown + 1
        )
        action, tip = partial(coaching.revisit, guesses[shown]), t("coach.result.show-tip")
        button = Button(name, action, tip=tip, style=CAPTION)
        button.name = tip  # so that it keeps the focus as its text changes
        return [button.sized(height=42)]

    def _close(self) -> Widget:
        tip = self._context.t("coach.status.close")
        return Button("", self._coaching.dismiss, "close", kind="quiet", tip=tip).sized(34, 42)
