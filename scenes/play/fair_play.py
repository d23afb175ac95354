"""What a player is told before a pause or a key takes a game's rank away."""

from engine.run import AnyRun
from engine.shell.context import Context
from engine.store.fairness import can_rank
from engine.ticker import SECOND
from games.protocol import CUSTOM
from scenes.text import unranked_note, unranked_reason

FREE_PAUSES = 5
"""And one more for each minute of play."""
_WARN_AT = 2
_SECOND_PRESS = 4 * SECOND


class FairPlay:
    def __init__(self, context: Context, run: AnyRun) -> None:
        self._context, self._run = context, run
        self._warned_of, self._time_left = "", 0

    @property
    def pauses_left(self) -> int:
        return FREE_PAUSES + self._run.clock_ms // 60_000 - self._run.pauses

    @property
    def pause_note(self) -> str:
        """Nothing, until few pauses are left."""
        t, left = self._context.t, self.pauses_left
        if left > _WARN_AT or not can_rank(self._run.unranked):
            return ""
        if left > 0:
            return t("play.pauses-left", count=left)
        return t("play.last-pause" if left == 0 else "play.too-many-pauses")

    def before_resuming(self) -> None:
        """A pause too many costs the rank only now, so the score up to it can still be kept."""
        context, run, before = self._context, self._run, self._run.unranked
        context.store.ledger.review(run, context.store.players.current.id)
        if self.pauses_left < 0 and can_rank(run.unranked):
            run.unrank("paused")
        if run.unranked != before:
            context.toasts.show(unranked_note(context.t, run.game.id, run.unranked))

    def is_meant(self, reason: str) -> bool:
        """Whether a key that would unrank the game may act: the first press only warns."""
        context, run = self._context, self._run
        has_own_best = run.unranked == (CUSTOM,) and "setup" in run.result(run.viewer).details
        is_second = self._warned_of == reason and self._time_left > 0
        if is_second or not (can_rank(run.unranked) or has_own_best):
            return True
        self._warned_of, self._time_left = reason, _SECOND_PRESS
        words = unranked_reason(context.t, run.game.id, reason)
        context.toasts.show(context.t("play.would-unrank", reason=words))
        return False

    def pass_time(self, elapsed: int) -> None:
        self._time_left -= elapsed
