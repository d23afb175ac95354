"""Sends snapshots and a match's past to those who lack them, at a pace that stalls nobody."""

from engine.net import history
from engine.net.match import Match
from engine.net.members import Roster

_SNAPSHOT_SECONDS, _ANY_SNAPSHOT_SECONDS = 0.5, 0.2
"""The least time between two snapshots for one member, and for any."""
_PAGES_AT_ONCE = 3


class CatchUp:
    """It outlives its match, whose log guests may still be fetching."""

    def __init__(self, match: Match, members: Roster) -> None:
        self._match, self._members = match, members
        self._snapshot_at = -1.0

    def send_a_snapshot(self, now: float) -> None:
        """One, made afresh, for all who are waiting."""
        if now - self._snapshot_at < _ANY_SNAPSHOT_SECONDS:
            return
        due = [
            member
            for member in self._match.out_of_step
            if member.is_clear and now - member.snapshot_at >= _SNAPSHOT_SECONDS
        ]
        for member in due:
            member.snapshot_at = self._snapshot_at = now
        if due:
            self._match.send_snapshots(due)

    def send_pages(self, now: float) -> None:
        asking = [member for member in self._members if member.recall and member.is_clear]
        for member in sorted(asking, key=lambda member: member.recalled_at)[:_PAGES_AT_ONCE]:
            recall, member.recall, member.recalled_at = member.recall, None, now
            if recall and recall.match == self._match.number:
                past = history.page(self._match.run, recall)
                if past:
                    member.send(past.model_dump_json())
