"""How a player's daily challenges stand, from their results and their saves."""

from datetime import date, timedelta
from typing import NamedTuple

from engine.store.entry import Entry
from engine.store.fairness import DAILY
from engine.store.save_folder import Save
from engine.store.store import Store


class Dailies(NamedTuple):
    day: date
    attempts: dict[str, Entry]
    """Each game's first attempt of the day: the one that counts."""
    waiting: dict[str, Save]
    """Each game's challenge that is under way: today's, or an attempt from an earlier day."""
    days: frozenset[str]
    """Every day on which a challenge was begun, as YYYY-MM-DD."""

    @property
    def streak(self) -> int:
        """Days in a row. Today does not break it until it has passed."""
        last = self.day if self.day.isoformat() in self.days else self.day - timedelta(1)
        length = 0
        while (last - timedelta(length)).isoformat() in self.days:
            length += 1
        return length

    def has_begun(self, game: str) -> bool:
        waiting = self.waiting.get(game)
        return game in self.attempts or bool(waiting and waiting.header.daily == self.day)


def first_attempts(store: Store, day: date) -> dict[tuple[str, str], Entry]:
    """Everyone's attempts that count, by game and player."""
    attempts: dict[tuple[str, str], Entry] = {}
    for entry in store.results.select("daily = ? ORDER BY number", day.isoformat()):
        if entry.is_daily_attempt:
            attempts.setdefault((entry.game, entry.player), entry)
    return attempts


def progress(store: Store, day: date) -> Dailies:
    results = store.results
    everyones = first_attempts(store, day)
    attempts = {game: entry for (game, who), entry in everyones.items() if who == results.player}
    waiting = {
        save.header.game: save
        for save in reversed(store.saves.all("auto.*+daily.*"))
        if save.header.daily == day or DAILY in save.header.unranked
    }
    sql = "SELECT DISTINCT daily FROM results WHERE daily IS NOT NULL AND +player = ?"
    days = results.database.column(sql, results.player)
    days += [str(save.header.daily) for save in waiting.values()]
    return Dailies(day, attempts, waiting, frozenset(days))
