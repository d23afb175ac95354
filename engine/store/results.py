"""Results, one row each. Hero boards and history are queries on them, so they cannot disagree."""

import contextlib
import datetime
import json
import sqlite3
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping, Sequence
from functools import partial
from typing import NamedTuple

from engine.recording import Header
from engine.run import AnyRun
from engine.store import placings
from engine.store.database import Database
from engine.store.entry import IMPORTED, PASSED, Entry
from engine.store.files import Notify
from engine.store.old_rows import up_to_date
from engine.store.rows import Rows, insert, update
from games.ladders import Ladder, Placing, Step
from games.protocol import CUSTOM, AnyGame, Model, OldResult, Seat
from games.scores import Figures, Score

BOARD_SIZE = 10
COUNTS = "unranked = '[]' AND merit IS NOT NULL"
_BROUGHT = """unranked = '["imported"]' AND merit IS NOT NULL"""
"""On no hero board, but as much the player's own best as any."""
COUNTS_FOR_SETUP = """unranked IN ('[]', '["custom"]') AND merit IS NOT NULL"""
IS_A_GAME = f"""coalesce(instr(figures, '"{PASSED}"'), 0) = 0"""

_BEST_FIRST = "ORDER BY merit DESC, number"


class _Scored(NamedTuple):
    outcome: str
    score: int | None
    figures: Figures


class Results(Rows):
    """Boards are everyone's. Bests and the history are those of the player at the window."""

    def __init__(
        self,
        database: Database,
        games: Mapping[str, AnyGame],
        player: Callable[[], str],
        notify: Notify,
    ) -> None:
        super().__init__(database, games, notify)
        self._player = player
        self.unwritten: dict[str, Entry] = {}
        """Results on their way to the disk. Games ask for boards and bests during play, so those
        queries include these in place of waiting for them."""

    @property
    def player(self) -> str:
        return self._player()

    def board(
        self,
        game: str,
        level: str,
        *,
        once_each: bool = False,
        only: Callable[[Figures], bool] | None = None,
    ) -> list[Entry]:
        """The best runs, or with `once_each` the best of each name, among those `only` allows."""
        new = [
            entry
            for entry in self._unwritten_of(game)
            if entry.level == level and entry.ranked and (only is None or only(entry.figures))
        ]
        key = "name" if once_each else "run"
        stored = self.database.read_now(partial(self._board, game, level, key, only))
        best: dict[str, Entry] = {}
        for entry in _best_first(stored, new):
            best.setdefault(getattr(entry, key).casefold(), entry)
        return list(best.values())[:BOARD_SIZE]

    def best(self, game: str, level: str, setup: str | None = None, but: str = "") -> Entry | None:
        """The player's best unaided result at a level or, if that is custom, at one set-up.

        `but` is the id of a result to leave out.
        """
        key = setup if level == CUSTOM else None
        new = [
            entry
            for entry in self._unwritten_of(game)
            if entry.level == level and entry.counts and (level != CUSTOM or entry.setup == key)
        ]
        values = (game, self.player, level, but)
        if level in self.games[game].boards:
            where = f"game = ? AND player = ? AND level = ? AND id != ? AND {{}} {_BEST_FIRST}"
            stored = [self._first_now(where.format(kind), *values) for kind in (COUNTS, _BROUGHT)]
        else:
            stored = [self.database.read_now(partial(self.best_by_score, *values, key))]
        entries = {entry.id: entry for entry in (*filter(None, stored), *new) if entry.id != but}
        own = [entry for entry in entries.values() if entry.player == self.player]
        return max(own, key=lambda entry: self.score(entry).order(entry), default=None)

    def best_by_score(
        self, game: str, player: str, level: str, but: str, key: str | None, db: sqlite3.Connection
    ) -> Entry | None:
        """Off the hero boards many results may share a merit, such as a level's three stars."""
        sql = f"""SELECT number, outcome, played_as, {", ".join(OldResult._fields)} FROM results
                  WHERE game = ? AND player = ? AND level = ? AND {COUNTS_FOR_SETUP}
                  AND id != ? AND (level != '{CUSTOM}' OR setup = ?) ORDER BY number"""
        orders = {}
        rows = db.execute(sql, [game, player, level, but, key])
        for number, outcome, stored, *old, figures in rows:
            with contextlib.suppress(ValueError, TypeError, AttributeError):  # a damaged row
                old_result = OldResult._make([*old, json.loads(figures)])
                found, figures = up_to_date(self.games[game], stored, old_result)
                score = self.games[game].mode(found.preset).score
                orders[number] = score.order(_Scored(outcome, old_result.score, figures))
        best = max(orders, key=orders.__getitem__, default=None)
        return self._first_row("number = ?", [best], db)

    def best_with(self, game: AnyGame, options: Model) -> Entry | None:
        return self.best(game.id, game.level(options), game.setup_key(options))

    def score(self, entry: Entry) -> Score:
        return self.games[entry.game].mode(entry.played_as.preset).score

    def earned(self, game: str, ladder: Ladder, but: str = "") -> list[int]:
        """For each step, the most stars of the player's wins, or 1 where there are none to earn."""
        most, player = ladder.most_stars or 1, self.player
        new = [e for e in self._unwritten_of(game) if e.player == player and e.outcome == "won"]
        sql = """SELECT unranked, figures FROM results
                 WHERE game = ? AND player = ? AND level = ? AND outcome = 'won' AND id != ?"""

        def wins(step: Step, db: sqlite3.Connection) -> Iterator[tuple[Sequence[str], Figures]]:
            yield from (
                (e.unranked, e.figures) for e in new if e.level in step.levels and e.id != but
            )
            for level in step.levels:
                for row in db.execute(sql, [game, player, level, but]):
                    with contextlib.suppress(ValueError, TypeError):  # a damaged row
                        yield list(json.loads(row[0])), dict(json.loads(row[1]))

        def stars(step: Step, db: sqlite3.Connection) -> int:
            held = 0
            for unranked, figures in wins(step, db):
                if ladder.counts(unranked):
                    held = max(held, next((n for n in (3, 2) if figures.get("stars") == n), 1))
                if held >= most:
                    return most
            return held

        return self.database.read_now(lambda db: [stars(step, db) for step in ladder.steps])

    def placings(
        self, game: str, levels: Collection[str], player: str | None = None
    ) -> list[Placing]:
        new = self._unwritten_of(game)
        read = partial(placings.read, game, levels, player or self.player, new)
        return self.database.read_now(read)

    def latest_at(self, game: str, levels: Collection[str]) -> Entry | None:
        """The player's latest result at one of these levels."""
        where = f"game = ? AND player = ? AND level IN ({', '.join('?' * len(levels))})"
        latest = f"number = (SELECT max(number) FROM results WHERE {where})"
        return self._first(latest, game, self.player, *levels)

    def highest(self, game: str, level: str, figure: str) -> float | None:
        """The player's record for one figure. It reads the whole level, so ask in a Job."""
        sql = f"""SELECT max(json_extract(figures, '$.' || ?)) FROM results
                  WHERE game = ? AND player = ? AND level = ? AND ({COUNTS} OR {_BROUGHT})
                  AND json_valid(figures)"""
        [found] = self.database.column(sql, figure, game, self.player, level)
        return found if isinstance(found, int | float) else None

    def daily_attempt(self, player: str, game: str, day: datetime.date) -> Entry | None:
        """The stored attempt that counts, once it has ended."""
        where = """daily = ? AND +game = ? AND player = ? AND final
                   AND unranked NOT LIKE '%"practice"%' ORDER BY number"""
        return self._first_now(where, day.isoformat(), game, player)

    def has_later(self, run: AnyRun) -> bool:
        """Whether a run has a stored result from later than where it now stands."""
        # Giving up an endless game takes one tick, which shows the player nothing.
        is_endless = run.game.ending(run.options) is not None
        where = "run = ? AND tick > ? + (final AND ?)"
        return self._first_now(where, run.id, run.tick, is_endless) is not None

    def ends_a_life(self, replay: Header) -> bool:
        """Whether a replay is that of a result after which its game goes on."""
        rows = self.sharing_replay(replay)
        return bool(rows) and not any(row.final for row in rows)

    def sharing_replay(self, entry: Entry | Header) -> list[Entry]:
        """Every result in an entry's replay, as it now stands: an endless game has several."""
        return self.select("run = ? AND replay = ?", entry.run, entry.replay)

    def of_same_game(self, entry: Entry) -> list[Entry]:
        """The other rows of a game that passed shorter goals."""
        new, game = self._unwritten_of(entry.game), (entry.run, entry.seat, entry.tick)
        sql = "SELECT * FROM results WHERE run = ? AND seat = ? AND tick = ?"
        stored = self.database.read_now(lambda db: list(self.entries(db.execute(sql, game))))
        rows = {e.id: e for e in (*stored, *new) if (e.run, e.seat, e.tick) == game}
        has_passed = any(PASSED in row.figures for row in rows.values())
        return [row for row in rows.values() if has_passed and row.id != entry.id]

    def has_other_seat(self, player: str, entry: Entry) -> bool:
        where = "run = ? AND seat != ? AND player = ?"
        return self._first(where, entry.run, entry.seat, player) is not None

    def last_life(self, run: AnyRun, seat: Seat | None = None) -> Entry | None:
        """The result of a run that stands between two lives. An old save has had later ones."""
        where = "run = ? AND seat = ? AND tick <= ? AND NOT final ORDER BY tick DESC, number DESC"
        return self._first(where, run.id, run.viewer if seat is None else seat, run.tick)

    def name_in(self, run_id: str, seat: Seat) -> str | None:
        """The name that a seat's result is filed under."""
        return next(
            (entry.name for entry in self.select("run = ? AND seat = ?", run_id, seat)), None
        )

    def latest_ranked(self, game: str | None = None) -> Entry | None:
        """The player's latest result that competed for a board."""
        where = f"ranked AND {IS_A_GAME}"
        if game is None:
            return self._first(f"{where} AND player = ? ORDER BY number DESC", self.player)
        where += " AND game = ? AND +player = ? ORDER BY number DESC"
        return self._first(where, game, self.player)

    def was_played_to_the_end(self, save: Header) -> bool:
        """Whether the game in an autosave went on to its end, just before a crash."""
        where = "run = ? AND replay = ? AND tick >= ? AND final"
        return bool(self.select(where, save.run, save.replay, save.ticks))

    def was_played_further(self, save: Header) -> bool:
        """Whether the game in an autosave went on to another result, just before a crash."""
        where = "run = ? AND replay = ? AND tick > ?"
        return bool(self.select(where, save.run, save.replay, save.ticks))

    def add(self, entry: Entry) -> None:
        def change(connection: sqlite3.Connection) -> None:
            insert(connection, entry, "recent")
            board = self._board(entry.game, entry.level, "run", None, connection)
            if any(hero.id == entry.id for hero in board):
                update(connection, entry.id, keep="hero")

        self.database.write(change)

    def latest_name(self, player: str) -> str | None:
        """The name on a player's latest result. An imported one may show any."""
        where = f"player = ? AND unranked NOT LIKE '%{IMPORTED}%' ORDER BY number DESC"
        return entry.name if (entry := self._first_now(where, player)) else None

    def _unwritten_of(self, game: str) -> list[Entry]:
        """Ask before reading the table, or a result written in between would be in neither."""
        return [entry for entry in self.unwritten.copy().values() if entry.game == game]

    def _board(
        self,
        game: str,
        level: str,
        key: str,
        only: Callable[[Figures], bool] | None,
        connection: sqlite3.Connection,
    ) -> list[Entry]:
        """The best row for each value of the column `key`."""
        sql = f"""SELECT number, {key} FROM results WHERE game = ? AND level = ? AND {COUNTS}
                  AND ranked {_BEST_FIRST}"""
        best: dict[str, Entry] = {}
        with contextlib.closing(connection.execute(sql, [game, level])) as rows:
            unseen = (number for number, value in rows if str(value).casefold() not in best)
            for entry in filter(
                None, (self._first_row("number = ?", [n], connection) for n in unseen)
            ):
                if only is None or only(entry.figures):
                    best.setdefault(getattr(entry, key).casefold(), entry)
                if len(best) == BOARD_SIZE:
                    break
        return list(best.values())


def _best_first(stored: Iterable[Entry], new: Iterable[Entry]) -> list[Entry]:
    """A new entry replaces its stored row. On a tie the earlier result stays ahead."""
    entries = {entry.id: entry for entry in (*stored, *new)}
    return sorted(entries.values(), key=lambda entry: -(entry.merit or 0))
