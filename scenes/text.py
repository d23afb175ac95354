"""How results are put into words, the same on every screen."""

from collections.abc import Iterable, Sequence

from engine.language import Translator
from engine.store.daily import Dailies
from engine.store.entry import Entry
from engine.store.fairness import DAILY
from games.protocol import Outcome
from scenes.cabinet import AnyCabinet


def unranked_note(t: Translator, game: str, reasons: Sequence[str]) -> str:
    """Why a run does not rank: the latest reason, which says the most."""
    if not reasons:
        return ""
    if tuple(reasons) == (DAILY,):
        return t("daily.counts")
    return t("play.unranked-because", reason=unranked_reason(t, game, reasons[-1]))


def unranked_reason(t: Translator, game: str, reason: str) -> str:
    keys = (f"{game}.unranked.{reason}", f"play.unranked.{reason}")
    return next((t(key) for key in keys if t.has(key)), reason)


def score_text(t: Translator, cabinet: AnyCabinet, entry: Entry) -> str:
    return "—" if entry.score is None else cabinet.show_score(t, entry.level, entry.score)


def shown_outcome(cabinet: AnyCabinet, level: str, outcome: Outcome) -> Outcome:
    """A game that is played for a score ends, however good the score, but is not lost."""
    return "finished" if outcome == "lost" and cabinet.is_for_score(level) else outcome


def daily_result(t: Translator, cabinet: AnyCabinet, attempt: Entry) -> str:
    if attempt.score is None:
        return t(f"common.outcome.{attempt.outcome}")
    score = score_text(t, cabinet, attempt)
    return score if attempt.unranked == (DAILY,) else t("daily.aided", score=score)


def daily_line(t: Translator, progress: Dailies, cabinets: Iterable[AnyCabinet]) -> str:
    """The day's attempts at some games, to paste into a chat."""
    parts = [f"{t('common.title')} {progress.day.isoformat()}"]
    for cabinet in cabinets:
        if attempt := progress.attempts.get(cabinet.id):
            parts.append(f"{t(f'{cabinet.id}.title')} {daily_result(t, cabinet, attempt)}")
    return " · ".join([*parts, f"🔥{progress.streak}"])
