"""What a room tells its log and its people of comings, goings and wrong codes, within limits."""

from collections.abc import Callable

from engine.net.limits import MOST_GUESSES, Allowance
from engine.net.members import Member, Roster
from engine.net.messages import Guessing, News, Said

_MOST_TOLD_NEWS = 12
_MANY_GUESSES = 20


class Notices:
    def __init__(self, log: Callable[[str, str], None]) -> None:
        self.log = log
        self._news, self._log_lines = Allowance(12, 0.2), Allowance(300, 0.1)
        self._unlogged = 0
        self._warnings = {count: Allowance(1, 1 / 600) for count in (_MANY_GUESSES, MOST_GUESSES)}

    def announce(self, what: News, member: Member, hearers: Roster | None, now: float) -> None:
        """To the log, and to `hearers` unless it would be noise, as in a crowd or a flood."""
        name = member.occupant.name or ""
        if self._log_lines.spend(now):
            if self._unlogged:
                self.log("not logged", f"{self._unlogged} arrivals and departures")
            self.log(what, name)
            self._unlogged = 0
        else:
            self._unlogged += 1
        if hearers and len(hearers) <= _MOST_TOLD_NEWS and self._news.spend(now):
            for other in hearers:
                if other is not member:
                    other.send(Said(name=name, phrase=what).model_dump_json())

    def warn_of_guesses(self, count: int, members: Roster, now: float) -> None:
        """`count` wrong codes have come within the hour."""
        level = max((level for level in self._warnings if count >= level), default=None)
        if level and self._warnings[level].spend(now):
            is_locked = level == MOST_GUESSES
            self.log("code locked" if is_locked else "guessing", f"{count} wrong codes in an hour")
            for member in members:
                if member.is_owner:
                    member.send(Guessing(count=count, is_locked=is_locked).model_dump_json())
