"""The questions that come before a game loses its rank or its place."""

from engine.language import clock
from engine.recording import Recording
from engine.shell.context import Context
from engine.shell.scene import Route
from engine.store.entry import Entry
from engine.store.save_folder import lane
from engine.widgets import Confirm
from scenes.cabinet import AnyCabinet
from scenes.names import game_name
from scenes.text import score_text

_WORTH_ASKING_MS = 10_000


class Question(Confirm):
    """Leads on to `route` if the player agrees."""

    def __init__(self, context: Context, key: str, route: Route, **values: object) -> None:
        """Its texts are `<key>-title`, `<key>-text` and `<key>-yes`."""
        title, text, yes = (context.t(f"{key}-{end}", **values) for end in ("title", "text", "yes"))
        super().__init__(context, title, text, yes, lambda: self.go(route))

    def _agree(self) -> None:
        self._action()  # the route closes it


class LookQuestion(Question):
    """Before the theatre shows a game that is still being played for a rank."""

    def __init__(self, context: Context, recording: Recording, route: Route) -> None:
        super().__init__(context, "play.look", route)
        self.game, self._run = recording.header.game, recording.header.run

    def _agree(self) -> None:
        self.context.store.ledger.mark_seen(self._run)
        super()._agree()


def about_waiting_game(
    context: Context, cabinet: AnyCabinet, route: Route, *, is_daily: bool, unless_run: str = ""
) -> Question | None:
    """The question to ask, if going on would replace a game that the player might miss."""
    t, saving = context.t, context.store.saving()
    save = saving.at_risk(lane(cabinet.id, is_daily))
    if not save or save.header.run == unless_run or not (run := saving.peek(save)):
        return None
    entry = Entry.of(run, context.player)
    if not (
        entry.counts or entry.daily or run.mode.is_at_stake or run.clock_ms >= _WORTH_ASKING_MS
    ):
        return None
    parts = [game_name(t, run.game, run.options), clock(run.clock_ms)]
    parts += [score_text(context, entry)] if entry.counts else []
    key = "play.waiting-scored" if entry.counts else "play.waiting"
    cost = f"\n{t('play.give-up-league')}" if run.mode.is_at_stake else ""
    question = Question(context, key, route, game=" · ".join(parts) + cost)
    question.game = cabinet.id
    return question
