"""How results are put into words, the same on every screen."""

from collections.abc import Sequence

from engine.language import Translator
from engine.store.results import Entry
from scenes.cabinet import AnyCabinet


def unranked_note(t: Translator, game: str, reasons: Sequence[str]) -> str:
    """Why a run does not rank: the latest reason, which says the most."""
    if not reasons:
        return ""
    if tuple(reasons) == ("daily",):
        return t("daily.counts")
    for key in (f"{game}.unranked.{reasons[-1]}", f"play.unranked.{reasons[-1]}"):
        if t.has(key):
            return t("play.unranked-because", reason=t(key))
    return t("play.unranked-because", reason=reasons[-1])


def score_text(t: Translator, cabinet: AnyCabinet, entry: Entry) -> str:
    return "—" if entry.score is None else cabinet.show_score(t, entry.level, entry.score)
