"""How the daily challenges stand, from the results alone."""

from datetime import date, timedelta
from typing import NamedTuple

from engine.store.results import Entry, Results


class Progress(NamedTuple):
    day: date
    attempts: dict[str, Entry]
    """Each game's first attempt of the day: the one that counts."""
    days: frozenset[str]
    """Every day on which a challenge was played, as YYYY-MM-DD."""

    @property
    def streak(self) -> int:
        """Days in a row. Today does not break it until it has passed."""
        last = self.day if self.attempts else self.day - timedelta(1)
        length = 0
        while (last - timedelta(length)).isoformat() in self.days:
            length += 1
        return length


def progress(results: Results, day: date) -> Progress:
    attempts: dict[str, Entry] = {}
    for entry in results.select("daily = ? ORDER BY number", day.isoformat()):
        attempts.setdefault(entry.game, entry)
    sql = "SELECT DISTINCT daily FROM results WHERE daily IS NOT NULL"
    days = results.database.read(lambda connection: connection.execute(sql).fetchall())
    return Progress(day, attempts, frozenset(row[0] for row in days))
