"""How results are put into words, the same on every screen."""

from collections.abc import Iterable, Sequence

from engine.language import Translator
from engine.shell.context import Context
from engine.store.daily import Dailies
from engine.store.entry import TOGETHER, Entry
from engine.store.evenings import Contest
from engine.store.fairness import DAILY
from games.protocol import Outcome
from games.scores import Score


def unranked_note(t: Translator, game: str, reasons: Sequence[str]) -> str:
    """Why a run does not rank: the latest reason, which says the most."""
    if not reasons or reasons[-1] == TOGETHER:  # nobody expects a match to rank
        return ""
    if tuple(reasons) == (DAILY,):
        return t("daily.counts")
    return t("play.unranked-because", reason=unranked_reason(t, game, reasons[-1]))


def unranked_reason(t: Translator, game: str, reason: str) -> str:
    keys = (f"{game}.unranked.{reason}", f"play.unranked.{reason}")
    return next((t(key) for key in keys if t.has(key)), reason)


def score_text(context: Context, entry: Entry) -> str:
    score = context.store.results.score(entry)
    return "—" if (value := score.of(entry)) is None else score.show(context.t, value)


def shown_outcome(score: Score, outcome: Outcome) -> Outcome:
    """A game that is played for a score ends, however good the score, but is not lost."""
    return "finished" if outcome == "lost" and not score.can_be_lost else outcome


def daily_result(context: Context, attempt: Entry) -> str:
    if attempt.score is None:
        return context.t(f"common.outcome.{attempt.outcome}")
    score = score_text(context, attempt)
    return score if attempt.unranked == (DAILY,) else context.t("daily.aided", score=score)


def daily_line(context: Context, progress: Dailies, games: Iterable[str]) -> str:
    """The day's attempts at some games, to paste into a chat."""
    t = context.t
    parts = [f"{t('common.title')} {progress.day.isoformat()}"]
    for game in games:
        if attempt := progress.attempts.get(game):
            title, recipe = t(f"{game}.title"), context.games[game].daily_recipe(progress.day)
            if recipe > 1:  # a friend with an older release has played another game
                title = t("daily.recipe", game=title, number=recipe)
            parts.append(f"{title} {daily_result(context, attempt)}")
    return " · ".join([*parts, f"🔥{progress.streak}"])


def who_played(t: Translator, contest: Contest) -> str:
    if not contest.rivals:
        return t("cup.only-bots")
    return "   ".join(f"{one.place}. {one.name}" for one in contest.entrants)
