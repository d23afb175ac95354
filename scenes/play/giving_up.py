"""The question before a game that is under way is given up for another."""

from collections.abc import Callable

from engine.shell.events import Click, Input
from engine.shell.scene import Pop
from engine.store.fairness import DAILY
from engine.widgets import Confirm, Widget
from scenes.places import NewGame
from scenes.play.input_guard import InputGuard
from scenes.stage import AnyStage


def cost_of_giving_up(stage: AnyStage, new: NewGame | None) -> str | None:
    """The key of the text that says it, or None if one more go needs no question."""
    if DAILY in stage.run.unranked:
        return "play.give-up-daily"
    return stage.stake or ("play.give-up-other" if new and new.setup else None)


class GiveUpQuestion(Confirm):
    """It comes up in the middle of play, so it ignores input that was meant for the game."""

    def __init__(
        self, stage: AnyStage, message: str, give_up: Callable[[], None], pointer: tuple[int, int]
    ) -> None:
        t = stage.context.t
        title, verb = t("play.give-up-title"), t("play.waiting-yes")
        super().__init__(stage.context, title, message, verb, give_up)
        self.game, self._host = stage.run.game.id, stage.host
        self._guard = InputGuard(self.context)
        self._guard.arm(pointer, Widget())

    def begin_frame(self, elapsed: int) -> None:
        self._guard.pass_time(elapsed)

    def handle(self, event: Input) -> None:
        under = self.root.under(event.pos) if isinstance(event, Click) else ()
        if self._guard.allows(event, under):
            super().handle(event)

    def back(self) -> None:
        self.go(Pop())
        self._host.resume()
